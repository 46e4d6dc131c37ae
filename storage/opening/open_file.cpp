#include "open_file.h"

#include <string>
#include <system_error>

#include <fmt/core.h>
#include <sqlite3.h>

#include "elsewhen/platform/files.h"

#include "file_refusals.h"
#include "sqlite/file_header.h"
#include "sqlite/file_paths.h"

namespace elsewhen::storage {
namespace {

namespace fs = std::filesystem;

constexpr const char* settings = R"(
  PRAGMA synchronous = FULL;
  PRAGMA cell_size_check = ON;
  PRAGMA secure_delete = OFF;
  PRAGMA cache_size = -16384;
  PRAGMA wal_autocheckpoint = 4096;
  PRAGMA journal_size_limit = 67108864)";

/// Beyond this, a writer waits a little for queries to end, so that it can empty the log.
constexpr std::uintmax_t usual_log_limit = std::uintmax_t{64} << 20U;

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

void remove_journals(const fs::path& path) {
  std::error_code ignored;
  for (const char* suffix : {"-wal", "-shm", "-journal"}) {
    fs::remove(beside(path, suffix), ignored);
  }
}

/// Copies the log into the file and cuts it to nothing, if the queries under way end soon.
bool empty_log(Database& database) noexcept {
  constexpr int most_attempts = 40;
  constexpr int milliseconds_between = 5;
  // SQLite's own waiting never sees the gap between one query of a reader and its next.
  sqlite3_busy_timeout(database.handle(), 0);
  int status = SQLITE_BUSY;
  for (int attempt = 0; attempt < most_attempts && status == SQLITE_BUSY; ++attempt) {
    sqlite3_sleep(attempt == 0 ? 0 : milliseconds_between);
    status = sqlite3_wal_checkpoint_v2(database.handle(), "main", SQLITE_CHECKPOINT_TRUNCATE,
                                       nullptr, nullptr);
  }
  sqlite3_busy_timeout(database.handle(), Database::busy_milliseconds);
  return status == SQLITE_OK;
}

}  // namespace

OpenFile::Snapshot::Snapshot(OpenFile& file) : file_(file) {
  if (!file_.writing_ && !file_.is_reading()) {
    file_.prepare_for_transaction();
    file_.database_.run("BEGIN");
  }
  ++file_.snapshots_;
}

OpenFile::Snapshot::~Snapshot() {
  if (--file_.snapshots_ == 0 && !file_.writing_) {
    file_.roll_back();
  }
}

OpenFile::OpenFile(const fs::path& path, Access access, const FileKind& kind)
    : kind_(&kind), path_(resolved(path, ErrorKind::bad_input)), database_(path.string()) {
  const std::string& label = database_.label();
  try {
    const FileHeader header = checked_header(path_, kind, label);
    require_known(header.format, kind, label);
    if (access == Access::write) {
      lock_.emplace(path_, label);
    }
    stamp_at_opening_ = stamp();
    connect(header.uses_wal);
    // The log may hold a later header than the file does.
    const std::int64_t format = database_.number("PRAGMA user_version").value_or(0);
    require_known(format, kind, label);
    if (format < kind.format()) {
      bring_up_to_date();
    }
    require_tables(database_, kind);
    if (access == Access::read) {
      database_.run("PRAGMA query_only = ON");
    }
    // A log that a crash left is this writer's to end, so that the file is one again.
    owns_log_ = owns_log_ || anchor_.has_value();
  } catch (const SQLite::Exception& failure) {
    const Error error = database_.error_for(failure);
    close();
    if (error.kind() == ErrorKind::storage && failure.getErrorCode() != SQLITE_CANTOPEN) {
      throw Error(error);
    }
    throw Error(
        ErrorKind::bad_input, fmt::format("the file cannot be read ({})", failure.what()),
        {.where = label,
         .advice = error.kind() == ErrorKind::damaged ? std::string(kind.remedy) : error.advice()});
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

void OpenFile::prepare_for_transaction() {
  if (draft_ && !is_draft_sound_) {
    start_draft();
  } else if (database_.handle() == nullptr) {
    connect(true);  // The disk failed just after the draft had been put in place.
  }
  require_in_place();
}

void OpenFile::connect(bool uses_wal) {
  std::error_code ignored;
  const bool log_impossible = uses_wal && !fs::exists(beside(path_, "-wal"), ignored) &&
                              !platform::may_write(path_.parent_path());
  if (log_impossible) {
    database_.open(immutable_uri(path_), SQLite::OPEN_READONLY | SQLite::OPEN_URI);
  } else {
    // A reader too, since a read-only connection cannot remove the log files that it makes.
    // SQLite falls back to reading by itself where the file is protected.
    database_.open(path_.string(), SQLite::OPEN_READWRITE);
  }
  try {
    database_.connection().exec(settings);
    anchor_log();
  } catch (...) {
    database_.close();
    throw;
  }
}

void OpenFile::anchor_log() {
  if (!lock_ || anchor_) {
    return;
  }
  if (Query mode = database_.query("PRAGMA journal_mode"); mode.next() && mode.view(0) == "wal") {
    anchor_.emplace(path_);
  }
}

void OpenFile::bring_up_to_date() {
  if (lock_) {
    begin_writing();
    migrate(database_, *kind_);
    commit();
    return;
  }
  const bool is_immutable =
      sqlite3_uri_boolean(sqlite3_db_filename(database_.handle(), "main"), "immutable", 0) != 0;
  SQLite::Database original(is_immutable ? immutable_uri(path_) : path_.string(),
                            SQLite::OPEN_READONLY | SQLite::OPEN_URI, Database::busy_milliseconds);
  close();
  database_.open("", SQLite::OPEN_READWRITE);  // A temporary file.
  is_copy_ = true;
  database_.copy_from(original);
  migrate(database_, *kind_);
}

void OpenFile::start_draft() {
  remove_draft();
  database_.open(draft_path().string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  // Nobody will open a draft after a crash, so it needs no journal on disk.
  database_.connection().exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
  create_schema(database_, *kind_);
  database_.connection().exec(settings);
  is_draft_sound_ = true;
}

void OpenFile::remove_draft() {
  database_.close();
  std::error_code ignored;
  fs::remove(draft_path(), ignored);
  remove_journals(draft_path());
}

void OpenFile::publish_draft() {
  require_vacant(path_, draft_.has_value() && draft_->replace, database_.label());
  // Before anyone can read it, since the change must wait for readers.
  database_.connection().exec("PRAGMA journal_mode = WAL");
  database_.close();
  remove_journals(path_);
  std::error_code failure;
  fs::rename(draft_path(), path_, failure);
  if (failure) {
    throw Error(ErrorKind::storage,
                fmt::format("the file cannot be put in place ({})", failure.message()),
                {.where = database_.label()});
  }
  platform::sync_folder(path_.parent_path());
  draft_.reset();
  owns_log_ = true;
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
  prepare_for_transaction();
  if (!draft_ && !owns_log_) {
    // Not run(), which stops at the row that it gives: the change is made, or fails, after that.
    database_.connection().exec("PRAGMA journal_mode = WAL");
    owns_log_ = true;
  }
  database_.run("BEGIN IMMEDIATE");
  writing_ = true;
  if (draft_) {
    is_draft_sound_ = false;
  } else {
    anchor_log();
  }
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
  } else {
    limit_log();
  }
}

/// SQLite starts the log again only at a commit that finds no query under way, and a reader who
/// asks without pause leaves none such.
void OpenFile::limit_log() {
  const std::uintmax_t size = size_of(beside(path_, "-wal"));
  if (size <= usual_log_limit) {
    log_size_at_last_wait_ = 0;
  } else if (size >= 2 * log_size_at_last_wait_) {
    log_size_at_last_wait_ = empty_log(database_) ? 0 : size;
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
  anchor_.reset();
  if (draft_) {
    remove_draft();
    return;
  }
  sqlite3* handle = database_.handle();
  if (handle == nullptr) {
    return;
  }
  // Only the last connection can end the log. That may be a reader who outlived the writer, but
  // not while another writer is about to use the log that it has just asked for.
  std::error_code ignored;
  const bool is_left_to_writer = !lock_ && fs::exists(beside(path_, "-lock"), ignored);
  if ((owns_log_ || stamp() != stamp_at_opening_) && !has_moved() && !is_left_to_writer) {
    if (owns_log_) {
      empty_log(database_);
    }
    sqlite3_busy_timeout(handle, 0);
    sqlite3_exec(handle, "PRAGMA query_only = OFF; PRAGMA journal_mode = DELETE", nullptr, nullptr,
                 nullptr);
  } else if (stamp_at_opening_.log_size > 0) {
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  }
  database_.close();
  platform::LogAnchor::close_spent_descriptors();
}

}  // namespace elsewhen::storage
