#include "outsider.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

namespace elsewhen::test {
namespace {

SqlCell cell_of(const SQLite::Column& column) {
  if (column.isInteger()) {
    return column.getInt64();
  }
  if (column.isFloat()) {
    return column.getDouble();
  }
  if (column.isBlob()) {
    return SqlBlob{column.getString()};
  }
  return column.isNull() ? SqlCell() : SqlCell(column.getString());
}

}  // namespace

struct Outsider::Connection : SQLite::Database {
  using Database::Database;
};

Outsider::Outsider(const std::filesystem::path& file)
    : connection_(std::make_unique<Connection>(file.string(),
                                               SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)) {
  exec("PRAGMA trusted_schema = OFF");
}

Outsider::~Outsider() = default;

void Outsider::exec(const std::string& sql) {
  connection_->exec(sql);
}

Rows Outsider::rows(const std::string& sql) {
  Rows rows;
  for (SQLite::Statement query(*connection_, sql); query.executeStep();) {
    SqlRow& row = rows.emplace_back();
    for (int column = 0; column < query.getColumnCount(); ++column) {
      row.push_back(cell_of(query.getColumn(column)));
    }
  }
  return rows;
}

std::int64_t Outsider::steps(const std::string& sql) {
  SQLite::Statement query(*connection_, sql);
  while (query.executeStep()) {
  }
  sqlite3_stmt* statement = sqlite3_next_stmt(connection_->getHandle(), nullptr);
  return sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
}

void Outsider::tamper(const std::string& sql) {
  sqlite3_db_config(connection_->getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  exec("PRAGMA ignore_check_constraints = ON;" + sql);
}

}  // namespace elsewhen::test
