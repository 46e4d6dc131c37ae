#include "elsewhen/csv.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

/// The text as one separator splits it.
class Splitting {
public:
  Splitting(std::string_view text, char separator, std::size_t first_line)
      : rest_(text), line_(first_line), csv_{separator, {}} {
    while (!rest_.empty()) {
      read_row();
    }
    while (!csv_.rows.empty() && csv_.rows.back().filled() == 0) {
      csv_.rows.pop_back();
    }
  }

  /// Higher is likelier: the rows that it splits cleanly, then how many of them are equally wide.
  /// A separator that most rows lack is taken for a part of their text.
  std::pair<std::int64_t, std::int64_t> score() const {
    std::map<std::size_t, std::int64_t> rows_by_width;
    std::int64_t filled = 0;
    std::int64_t split = 0;
    std::int64_t alike = 0;
    for (const CsvRow& row : csv_.rows) {
      if (row.filled() > 0) {
        ++filled;
        if (row.cells.size() > 1) {
          ++split;
          alike = std::max(alike, ++rows_by_width[row.cells.size()]);
        }
      }
    }
    if (2 * split < filled && alike < 2) {
      return {0, 0};
    }
    return {split - odd_rows_, alike};
  }

  Csv take(std::string_view name) {
    if (open_quote_) {
      throw Error(ErrorKind::bad_input, "a quote opens here and is never closed",
                  {fmt::format("{}:{}", name, *open_quote_),
                   "Close it, and write a quote within a quoted cell twice."});
    }
    return std::move(csv_);
  }

private:
  void read_row() {
    CsvRow row{line_, {}};
    is_odd_ = false;
    for (bool has_more = true; has_more;) {
      row.cells.push_back(read_cell());
      has_more = rest_.starts_with(csv_.separator);
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    if (row.cells.size() == 1 && row.cells.front().starts_with("```")) {
      row.cells.front().clear();  // The fence of Markdown, copied along with the table.
    }
    ++line_;
    odd_rows_ += is_odd_ ? 1 : 0;
    csv_.rows.push_back(std::move(row));
  }

  std::string read_cell() {
    const std::string_view plain = up_to_cell_end();
    if (!without_padding(plain).starts_with('"')) {
      rest_.remove_prefix(plain.size());
      // Signs that the text is really written with another separator.
      const bool is_padded_by_tab = rest_.starts_with('\t') && csv_.separator == '\t' &&
                                    (plain.ends_with(',') || plain.ends_with(';'));
      is_odd_ = is_odd_ || is_padded_by_tab || plain.find(",\"") != std::string_view::npos ||
                plain.find(";\"") != std::string_view::npos ||
                plain.find("\t\"") != std::string_view::npos;
      return std::string(without_padding(plain));
    }
    rest_.remove_prefix(plain.find('"') + 1);
    std::string cell = read_quoted();
    const std::string_view tail = up_to_cell_end();
    rest_.remove_prefix(tail.size());
    if (!without_padding(tail).empty()) {  // As in `"Big" Tom`, where the quotes are text.
      is_odd_ = true;
      cell = fmt::format("\"{}\"{}", cell, tail);
    }
    return std::string(without_padding(cell));
  }

  std::string read_quoted() {
    std::string cell;
    while (true) {
      const std::size_t quote = rest_.find('"');
      if (quote == std::string_view::npos) {
        open_quote_ = line_;
        rest_ = {};
        return cell;
      }
      cell += rest_.substr(0, quote);
      rest_.remove_prefix(quote + 1);
      if (!rest_.starts_with('"')) {
        line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
        return cell;
      }
      cell += '"';
      rest_.remove_prefix(1);
    }
  }

  std::string_view up_to_cell_end() const {
    return {rest_.begin(), std::ranges::find_if(rest_, [this](char character) {
              return character == csv_.separator || character == '\n';
            })};
  }

  std::string_view rest_;
  std::size_t line_;
  Csv csv_;
  bool is_odd_ = false;
  std::int64_t odd_rows_ = 0;
  std::optional<std::size_t> open_quote_;
};

std::optional<char> declared_separator(std::string_view line) {
  if (line.starts_with('"')) {
    line.remove_prefix(1);
  }
  constexpr std::size_t length = 4;
  const bool declares = line.starts_with("sep=") || line.starts_with("SEP=");
  if (!declares || line.size() == length || line[length] == '"' ||
      static_cast<unsigned char>(line[length]) > '~') {
    return std::nullopt;
  }
  return line[length];
}

}  // namespace

std::size_t CsvRow::filled() const {
  return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, std::string()));
}

Csv read_csv(std::string_view name, std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  if (const std::optional<char> separator = declared_separator(first_line)) {
    text.remove_prefix(std::min(first_line.size() + 1, text.size()));
    return Splitting(text, *separator, 2).take(name);
  }
  // The comma loses a tie, as it also stands in numbers and sentences.
  Splitting best(text, ',', 1);
  for (const char separator : {';', '\t'}) {
    if (text.find(separator) != std::string_view::npos) {
      Splitting other(text, separator, 1);
      if (other.score().first > 0 && other.score() >= best.score()) {
        best = std::move(other);
      }
    }
  }
  return best.take(name);
}

Csv read_csv(std::string_view name, std::string_view text, char separator) {
  return Splitting(text, separator, 1).take(name);
}

std::string column_letters(std::size_t index) {
  constexpr std::size_t alphabet = 26;
  std::string letters;
  for (std::size_t left = index + 1; left > 0; left = (left - 1) / alphabet) {
    letters.insert(letters.begin(), static_cast<char>('A' + ((left - 1) % alphabet)));
  }
  return letters;
}

}  // namespace elsewhen
