#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "elsewhen/error.h"
#include "elsewhen/moment.h"

namespace elsewhen::storage {

/// A row that makes no sense. It never leaves the library: whoever knows the place turns it into a
/// `damaged` Error.
class BadRow : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A prepared statement, on loan from its Database for as long as this object lives.
class Query {
public:
  using Shelf = std::vector<std::unique_ptr<SQLite::Statement>>;

  Query(std::unique_ptr<SQLite::Statement> statement, Shelf& shelf);
  Query(Query&&) = default;
  Query& operator=(Query&&) = delete;
  ~Query();

  /// Starts again, with these as the first parameters.
  template <typename... Parameters>
  Query& with(const Parameters&... parameters) {
    statement_->tryReset();
    bound_ = 0;
    add_each(parameters...);
    return *this;
  }

  template <typename... Parameters>
  void add_each(const Parameters&... parameters) {
    (add(parameters), ...);
  }

  /// Each of these binds the next parameter.
  void add(std::int64_t number) { statement_->bind(++bound_, number); }
  void add(std::string_view text) { statement_->bind(++bound_, std::string(text)); }
  void add(std::nullopt_t /*null*/) { statement_->bind(++bound_); }
  void add_real(double number) { statement_->bind(++bound_, number); }
  void add_blob(std::string_view bytes);

  template <typename Meaning>
  void add(Ordinal<Meaning> ordinal) {
    add(ordinal.number);
  }

  template <typename Parameter>
  void add(const std::optional<Parameter>& parameter) {
    if (parameter) {
      add(*parameter);
    } else {
      add(std::nullopt);
    }
  }

  /// Moves to the next row, if there is one.
  bool next() { return statement_->executeStep(); }

  bool is_null(int column) const { return statement_->isColumnNull(column); }
  bool is_integer(int column) const { return statement_->getColumn(column).isInteger(); }

  /// Each of these throws BadRow if the column holds something else.
  std::int64_t integer(int column) const { return typed(column, SQLite::INTEGER).getInt64(); }
  double real(int column) const { return typed(column, SQLite::FLOAT).getDouble(); }
  std::string text(int column) const { return typed(column, SQLite::TEXT).getString(); }
  /// An integer from 0 to `most`.
  std::int64_t natural(int column, std::int64_t most = most_natural) const;
  std::size_t count(int column) const { return static_cast<std::size_t>(natural(column)); }
  bool flag(int column) const { return natural(column, 1) == 1; }

  /// Text or a blob.
  std::string bytes(int column) const { return statement_->getColumn(column).getString(); }

private:
  /// Far above any real number of rows, and low enough that sums cannot overflow.
  static constexpr std::int64_t most_natural = std::int64_t{1} << 60U;

  SQLite::Column typed(int column, int type) const {
    SQLite::Column cell = statement_->getColumn(column);
    if (cell.getType() != type) {
      refuse(column);
    }
    return cell;
  }

  [[noreturn]] void refuse(int column) const;

  std::unique_ptr<SQLite::Statement> statement_;
  Shelf* shelf_;
  int bound_ = 0;
};

/// A connection that trusts nothing in its file, and prepares each statement once.
class Database {
public:
  /// `label` is the file as errors name it.
  explicit Database(std::string label) : label_(std::move(label)) {}

  /// Neither may be called while a Query lives.
  void open(const std::string& location, int flags);
  void close();

  SQLite::Database& connection();
  /// Null while it is closed.
  sqlite3* handle() const { return connection_ ? connection_->getHandle() : nullptr; }
  const std::string& label() const { return label_; }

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
    return row.next() && !row.is_null(0) ? std::optional(row.integer(0)) : std::nullopt;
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

  std::string label_;
  std::optional<SQLite::Database> connection_;
  std::unordered_map<std::string, Query::Shelf, TextHash, std::equal_to<>> statements_;
};

/// A count, as SQLite takes it.
inline std::int64_t stored(std::size_t count) {
  return static_cast<std::int64_t>(count);
}

}  // namespace elsewhen::storage
