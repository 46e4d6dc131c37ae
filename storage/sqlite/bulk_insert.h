#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "database.h"

namespace elsewhen::storage {

/// Inserts many rows a statement, which is more than twice as quick as one.
class BulkInsert {
public:
  /// `head` is the statement up to VALUES. It should name a conflict rule other than ABORT, which
  /// would make SQLite keep a journal for each statement. The first `shared` of the `columns` are
  /// the same in all rows of a run.
  BulkInsert(std::string_view head, std::size_t columns, std::size_t shared = 0) {
    std::string row = "(";
    for (std::size_t column = 1; column <= columns; ++column) {
      row += column <= shared ? "?" + std::to_string(column) : "?";
      row += column < columns ? ',' : ')';
    }
    for (Batch& batch : batches_) {
      batch.sql.append(head).append(" VALUES ").append(row);
      for (std::size_t i = 1; i < batch.rows; ++i) {
        batch.sql.append(",").append(row);
      }
    }
  }

  /// Calls `add_row(query, i)` for each i below `rows`, in order, to bind that row's own columns.
  template <typename AddRow, typename... Shared>
  void run(Database& database, std::size_t rows, const AddRow& add_row,
           const Shared&... shared) const {
    std::size_t done = 0;
    for (const Batch& batch : batches_) {
      if (rows - done < batch.rows) {
        continue;
      }
      for (Query insert = database.prepare(batch.sql); rows - done >= batch.rows; insert.next()) {
        insert.with(shared...);
        for (std::size_t i = 0; i < batch.rows; ++i) {
          add_row(insert, done++);
        }
      }
    }
  }

private:
  struct Batch {
    std::size_t rows;
    std::string sql{};
  };

  std::array<Batch, 3> batches_{{{.rows = 64}, {.rows = 8}, {.rows = 1}}};
};

}  // namespace elsewhen::storage
