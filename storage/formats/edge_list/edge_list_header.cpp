#include "edge_list_header.h"

#include <algorithm>
#include <array>
#include <utility>

#include "elsewhen/csv.h"
#include "elsewhen/spelling.h"

#include "edge_list_rows.h"

namespace elsewhen {
namespace {

using WordPair = std::pair<std::string_view, std::string_view>;

/// Each list has a space before and after every word.
bool is_among(std::string_view word, std::string_view words) {
  return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

/// These name the ends in whatever columns they stand.
constexpr WordPair sure_words{
    " source src from origin von quelle origine origen origem desde ",
    " target tgt dst dest destination sink to nach ziel cible destino hasta "};
/// These also name other things, such as times.
constexpr WordPair likely_words{
    " source src from origin start begin tail head parent child u left out first sender departure "
    "de da van départ depart node vertex place city id name ",
    " target dst dest destination to end finish head tail child parent v right in second receiver "
    "recipient arrival ende ziel a à vers naar para arrivée arrivee neighbour neighbor "};

/// In lower case, without spaces and marks.
std::string letters_of(std::string_view cell) {
  std::string letters = lower_case(cell);
  std::erase_if(letters, [](char letter) {
    return std::string_view(" _-.:#()").find(letter) != std::string_view::npos;
  });
  return letters;
}

/// `FromNodeId` gives `from`.
std::string stem_of(std::string_view cell) {
  std::string stem = letters_of(cell);
  for (const std::string_view filler :
       {"id", "name", "node", "vertex", "place", "city", "station", "room"}) {
    if (stem.size() > filler.size() && stem.ends_with(filler)) {
      stem.erase(stem.size() - filler.size());
    } else if (stem.size() > filler.size() && filler != "id" && stem.starts_with(filler)) {
      stem.erase(0, filler.size());
    }
  }
  return stem;
}

/// Whether two cells are one word with the first and the second mark of a series after it.
bool are_numbered_alike(std::string_view first, std::string_view second) {
  constexpr std::array<WordPair, 5> marks{
      {{"1", "2"}, {"a", "b"}, {"one", "two"}, {"u", "v"}, {"from", "to"}}};
  const std::string left = letters_of(first);
  const std::string right = letters_of(second);
  return std::ranges::any_of(marks, [&](const WordPair& mark) {
    const std::string stem = left.substr(0, left.size() - std::min(mark.first.size(), left.size()));
    return stem.size() > 1 && stem.find_first_of("0123456789") == std::string::npos &&
           left.ends_with(mark.first) && right == stem + std::string(mark.second);
  });
}

bool is_usual_heading(std::string_view cell) {
  return is_among(letters_of(cell),
                  " weight cost length distance capacity label type kind colour color relation ");
}

/// Whether a name starts with a capital, a small letter, a digit or anything else.
char kind_of_start(std::string_view name) {
  const char start = name.empty() ? ' ' : name.front();
  for (const std::string_view range : {"AZ", "az", "09"}) {
    if (start >= range.front() && start <= range.back()) {
      return range.front();
    }
  }
  return ' ';
}

bool name_ends(std::string_view first, std::string_view second) {
  return are_numbered_alike(first, second) || (is_among(stem_of(first), likely_words.first) &&
                                               is_among(stem_of(second), likely_words.second));
}

}  // namespace

bool looks_like_number(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos &&
         cell.find_first_not_of("0123456789.,+-eE %") == std::string_view::npos;
}

std::optional<EndColumns> ends_named_in(const CsvRow& row) {
  const std::vector<std::string>& cells = row.cells;
  const auto column_among = [&cells](std::string_view words) {
    const auto found = std::ranges::find_if(
        cells, [words](const std::string& cell) { return is_among(stem_of(cell), words); });
    return static_cast<std::size_t>(found - cells.begin());
  };
  if (cells.size() > 1 && are_numbered_alike(cells[0], cells[1])) {
    return EndColumns{};
  }
  const EndColumns sure{column_among(sure_words.first), column_among(sure_words.second)};
  if (sure.from < cells.size() && sure.to < cells.size()) {
    return sure;
  }
  // The first column may number the edges.
  for (std::size_t from = 0; from < 2 && from + 1 < cells.size(); ++from) {
    if (name_ends(cells[from], cells[from + 1])) {
      return EndColumns{from, from + 1};
    }
  }
  // Without the word for a place before them, `1` and `2` may number anything.
  const EndColumns numbered{column_among(" 1 a "), column_among(" 2 b ")};
  if (numbered.from < cells.size() && numbered.to < cells.size() &&
      are_numbered_alike(cells[numbered.from], cells[numbered.to])) {
    return numbered;
  }
  return std::nullopt;
}

bool shares_a_name(const CsvRow& row, Rows others, const EndColumns& ends) {
  return std::ranges::any_of(others, [&](const CsvRow& other) {
    const auto is_an_end = [&](std::size_t column) {
      return cell_of(other, column) == cell_of(row, ends.from) ||
             cell_of(other, column) == cell_of(row, ends.to);
    };
    return other.cells != row.cells && (is_an_end(ends.from) || is_an_end(ends.to));
  });
}

std::optional<EndColumns> as_header(const CsvRow& row, Rows below) {
  const std::optional<EndColumns> named = ends_named_in(row);
  if (row.filled() < 2 || (!named && std::ranges::any_of(row.cells, looks_like_number))) {
    return std::nullopt;
  }
  bool heads_numbers = false;
  for (std::size_t column = 0; column < row.cells.size() && !below.empty(); ++column) {
    const auto has_number = [column](const CsvRow& other) {
      return looks_like_number(cell_of(other, column));
    };
    if (2 * std::ranges::count_if(below, has_number) > std::ssize(below)) {
      if (has_number(row)) {
        return std::nullopt;
      }
      heads_numbers = heads_numbers || (!row.cells[column].empty() && column >= 2) ||
                      (column < 2 && std::ranges::all_of(below, has_number));
    }
  }
  const EndColumns ends = named.value_or(EndColumns{});
  if (!named && shares_a_name(row, below)) {
    return std::nullopt;
  }
  if (heads_numbers || std::any_of(row.cells.begin() + 2, row.cells.end(), is_usual_heading)) {
    return ends;
  }
  // `node1,node2` above `node3,node4` is an edge.
  const std::string_view first = cell_of(row, ends.from);
  const bool is_of_a_series =
      are_numbered_alike(first, cell_of(row, ends.to)) && !below.empty() &&
      cell_of(below.front(), ends.from).starts_with(first.substr(0, first.size() - 1));
  return named && !is_of_a_series && !shares_a_name(row, below, ends) ? named : std::nullopt;
}

bool is_sentence(const CsvRow& row) {
  return std::ranges::any_of(row.cells, [](const std::string& word) {
    return word.ends_with(',') || word.ends_with(':');
  });
}

bool is_uniform(const CsvRow& row) {
  const char first = kind_of_start(cell_of(row, 0));
  const char second = kind_of_start(cell_of(row, 1));
  return first == second || first == ' ' || second == ' ';
}

}  // namespace elsewhen
