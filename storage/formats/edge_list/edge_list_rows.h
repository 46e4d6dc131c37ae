#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/csv.h"

namespace elsewhen {

/// An edge list split into cells, at whatever it is written with.
struct EdgeListRows {
  /// Without comments and blank lines. Its separator is a space for any run of spaces and tabs.
  Csv csv;
  /// Split in the same way and without their marks, as one of them may be the header.
  std::vector<CsvRow> comments;
};

/// Throws an Error for a quote that is never closed.
EdgeListRows split_edge_list(const std::string& name, std::string_view text);

/// Empty beyond the row's end.
std::string_view cell_of(const CsvRow& row, std::size_t column);
/// Up to the last filled cell.
std::size_t width_of(const CsvRow& row);

}  // namespace elsewhen
