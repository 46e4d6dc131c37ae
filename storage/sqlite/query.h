#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <sqlite3.h>

#include "elsewhen/moment.h"
#include "elsewhen/sql_query.h"

namespace elsewhen::storage {

/// A row that makes no sense. It never leaves the library: whoever knows the place turns it into a
/// `damaged` Error.
class BadRow : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The cells of a query's present row, or of a row that Database::scan() is visiting.
class Row {
public:
  /// Without `visited`, the cells are the statement's results.
  explicit Row(sqlite3_stmt* statement, sqlite3_value** visited = nullptr)
      : statement_(statement), visited_(visited) {}

  bool is_null(int column) const { return sqlite3_value_type(cell(column)) == SQLITE_NULL; }
  bool is_integer(int column) const { return sqlite3_value_type(cell(column)) == SQLITE_INTEGER; }

  /// Each of these throws BadRow if the column holds something else.
  std::int64_t integer(int column) const {
    return sqlite3_value_int64(typed(column, SQLITE_INTEGER));
  }
  double real(int column) const { return sqlite3_value_double(typed(column, SQLITE_FLOAT)); }
  std::string text(int column) const { return std::string(view(column)); }
  /// Text that is valid until the next row.
  std::string_view view(int column) const { return bytes_of(typed(column, SQLITE_TEXT)); }
  /// An integer from 0 to `most`.
  std::int64_t natural(int column, std::int64_t most = most_natural) const {
    const std::int64_t number = integer(column);
    if (number < 0 || number > most) {
      refuse(column);
    }
    return number;
  }
  std::size_t count(int column) const { return static_cast<std::size_t>(natural(column)); }
  bool flag(int column) const { return natural(column, 1) == 1; }
  /// One of an enumeration that is numbered from 0 to `last`.
  template <typename Enumeration>
  Enumeration enumerator(int column, Enumeration last) const {
    return static_cast<Enumeration>(natural(column, static_cast<std::int64_t>(last)));
  }

  /// The same, but NULL gives none, or empty text.
  std::optional<std::int64_t> integer_or_none(int column) const {
    return is_null(column) ? std::nullopt : std::optional(integer(column));
  }
  std::optional<double> real_or_none(int column) const {
    return is_null(column) ? std::nullopt : std::optional(real(column));
  }
  std::string text_or_empty(int column) const { return is_null(column) ? "" : text(column); }

  /// Text or a blob.
  std::string bytes(int column) const { return std::string(bytes_of(cell(column))); }

  sqlite3_stmt* statement() const { return statement_; }

private:
  /// Far above any real number of rows, and low enough that sums cannot overflow.
  static constexpr std::int64_t most_natural = std::int64_t{1} << 60U;

  static std::string_view bytes_of(sqlite3_value* cell);

  /// A connection is used by one thread at a time and has no mutex, so its cells need no guard.
  sqlite3_value* cell(int column) const {
    return visited_ != nullptr ? visited_[column] : sqlite3_column_value(statement_, column);
  }

  sqlite3_value* typed(int column, int type) const {
    sqlite3_value* found = cell(column);
    if (sqlite3_value_type(found) != type) {
      refuse(column);
    }
    return found;
  }

  std::string_view name_of(int column) const;
  [[noreturn]] void refuse(int column) const;

  sqlite3_stmt* statement_;
  sqlite3_value** visited_;
};

/// A prepared statement, on loan from its Database for as long as this object lives. SQLite's
/// failures are thrown as SQLite::Exception.
class Query : public Row {
public:
  struct Finalizer {
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
  };
  using Statement = std::unique_ptr<sqlite3_stmt, Finalizer>;
  using Shelf = std::vector<Statement>;

  Query(Statement statement, Shelf& shelf);
  Query(Query&&) = default;
  Query& operator=(Query&&) = delete;
  ~Query();

  /// Starts again, with these as the first parameters.
  template <typename... Parameters>
  Query& with(const Parameters&... parameters) {
    sqlite3_reset(statement());
    bound_ = 0;
    add_each(parameters...);
    return *this;
  }

  template <typename... Parameters>
  void add_each(const Parameters&... parameters) {
    (add(parameters), ...);
  }

  /// Each of these binds the next parameter.
  void add(std::int64_t number) { check(sqlite3_bind_int64(statement(), ++bound_, number)); }
  void add(std::string_view text) { add_text(text, SQLITE_TRANSIENT); }
  void add(std::nullopt_t /*null*/) { check(sqlite3_bind_null(statement(), ++bound_)); }
  void add_blob(std::string_view bytes);
  void add_cell(const SqlCell& given);
  /// Whatever the other query's row holds there.
  void add_column(const Query& other, int column);
  /// Spares a copy, for text that lasts until the statement has run.
  void lend(std::string_view text) { add_text(text, SQLITE_STATIC); }

  /// A template, so that no integer or flag is taken for a real.
  void add(std::same_as<double> auto number) {
    check(sqlite3_bind_double(statement(), ++bound_, number));
  }

  template <typename Enumeration>
  requires std::is_enum_v<Enumeration>
  void add(Enumeration value) { add(static_cast<std::int64_t>(value)); }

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

  /// Moves to the next row. Once there is none, it must be started again.
  bool next() {
    const int status = sqlite3_step(statement());
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
      fail(status);
    }
    return status == SQLITE_ROW;
  }

private:
  void add_text(std::string_view text, sqlite3_destructor_type keeping);

  void check(int status) const {
    if (status != SQLITE_OK) {
      fail(status);
    }
  }

  [[noreturn]] void fail(int status) const;

  Statement loan_;
  Shelf* shelf_;
  int bound_ = 0;
};

}  // namespace elsewhen::storage
