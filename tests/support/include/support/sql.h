#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "elsewhen/sql_query.h"
#include "elsewhen/value.h"

namespace elsewhen::test {

/// A cell as the SQLite shell would print it.
inline std::string cell_text(const SqlCell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) {
    return *text;
  }
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
    return std::to_string(*integer);
  }
  const auto* real = std::get_if<double>(&cell);
  return real != nullptr ? to_string(*real) : "";
}

/// The rows of a query on a connection of its own, each with `|` between its cells.
inline std::vector<std::string> sql(const std::filesystem::path& file, const std::string& query) {
  std::vector<std::string> rows;
  SqlQuery(file, query).run([&rows](const SqlRow& cells) {
    std::string& row = rows.emplace_back();
    for (const SqlCell& cell : cells) {
      row += (&cell == cells.data() ? "" : "|") + cell_text(cell);
    }
  });
  return rows;
}

}  // namespace elsewhen::test
