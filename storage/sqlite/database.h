#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include <SQLiteCpp/Database.h>

#include "elsewhen/error.h"

#include "query.h"

namespace elsewhen::storage {

/// A connection that trusts nothing in its file, and prepares each statement once.
class Database {
public:
  /// How long it waits for another program's lock.
  static constexpr int busy_milliseconds = 5000;

  /// `label` is the file as errors name it.
  explicit Database(std::string label) : label_(std::move(label)) {}
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// Neither may be called while a Query lives.
  void open(const std::string& location, int flags);
  void close();

  SQLite::Database& connection();
  /// Null while it is closed.
  sqlite3* handle() const { return connection_ ? connection_->getHandle() : nullptr; }
  const std::string& label() const { return label_; }

  /// Makes this database just what the other is.
  void copy_from(SQLite::Database& source);

  Query prepare(std::string_view sql);

  template <typename... Parameters>
  Query query(std::string_view sql, const Parameters&... parameters) {
    Query prepared = prepare(sql);
    prepared.with(parameters...);
    return prepared;
  }

  template <typename... Parameters>
  void run(std::string_view sql, const Parameters&... parameters) {
    query(sql, parameters...).next();
  }

  /// Runs a query of the form `SELECT visit(column, ...) FROM ...`, and calls `visit` with those
  /// columns of each row, in no promised order. That takes a third less time than stepping from row
  /// to row. `visit` may run other queries, and may throw.
  void scan(Query query, const std::function<void(const Row&)>& visit);

  /// Runs an INSERT, and returns the new row's id.
  template <typename... Parameters>
  std::int64_t insert(std::string_view sql, const Parameters&... parameters) {
    run(sql, parameters...);
    return connection().getLastInsertRowid();
  }

  /// The first column of the first row, unless there is none or it is NULL.
  template <typename... Parameters>
  std::optional<std::int64_t> number(std::string_view sql, const Parameters&... parameters) {
    Query row = query(sql, parameters...);
    return row.next() ? row.integer_or_none(0) : std::nullopt;
  }

  /// Runs `work`, and turns what SQLite and bad rows throw into an Error that names the file.
  template <typename Work>
  auto guarded(const Work& work) const {
    try {
      return work();
    } catch (const SQLite::Exception& failure) {
      throw error_for(failure);
    } catch (const BadRow& row) {
      throw Error(ErrorKind::damaged, row.what(), {.where = label_});
    }
  }

  Error error_for(const SQLite::Exception& failure) const;

private:
  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  struct Scan;

  std::string label_;
  std::optional<SQLite::Database> connection_;
  std::unordered_map<std::string, Query::Shelf, TextHash, std::equal_to<>> statements_;
  Scan* scan_ = nullptr;  ///< The innermost that is running.
};

/// A count, as SQLite takes it.
inline std::int64_t stored(std::size_t count) {
  return static_cast<std::int64_t>(count);
}

}  // namespace elsewhen::storage
