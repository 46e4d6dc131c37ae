#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace elsewhen {

struct CsvRow {
  std::size_t line = 0;            ///< Where it starts, from 1.
  std::vector<std::string> cells;  ///< Without their quotes and the spaces around them.

  /// How many cells are not empty.
  std::size_t filled() const;
};

struct Csv {
  char separator = ',';
  /// Blank lines are rows with no filled cell. Those at the end are left out.
  std::vector<CsvRow> rows;
};

/// Splits text from decode_text() at commas, semicolons or tabs, whichever it is written with, or
/// at what a first line such as `sep=|` names. Throws an Error at `name:LINE` for a quote that is
/// never closed.
Csv read_csv(std::string_view name, std::string_view text);
/// The same, at a separator that is known.
Csv read_csv(std::string_view name, std::string_view text, char separator);

/// What a spreadsheet calls the column at an index: A for 0, AA for 26.
std::string column_letters(std::size_t index);

}  // namespace elsewhen
