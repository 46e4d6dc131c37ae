#include "query.h"

#include <utility>
#include <variant>

#include <SQLiteCpp/Exception.h>
#include <fmt/core.h>

namespace elsewhen::storage {

std::string_view Row::bytes_of(sqlite3_value* cell) {
  // The size comes first, as asking for it may convert the cell.
  const auto size = static_cast<std::size_t>(sqlite3_value_bytes(cell));
  return {static_cast<const char*>(sqlite3_value_blob(cell)), size};
}

std::string_view Row::name_of(int column) const {
  if (visited_ == nullptr) {
    return sqlite3_column_name(statement_, column);
  }
  // SQLite names the one result as it was written: `visit(first, second)`.
  std::string_view names = sqlite3_column_name(statement_, 0);
  for (int passed = 0; passed <= column; ++passed) {
    names.remove_prefix(names.find_first_of("( ") + 1);
  }
  return names.substr(0, names.find_first_of(",)"));
}

void Row::refuse(int column) const {
  const int type = sqlite3_value_type(cell(column));
  std::string content = type == SQLITE_NULL ? "NULL" : "text or a blob";
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
    content = bytes(column);
  }
  throw BadRow(fmt::format("the column '{}' cannot hold {} here", name_of(column), content));
}

Query::Query(Statement statement, Shelf& shelf)
    : Row(statement.get()), loan_(std::move(statement)), shelf_(&shelf) {}

Query::~Query() {
  if (loan_) {
    sqlite3_reset(loan_.get());
    shelf_->push_back(std::move(loan_));
  }
}

// SQLite takes a null pointer for NULL, and an empty view may have one.
void Query::add_text(std::string_view text, sqlite3_destructor_type keeping) {
  check(sqlite3_bind_text64(statement(), ++bound_, text.empty() ? "" : text.data(), text.size(),
                            keeping, SQLITE_UTF8));
}

void Query::add_blob(std::string_view bytes) {
  check(sqlite3_bind_blob64(statement(), ++bound_, bytes.empty() ? "" : bytes.data(), bytes.size(),
                            SQLITE_TRANSIENT));
}

void Query::add_cell(const SqlCell& given) {
  if (const auto* whole = std::get_if<std::int64_t>(&given)) {
    add(*whole);
  } else if (const auto* fraction = std::get_if<double>(&given)) {
    add(*fraction);
  } else if (const auto* characters = std::get_if<std::string>(&given)) {
    add(*characters);
  } else if (const auto* blob = std::get_if<SqlBlob>(&given)) {
    add_blob(blob->bytes);
  } else {
    add(std::nullopt);
  }
}

void Query::add_column(const Query& other, int column) {
  check(sqlite3_bind_value(statement(), ++bound_, sqlite3_column_value(other.statement(), column)));
}

void Query::fail(int status) const {
  throw SQLite::Exception(sqlite3_db_handle(statement()), status);
}

}  // namespace elsewhen::storage
