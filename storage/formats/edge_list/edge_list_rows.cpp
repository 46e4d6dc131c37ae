#include "edge_list_rows.h"

#include <algorithm>
#include <set>
#include <utility>

#include "elsewhen/error.h"
#include "elsewhen/spelling.h"

#include "map/map_limits.h"

namespace elsewhen {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view blanks = " \t";

struct TextLine {
  std::size_t number = 0;
  std::string_view text;
};

std::vector<TextLine> lines_of(std::string_view text) {
  std::vector<TextLine> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.push_back({lines.size() + 1, text.substr(0, end)});
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

/// Returns the text with its comment lines left blank, and adds those to `comments`.
std::string without_comments(std::string_view text, std::vector<TextLine>& comments) {
  std::string kept;
  bool is_in_cell = false;
  for (const auto& [number, line] : lines_of(text)) {
    const std::string_view start = without_padding(line);
    if (!is_in_cell && (start.starts_with('#') || start.starts_with('%') ||
                        start.starts_with("//") || start.starts_with("```"))) {
      comments.push_back({number, start});
    } else {
      kept += line;
      const std::size_t quote = line.rfind('"');
      if (std::ranges::count(line, '"') % 2 == 1) {
        is_in_cell =
            !is_in_cell && (quote == 0 || std::string_view(",;\t|").find(line[quote - 1]) != none);
      }
    }
    kept += '\n';
  }
  return kept;
}

/// What closes a quote or a bracket. Zero for any other letter.
char closing_of(char opening) {
  const std::size_t pair = std::string_view("\"({").find(opening);
  return pair == none ? '\0' : std::string_view("\")}")[pair];
}

/// Takes the first word off a line: up to a space, or all within quotes or brackets.
std::string take_word(std::string_view& rest) {
  std::size_t end =
      rest.starts_with('{') && rest.ends_with('}') ? none : rest.find_first_of(blanks);
  if (const std::size_t close = rest.find(')'); rest.starts_with('(') && close != none) {
    end = rest.find_first_of(blanks, close);
  }
  std::string_view word = rest.substr(0, end);
  if (const std::size_t close = rest.find(rest.front(), 1);
      (rest.starts_with('"') || rest.starts_with('\'')) && close != none &&
      (close + 1 == rest.size() || blanks.find(rest[close + 1]) != none)) {
    word = rest.substr(1, close - 1);
    end = close + 1;
  }
  rest = without_padding(rest.substr(std::min(end, rest.size())));
  return std::string(word);
}

std::vector<std::string> words_of(std::string_view line) {
  line = without_padding(line);
  for (const std::string_view arrow : {"<->", "->", "--", " - ", "\u2192", " \u2013 "}) {
    if (const std::size_t at = line.find(arrow);
        at != none && at > 0 && line.find_first_of("\"{\t") == none) {
      return {std::string(without_padding(line.substr(0, at))),
              std::string(without_padding(line.substr(at + arrow.size())))};
    }
  }
  std::vector<std::string> words;
  while (!line.empty() && (words.size() < 2 || !line.starts_with("# "))) {
    // Each word may look to the line's end, so a line that is too wide to be used is left whole.
    const bool is_too_wide = words.size() > 2 * most_attributes;
    words.push_back(is_too_wide ? std::string(std::exchange(line, {})) : take_word(line));
  }
  std::erase_if(words, [](const std::string& word) { return word == "->" || word == "--"; });
  return words;
}

Csv split_at_blanks(std::string_view text) {
  Csv csv{' ', {}};
  for (const auto& [number, line] : lines_of(text)) {
    csv.rows.push_back({number, words_of(line)});
  }
  return csv;
}

std::ptrdiff_t rows_with(const Csv& csv, std::size_t least_cells) {
  return std::ranges::count_if(csv.rows,
                               [=](const CsvRow& row) { return row.filled() >= least_cells; });
}

/// Whether the row's commas are a part of its words, as in `1,1 1,2` or `a b 0,5`.
bool has_commas_within_words(const CsvRow& row) {
  const auto parts_no_number = [](const std::string& left, const std::string& right) {
    return left.empty() || right.empty() || !is_ascii_digit(left.back()) ||
           !is_ascii_digit(right.front());
  };
  return std::ranges::adjacent_find(row.cells, parts_no_number) == row.cells.end() &&
         (row.cells[0] + row.cells[1]).find_first_of(blanks) != none;
}

/// Whether the separator that split the text is only a part of it.
bool is_accidental(const Csv& csv, const Csv& by_blanks) {
  const auto is_split = [](const CsvRow& row) { return row.filled() > 1; };
  const std::ptrdiff_t split = rows_with(csv, 2);
  if (csv.separator == ',' && std::ranges::all_of(csv.rows, [&](const CsvRow& row) {
        return !is_split(row) || has_commas_within_words(row);
      })) {
    return true;
  }
  // The rows above the first one that it splits may be titles.
  const auto first = std::ranges::find_if(csv.rows, is_split);
  const auto whole =
      std::count_if(first, csv.rows.end(), [](const CsvRow& row) { return row.filled() == 1; });
  if (csv.separator == '\t' && whole > 0) {
    const auto has_spaces = [&](const CsvRow& row) {
      return is_split(row) && (row.cells[0] + row.cells[1]).find(' ') != none;
    };
    return std::ranges::none_of(csv.rows, has_spaces) && rows_with(by_blanks, 2) >= split + whole;
  }
  return split == 0 || whole > split;
}

/// Whether one of the separators stands outside the quotes and brackets of a line's words.
bool has_bare(std::string_view text, std::string_view separators) {
  char closing = 0;
  char previous = '\n';
  for (const char letter : text) {
    if (closing != 0) {
      closing = letter == closing || letter == '\n' ? '\0' : closing;
    } else if (separators.find(letter) != none) {
      return true;
    } else if (letter == '{' || previous == ' ' || previous == '\n') {
      closing = closing_of(letter);
    }
    previous = letter;
  }
  return false;
}

/// networkx puts no quotes around `(0, 1)` and `{'a': 1, 'b': 2}`.
void rejoin_brackets(CsvRow& row) {
  std::vector<std::string> joined;
  std::string unclosed(1, '\0');  // What need not be looked for again.
  for (auto cell = row.cells.begin(); cell != row.cells.end(); ++cell) {
    const char closing =
        cell->starts_with('(') || cell->starts_with('{') ? closing_of(cell->front()) : '\0';
    auto last = cell;
    if (unclosed.find(closing) == none) {
      last = std::find_if(cell, row.cells.end(), [closing](const std::string& part) {
        return part.find(closing) != none;
      });
    }
    if (last == row.cells.end()) {
      unclosed += closing;
      last = cell;
    }
    joined.push_back(std::move(*cell));
    while (cell != last) {
      joined.back() += ", " + *++cell;
    }
  }
  row.cells = std::move(joined);
}

Csv split(const std::string& name, std::string_view text) {
  Csv by_blanks = split_at_blanks(text);
  if (has_bare(text, ",;\t") || text.starts_with("sep=")) {
    Csv csv = read_csv(name, text);
    if (text.find('|') != none) {
      if (Csv by_bars = read_csv(name, text, '|'); rows_with(by_bars, 2) >= rows_with(csv, 2)) {
        csv = std::move(by_bars);
      }
    }
    if (!is_accidental(csv, by_blanks)) {
      return csv;
    }
  }
  for (const char separator : {'|', ':'}) {
    if (has_bare(text, {&separator, 1})) {
      Csv csv = read_csv(name, text, separator);
      const bool may_be_text = separator == ':' && rows_with(by_blanks, 2) >= rows_with(csv, 2) &&
                               text.find(": ") == none;
      if (!may_be_text && !is_accidental(csv, by_blanks)) {
        return csv;
      }
    }
  }
  return by_blanks;
}

CsvRow split_line(std::size_t number, std::string_view line, char separator) {
  if (separator == ' ' || std::ranges::count(line, '"') % 2 == 1) {
    return {number, words_of(line)};
  }
  try {
    const Csv csv = read_csv("", line, separator);
    return {number, csv.rows.empty() ? std::vector<std::string>{} : csv.rows.front().cells};
  } catch (const Error&) {
    return {number, {}};  // A comment need not be well-formed.
  }
}

}  // namespace

EdgeListRows split_edge_list(const std::string& name, std::string_view text) {
  std::vector<TextLine> comments;
  EdgeListRows rows{split(name, without_comments(text, comments)), {}};
  std::erase_if(rows.csv.rows, [](const CsvRow& row) { return row.filled() == 0; });
  if (rows.csv.separator == ',') {
    std::ranges::for_each(rows.csv.rows, rejoin_brackets);
  }
  std::set<std::string> marked_names;
  for (const CsvRow& row : rows.csv.rows) {
    std::ranges::copy_if(row.cells, std::inserter(marked_names, marked_names.end()),
                         [](const std::string& cell) { return cell.find_first_of("#%/") == 0; });
  }
  for (const auto& [number, line] : comments) {
    // A line that starts with a name such as `#7` is an edge.
    CsvRow row = split_line(number, line, rows.csv.separator);
    const auto is_tag = [](const std::string& cell) {
      return cell.starts_with('#') && cell.find_first_not_of("# ") == 1;
    };
    if (row.filled() > 1 &&
        (marked_names.contains(row.cells[0]) || (is_tag(row.cells[0]) && is_tag(row.cells[1])))) {
      rows.csv.rows.push_back(std::move(row));
    } else {
      const std::string_view words =
          line.substr(std::min(line.find_first_not_of("#%/"), line.size()));
      rows.comments.push_back(split_line(number, words, rows.csv.separator));
    }
  }
  std::ranges::stable_sort(rows.csv.rows, {}, &CsvRow::line);
  return rows;
}

std::string_view cell_of(const CsvRow& row, std::size_t column) {
  return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

std::size_t width_of(const CsvRow& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && row.cells[width - 1].empty()) {
    --width;
  }
  return width;
}

}  // namespace elsewhen
