#include "elsewhen/sql_query.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <utility>

#include <fmt/core.h>
#include <sqlite3.h>

#include "elsewhen/error.h"

#include "opening/file_refusals.h"
#include "opening/open_file.h"

// SQLiteCpp has no authorizer or progress handler, and hides the text after a first statement.

namespace elsewhen {
namespace {

/// How many of SQLite's instructions run between two polls.
constexpr int polling_interval = 2000;

/// These only report, whatever their argument.
constexpr auto reporting_pragmas = std::to_array<const char*>(
    {"collation_list", "compile_options", "database_list", "foreign_key_list", "function_list",
     "index_info", "index_list", "index_xinfo", "integrity_check", "module_list", "pragma_list",
     "quick_check", "table_info", "table_list", "table_xinfo"});

/// These only report as long as they have no argument.
constexpr auto setting_pragmas = std::to_array<const char*>(
    {"application_id", "data_version", "encoding", "freelist_count", "journal_mode", "page_count",
     "page_size", "query_only", "schema_version", "trusted_schema", "user_version"});

constexpr auto unsafe_functions = std::to_array<const char*>({"fts3_tokenizer", "load_extension"});

constexpr const char* read_only = "the query would change something, and queries only read";

template <std::size_t Size>
bool is_among(const char* name, const std::array<const char*, Size>& names) {
  return std::ranges::any_of(names,
                             [name](const char* one) { return sqlite3_stricmp(name, one) == 0; });
}

/// Why an action that SQLite asks about is not allowed. Empty if it is.
std::string objection_to(int action, const char* first, const char* second) {
  switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
      return "";
    case SQLITE_FUNCTION:
      return is_among(second, unsafe_functions)
                 ? fmt::format("the function {} is not allowed in a query", second)
                 : "";
    case SQLITE_PRAGMA:
      return is_among(first, reporting_pragmas) ||
                     (second == nullptr && is_among(first, setting_pragmas))
                 ? ""
                 : fmt::format("this PRAGMA {} could change something, and queries only read",
                               first);
    case SQLITE_ATTACH:
    case SQLITE_DETACH:
      return "a query cannot ATTACH or reach another file";
    case SQLITE_UPDATE:
      // SQLite asks this when it first meets a table-valued function such as json_each.
      return sqlite3_stricmp(first, "sqlite_master") == 0 ? "" : read_only;
    default:
      return read_only;
  }
}

std::string advice_on_views(const storage::FileKind& kind) {
  return fmt::format("The views are {}.", listing(kind.public_views));
}

constexpr sqlite3_int64 most_mebibytes = 1'024;

/// Holds SQLite to that much more memory while any query runs. It has such a limit only for the
/// whole process, and nothing else stops a single row of huge blobs.
class HeapLimit {
public:
  HeapLimit() {
    const std::scoped_lock lock(shared().mutex);
    if (shared().queries++ == 0) {
      shared().soft = sqlite3_soft_heap_limit64(-1);
      shared().hard = sqlite3_hard_heap_limit64(sqlite3_memory_used() + (most_mebibytes << 20U));
    }
  }
  HeapLimit(const HeapLimit&) = delete;
  HeapLimit& operator=(const HeapLimit&) = delete;
  ~HeapLimit() {
    const std::scoped_lock lock(shared().mutex);
    if (--shared().queries == 0) {
      sqlite3_hard_heap_limit64(shared().hard);
      sqlite3_soft_heap_limit64(shared().soft);
    }
  }

private:
  /// How many queries run, and the limits from before the first.
  struct Shared {
    std::mutex mutex;
    int queries = 0;
    sqlite3_int64 soft = 0;
    sqlite3_int64 hard = 0;
  };

  static Shared& shared() {
    static Shared all;
    return all;
  }
};

Error out_of_memory() {
  return {ErrorKind::bad_request,
          fmt::format("the query needs more than {} MiB of memory", most_mebibytes),
          {.advice = "Look for a value or a recursion that grows without end."}};
}

SqlCell cell_at(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) {
    return {};
  }
  if (type == SQLITE_INTEGER) {
    return std::int64_t{sqlite3_column_int64(statement, column)};
  }
  if (type == SQLITE_FLOAT) {
    return sqlite3_column_double(statement, column);
  }
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
  if (data == nullptr && sqlite3_errcode(sqlite3_db_handle(statement)) == SQLITE_NOMEM) {
    throw out_of_memory();
  }
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement, column));
  std::string bytes = data == nullptr ? std::string() : std::string(data, size);
  return type == SQLITE_TEXT ? SqlCell(std::move(bytes)) : SqlCell(SqlBlob{std::move(bytes)});
}

}  // namespace

class SqlQuery::Statement {
public:
  Statement(const std::filesystem::path& path, std::string_view sql)
      : file_(path, Access::read, storage::kind_of(path)) {
    storage::Database& database = file_.database();
    database.guarded([&] { storage::require_own_views(database, file_.kind()); });
    if (sql.find('\0') != std::string_view::npos) {
      throw Error(ErrorKind::bad_request, "the query holds a NUL character");
    }
    const std::string text(sql);
    const char* rest = text.c_str();
    const Supervision supervision(*this);
    if (!prepare(rest, compiled_)) {
      throw failure();
    }
    if (!compiled_) {
      throw Error(ErrorKind::bad_request, "the query is empty",
                  {.advice = advice_on_views(file_.kind())});
    }
    // `PRAGMA journal_mode` counts as a write, though without an argument it only reports.
    if (sqlite3_stmt_readonly(compiled_.get()) == 0 && !is_pragma_) {
      throw Error(ErrorKind::bad_request, read_only);
    }
    if (Compiled second; !prepare(rest, second) || second) {
      throw Error(ErrorKind::bad_request, "the query holds more than one statement",
                  {.advice = "Run one at a time."});
    }
    for (int column = 0; column < sqlite3_column_count(compiled_.get()); ++column) {
      columns_.emplace_back(sqlite3_column_name(compiled_.get(), column));
    }
  }

  const std::vector<std::string>& columns() const { return columns_; }
  void stop() { stopped_ = true; }

  bool run(const std::function<void(const SqlRow&)>& read, std::function<bool()> should_stop) {
    should_stop_ = std::move(should_stop);
    const Supervision supervision(*this);
    SqlRow row(columns_.size());
    int result = SQLITE_INTERRUPT;
    while (!must_stop() && (result = sqlite3_step(compiled_.get())) == SQLITE_ROW) {
      int column = 0;
      for (SqlCell& cell : row) {
        cell = cell_at(compiled_.get(), column++);
      }
      read(row);
    }
    if (thrown_) {
      std::rethrow_exception(std::exchange(thrown_, nullptr));
    }
    if (result != SQLITE_DONE && result != SQLITE_ROW && result != SQLITE_INTERRUPT) {
      throw failure();
    }
    return result == SQLITE_DONE;
  }

private:
  using Compiled = storage::Query::Statement;

  /// While it lives, SQLite asks the statement what is allowed and whether to go on. When it ends,
  /// the statement lets go of the file.
  class Supervision {
  public:
    explicit Supervision(Statement& statement) : statement_(statement) {
      sqlite3_set_authorizer(statement.handle(), authorize, &statement);
      sqlite3_progress_handler(statement.handle(), polling_interval, poll, &statement);
    }
    Supervision(const Supervision&) = delete;
    Supervision& operator=(const Supervision&) = delete;
    ~Supervision() {
      sqlite3_reset(statement_.compiled_.get());
      sqlite3_set_authorizer(statement_.handle(), nullptr, nullptr);
      sqlite3_progress_handler(statement_.handle(), 0, nullptr, nullptr);
    }

  private:
    static int authorize(void* self, int action, const char* first, const char* second,
                         const char* /*database*/, const char* /*view*/) {
      auto& statement = *static_cast<Statement*>(self);
      statement.is_pragma_ = statement.is_pragma_ || action == SQLITE_PRAGMA;
      std::string objection = objection_to(action, first, second);
      if (objection.empty()) {
        return SQLITE_OK;
      }
      statement.objection_ = std::move(objection);
      return SQLITE_DENY;
    }

    static int poll(void* self) { return static_cast<Statement*>(self)->must_stop() ? 1 : 0; }

    Statement& statement_;
    HeapLimit heap_limit_;
  };

  sqlite3* handle() { return file_.database().handle(); }

  /// Takes one statement off the front of `sql`.
  bool prepare(const char*& sql, Compiled& compiled) {
    sqlite3_stmt* statement = nullptr;
    const int result = sqlite3_prepare_v2(handle(), sql, -1, &statement, &sql);
    compiled.reset(statement);
    return result == SQLITE_OK;
  }

  /// An exception must not pass through SQLite, so it waits in `thrown_`.
  bool must_stop() noexcept {
    try {
      return stopped_ || (should_stop_ && should_stop_());
    } catch (...) {
      thrown_ = std::current_exception();
      return true;
    }
  }

  Error failure() {
    const int code = sqlite3_errcode(handle());
    const std::string message = sqlite3_errmsg(handle());
    if (!objection_.empty()) {
      return {ErrorKind::bad_request, std::exchange(objection_, "")};
    }
    if (code == SQLITE_NOMEM) {
      return out_of_memory();
    }
    if (code == SQLITE_READONLY || message.starts_with("cannot modify")) {
      return {ErrorKind::bad_request, read_only};
    }
    if (code != SQLITE_ERROR && code != SQLITE_MISMATCH && code != SQLITE_TOOBIG) {
      return file_.database().error_for(SQLite::Exception(message, code));
    }
    return {ErrorKind::bad_request,
            "the query failed: " + message,
            {.advice = message.starts_with("no such table") ? advice_on_views(file_.kind()) : ""}};
  }

  storage::OpenFile file_;
  Compiled compiled_;
  std::vector<std::string> columns_;
  std::string objection_;
  bool is_pragma_ = false;
  std::atomic<bool> stopped_ = false;
  std::function<bool()> should_stop_;
  std::exception_ptr thrown_;
};

SqlQuery::SqlQuery(const std::filesystem::path& file, std::string_view sql)
    : statement_(std::make_unique<Statement>(file, sql)) {}

SqlQuery::~SqlQuery() = default;

const std::vector<std::string>& SqlQuery::columns() const {
  return statement_->columns();
}

bool SqlQuery::run(const std::function<void(const SqlRow&)>& read,
                   const std::function<bool()>& should_stop) {
  return statement_->run(read, should_stop);
}

void SqlQuery::stop() {
  statement_->stop();
}

}  // namespace elsewhen
