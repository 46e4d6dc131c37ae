#include "open_file.h"

#include <string>
#include <system_error>

#include <SQLiteCpp/Backup.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include "file_header.h"
#include "file_refusals.h"

namespace elsewhen::storage {
namespace {

namespace fs = std::filesystem;

constexpr const char* settings = R"(
  PRAGMA synchronous = NORMAL;
  PRAGMA secure_delete = OFF;
  PRAGMA cache_size = -16384;
  PRAGMA wal_autocheckpoint = 4096;
  PRAGMA journal_size_limit = 67108864)";

/// How long a closing writer waits for queries to end, so that it can empty the log.
constexpr int closing_milliseconds = 200;

/// An absolute path is never taken for a URI, and all names of a file lead to one lock.
fs::path resolved(const fs::path& path, ErrorKind kind) {
  std::error_code failure;
  fs::path location = fs::absolute(path, failure);
  if (!failure) {
    location = fs::weakly_canonical(location, failure);
  }
  if (failure) {
    throw Error(kind, fmt::format("the path cannot be used ({})", failure.message()),
                {.where = path.string()});
  }
  return location;
}

std::string immutable_uri(const fs::path& path) {
  std::string uri = "file:";
  for (const char byte : path.string()) {
    uri += byte == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(byte));
  }
  return uri + "?immutable=1";
}

void remove_journals(const fs::path& path) {
  std::error_code ignored;
  for (const char* suffix : {"-wal", "-shm", "-journal"}) {
    fs::remove(beside(path, suffix), ignored);
  }
}

}  // namespace

OpenFile::Snapshot::Snapshot(OpenFile& file) : file_(file) {
  if (!file_.writing_ && !file_.is_reading()) {
    file_.require_in_place();
    file_.database_.run("BEGIN");
  }
  ++file_.snapshots_;
}

OpenFile::Snapshot::~Snapshot() {
  if (--file_.snapshots_ == 0 && !file_.writing_) {
    file_.roll_back();
  }
}

OpenFile::OpenFile(const fs::path& path, Access access, Migrations steps, const FileKind& kind)
    : kind_(&kind), path_(resolved(path, ErrorKind::bad_input)), database_(path.string()) {
  const std::string& label = database_.label();
  try {
    const FileHeader header = checked_header(path_, kind, label);
    require_known(header.format, steps, kind, label);
    if (access == Access::write) {
      lock_.emplace(path_, label);
    }
    stamp_at_opening_ = stamp();
    connect(header.uses_wal);
    // The log may hold a later header than the file does.
    const std::int64_t format = database_.number("PRAGMA user_version").value_or(0);
    require_known(format, steps, kind, label);
    if (format < format_after(steps)) {
      migrate_with(steps);
    }
    require_tables(database_, kind);
    if (access == Access::read) {
      database_.run("PRAGMA query_only = ON");
    }
  } catch (const SQLite::Exception& failure) {
    close();
    if (failure.getErrorCode() == SQLITE_BUSY) {
      throw database_.error_for(failure);
    }
    throw Error(ErrorKind::bad_input, fmt::format("the file cannot be read ({})", failure.what()),
                {.where = label});
  } catch (...) {
    close();
    throw;
  }
}

OpenFile::OpenFile(const fs::path& path, New how, const FileKind& kind)
    : kind_(&kind),
      path_(resolved(path, ErrorKind::bad_request)),
      database_(path.string()),
      draft_(how) {
  require_vacant(path_, how.replace, database_.label());
  lock_.emplace(path_, database_.label());
  require_no_other_program(path_, database_);
  try {
    database_.guarded([this] { start_draft(); });
  } catch (...) {
    close();
    throw;
  }
}

OpenFile::~OpenFile() {
  close();
}

OpenFile::Stamp OpenFile::stamp() const {
  std::error_code ignored;
  return {.written = fs::last_write_time(path_, ignored),
          .size = size_of(path_),
          .log_size = size_of(beside(path_, "-wal"))};
}

fs::path OpenFile::draft_path() const {
  return beside(path_, "-unfinished");
}

bool OpenFile::has_moved() {
  int moved = 0;
  if (database_.handle() != nullptr) {
    sqlite3_file_control(database_.handle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  }
  return moved != 0;
}

/// SQLite finds the log by name, and would take the log of a new file for that of the old one.
void OpenFile::require_in_place() {
  if (has_moved()) {
    throw Error(ErrorKind::storage, "the file was moved, removed or replaced while it was open",
                {.where = database_.label(), .advice = "Open it again."});
  }
}

void OpenFile::connect(bool uses_wal) {
  std::error_code ignored;
  const bool log_impossible = uses_wal && !fs::exists(beside(path_, "-wal"), ignored) &&
                              ::access(path_.parent_path().c_str(), W_OK) != 0;
  if (log_impossible) {
    database_.open(immutable_uri(path_), SQLite::OPEN_READONLY | SQLite::OPEN_URI);
  } else {
    // A reader too, since a read-only connection cannot remove the log files that it makes.
    // SQLite falls back to reading by itself where the file is protected.
    database_.open(path_.string(), SQLite::OPEN_READWRITE);
  }
  database_.connection().exec(settings);
}

void OpenFile::migrate_with(Migrations steps) {
  if (lock_) {
    begin_writing();
    migrate(database_, steps);
    commit();
    return;
  }
  SQLite::Database original(path_.string(), SQLite::OPEN_READONLY);
  close();
  database_.open("", SQLite::OPEN_READWRITE);  // A temporary file.
  is_copy_ = true;
  SQLite::Backup(database_.connection(), original).executeStep();
  migrate(database_, steps);
}

void OpenFile::start_draft() {
  remove_draft();
  database_.open(draft_path().string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  // Nobody will open a draft after a crash, so it needs no journal on disk.
  database_.connection().exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
  kind_->create_schema(database_);
  database_.connection().exec(settings);
}

void OpenFile::remove_draft() {
  database_.close();
  std::error_code ignored;
  fs::remove(draft_path(), ignored);
  remove_journals(draft_path());
}

void OpenFile::publish_draft() {
  try {
    require_vacant(path_, draft_.has_value() && draft_->replace, database_.label());
    // Before anyone can read it, since the change must wait for readers.
    database_.run("PRAGMA journal_mode = WAL");
    database_.close();
    remove_journals(path_);
    std::error_code failure;
    fs::rename(draft_path(), path_, failure);
    if (failure) {
      throw Error(ErrorKind::storage,
                  fmt::format("the file cannot be put in place ({})", failure.message()),
                  {.where = database_.label()});
    }
  } catch (...) {
    start_draft();
    throw;
  }
  draft_.reset();
  has_written_ = true;
  connect(true);
}

bool OpenFile::lost_writes() {
  return writing_ && sqlite3_get_autocommit(database_.handle()) != 0;
}

std::optional<fs::path> OpenFile::path_if_up_to_date() {
  return writing_ || draft_ || is_copy_ || has_moved() ? std::nullopt : std::optional(path_);
}

void OpenFile::begin_writing() {
  if (!lock_) {
    throw Error(ErrorKind::bad_request, "the file is open for reading only",
                {.where = database_.label()});
  }
  if (writing_) {
    return;
  }
  require_in_place();
  if (!draft_ && !has_written_) {
    database_.run("PRAGMA journal_mode = WAL");
    has_written_ = true;
  }
  database_.run("BEGIN IMMEDIATE");
  writing_ = true;
}

void OpenFile::commit() {
  if (!writing_) {
    return;
  }
  require_in_place();
  database_.run("COMMIT");
  writing_ = false;
  if (draft_) {
    publish_draft();
  }
}

void OpenFile::roll_back() noexcept {
  writing_ = false;
  sqlite3* handle = database_.handle();
  if (handle != nullptr && sqlite3_get_autocommit(handle) == 0) {
    sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

void OpenFile::close() noexcept {
  roll_back();
  if (draft_) {
    remove_draft();
    return;
  }
  sqlite3* handle = database_.handle();
  if (handle == nullptr) {
    return;
  }
  const auto attempt = [handle](const char* sql) {
    sqlite3_exec(handle, sql, nullptr, nullptr, nullptr);
  };
  // Only the last connection can end the log. That may be a reader who outlived the writer.
  if ((has_written_ || stamp() != stamp_at_opening_) && !has_moved()) {
    sqlite3_busy_timeout(handle, has_written_ ? closing_milliseconds : 0);
    if (has_written_) {
      attempt("PRAGMA wal_checkpoint(TRUNCATE)");
    }
    attempt("PRAGMA query_only = OFF; PRAGMA journal_mode = DELETE");
  } else if (stamp_at_opening_.log_size > 0) {
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  }
  database_.close();
}

}  // namespace elsewhen::storage
