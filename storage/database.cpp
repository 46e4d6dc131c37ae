#include "database.h"

#include <utility>

#include <fmt/core.h>
#include <sqlite3.h>

namespace elsewhen::storage {
namespace {

constexpr int busy_milliseconds = 5000;

}  // namespace

Query::Query(std::unique_ptr<SQLite::Statement> statement, Shelf& shelf)
    : statement_(std::move(statement)), shelf_(&shelf) {}

Query::~Query() {
  if (statement_) {
    statement_->tryReset();
    shelf_->push_back(std::move(statement_));
  }
}

void Query::add_blob(std::string_view bytes) {
  statement_->bind(++bound_, bytes.data(), static_cast<int>(bytes.size()));
}

std::int64_t Query::natural(int column, std::int64_t most) const {
  const std::int64_t number = integer(column);
  if (number < 0 || number > most) {
    refuse(column);
  }
  return number;
}

void Query::refuse(int column) const {
  const SQLite::Column cell = statement_->getColumn(column);
  std::string content = cell.isNull() ? "NULL" : "text or a blob";
  if (cell.isInteger() || cell.isFloat()) {
    content = cell.getString();
  }
  throw BadRow(fmt::format("the column '{}' cannot hold {} here", cell.getName(), content));
}

void Database::open(const std::string& location, int flags) {
  close();
  connection_.emplace(location, flags | SQLite::OPEN_NOMUTEX, busy_milliseconds);
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  // The file's own triggers are there to stop other programs. Any others must not run in our name.
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
}

void Database::close() {
  statements_.clear();
  connection_.reset();
}

SQLite::Database& Database::connection() {
  if (!connection_) {
    throw Error(ErrorKind::storage, "the file was closed by an earlier failure",
                {.where = label_, .advice = "Open it again."});
  }
  return *connection_;
}

Query Database::prepare(std::string_view sql) {
  auto found = statements_.find(sql);
  if (found == statements_.end()) {
    found = statements_.try_emplace(std::string(sql)).first;
  }
  Query::Shelf& shelf = found->second;
  if (shelf.empty()) {
    shelf.reserve(shelf.capacity() + 1);  // So that giving the statement back cannot fail.
    return {std::make_unique<SQLite::Statement>(connection(), found->first), shelf};
  }
  Query query(std::move(shelf.back()), shelf);
  shelf.pop_back();
  return query;
}

Error Database::error_for(const SQLite::Exception& failure) const {
  const auto error = [&](ErrorKind kind, std::string_view cause, std::string advice) {
    return Error(kind, fmt::format("{} ({})", cause, failure.what()),
                 {.where = label_, .advice = std::move(advice)});
  };
  switch (failure.getErrorCode()) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      return error(ErrorKind::storage, "another program holds the file",
                   "Let its query or transaction end, then try again.");
    case SQLITE_FULL:
      return error(ErrorKind::storage, "there is no room to write", "Free some disk space.");
    case SQLITE_READONLY:
    case SQLITE_PERM:
    case SQLITE_CANTOPEN:
      return error(ErrorKind::storage, "the file cannot be opened or written",
                   "Check the permissions of the file and its folder.");
    case SQLITE_TOOBIG:
      return error(ErrorKind::storage, "a value is too large to store", "");
    // Our statements and rows are sound, so these mean that the tables were altered.
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return error(ErrorKind::damaged, "the file is damaged", "");
    default:
      return error(ErrorKind::storage, "the file could not be read or written", "");
  }
}

}  // namespace elsewhen::storage
