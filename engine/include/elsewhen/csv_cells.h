#pragma once

#include <optional>
#include <string_view>

#include "elsewhen/csv.h"
#include "elsewhen/value.h"

namespace elsewhen {

/// Reads numbers and booleans in the spelling of one sheet.
class CellReader {
public:
  explicit CellReader(const Csv& csv);

  /// Nil unless it is a number. A whole one is an integer. Throws an Error for one such as `1.234`
  /// if nothing in the sheet tells a decimal mark from one between thousands.
  Value number(std::string_view cell) const;
  static Value boolean(std::string_view cell);
  /// For a cell that has been given no type: nil, a boolean, a number or text.
  Value guess(std::string_view cell) const;

private:
  /// Whether `mark` is the decimal mark in a number where it might also part the thousands.
  bool is_decimal(char mark, std::string_view cell) const;

  char separator_;
  std::optional<char> decimal_mark_;  ///< If the sheet's numbers show it.
};

}  // namespace elsewhen
