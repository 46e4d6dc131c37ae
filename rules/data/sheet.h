#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/value.h"

/// A game's CSV files as typed rows. `docs/data.md` has the rules. What cannot be read is an Error
/// at `name:LINE` that names the column.

namespace elsewhen {

/// What a game asks of a column.
struct Column {
  enum class Type : std::uint8_t { guessed, text, integer, number, boolean, list, word };

  std::string key;
  Type type = Type::guessed;
  bool is_optional = true;
  std::vector<std::string> words{};  ///< Those that a `word` may be.
};

struct Sheet {
  struct Heading {
    Value key;          ///< Text, or in a grid the column's number.
    std::string title;  ///< For errors: `'Cost' (B)`.
  };

  struct Row {
    std::size_t line = 0;
    std::vector<Value> cells;  ///< By heading. It may end early.
  };

  std::vector<Heading> headings;
  std::vector<Row> rows;
};

/// The rows under the header. With no columns given, it reads all that have a header.
Sheet read_sheet(std::string_view name, std::string_view text, std::vector<Column> columns);

/// Every row, up to the last row and column that have a filled cell.
Sheet read_grid(std::string_view name, std::string_view text);

}  // namespace elsewhen
