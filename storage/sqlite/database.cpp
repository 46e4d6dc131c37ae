#include "database.h"

#include <exception>
#include <system_error>
#include <utility>

#include <SQLiteCpp/Backup.h>
#include <fmt/core.h>

namespace elsewhen::storage {

struct Database::Scan {
  sqlite3_stmt* statement;
  const std::function<void(const Row&)>& visit;
  std::exception_ptr failure{};

  /// SQLite is C, so an exception must go round it.
  static void step(sqlite3_context* context, int /*count*/, sqlite3_value** cells) {
    Scan* scan = static_cast<Database*>(sqlite3_user_data(context))->scan_;
    if (scan == nullptr) {
      sqlite3_result_error(context, "no such function: visit", -1);
      return;
    }
    try {
      scan->visit(Row(scan->statement, cells));
    } catch (...) {
      scan->failure = std::current_exception();
      sqlite3_result_error(context, "a row was refused", -1);
    }
  }
};

void Database::scan(Query query, const std::function<void(const Row&)>& visit) {
  Scan scan{.statement = query.statement(), .visit = visit};
  Scan* const outer = std::exchange(scan_, &scan);
  try {
    query.next();
  } catch (...) {
    scan.failure = scan.failure ? scan.failure : std::current_exception();
  }
  scan_ = outer;
  if (scan.failure) {
    std::rethrow_exception(scan.failure);
  }
}

void Database::open(const std::string& location, int flags) {
  close();
  connection_.emplace(location, flags | SQLite::OPEN_NOMUTEX, busy_milliseconds);
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  // The file's own triggers are there to stop other programs. Any others must not run in our name.
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  connection_->check(sqlite3_create_function(handle(), "visit", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                                             this, nullptr, Scan::step, [](sqlite3_context*) {}));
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

void Database::copy_from(SQLite::Database& source) {
  if (const int status = SQLite::Backup(connection(), source).executeStep();
      status != SQLITE_DONE) {
    throw SQLite::Exception(sqlite3_errstr(status), status);
  }
}

Query Database::prepare(std::string_view sql) {
  auto found = statements_.find(sql);
  if (found == statements_.end()) {
    found = statements_.try_emplace(std::string(sql)).first;
  }
  Query::Shelf& shelf = found->second;
  if (shelf.empty()) {
    shelf.reserve(shelf.capacity() + 1);  // So that giving the statement back cannot fail.
    sqlite3_stmt* statement = nullptr;
    connection().check(sqlite3_prepare_v2(connection().getHandle(), found->first.c_str(), -1,
                                          &statement, nullptr));
    return {Query::Statement(statement), shelf};
  }
  Query query(std::move(shelf.back()), shelf);
  shelf.pop_back();
  return query;
}

Error Database::error_for(const SQLite::Exception& failure) const {
  const int system_error =
      failure.getErrorCode() == SQLITE_IOERR ? sqlite3_system_errno(handle()) : 0;
  const std::string reason =
      system_error != 0 ? std::generic_category().message(system_error) : failure.what();
  const auto error = [&](ErrorKind kind, std::string_view cause, std::string advice) {
    return Error(kind, fmt::format("{} ({})", cause, reason),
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
    case SQLITE_NOMEM:
      return error(ErrorKind::storage, "there is not enough memory", "");
    case SQLITE_TOOBIG:
      return error(ErrorKind::storage, "a value is too large to store", "");
    // Our statements and rows are sound, so these mean that the tables were altered.
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return error(ErrorKind::damaged, "the file is damaged", "");
    default:
      return error(ErrorKind::storage, "the file could not be read or written",
                   "Check the disk, and that it has room.");
  }
}

}  // namespace elsewhen::storage
