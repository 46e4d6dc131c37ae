#include "checkpointer.h"

#include <chrono>
#include <exception>
#include <string>

namespace elsewhen::storage {
namespace {

/// A failure is no loss, as the pages stay in the log.
void copy_log(sqlite3* connection) {
  sqlite3_wal_checkpoint_v2(connection, "main", SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
}

void copy_log_of(const std::string& path) {
  Database database(path);
  database.open(path, SQLite::OPEN_READWRITE);
  sqlite3_db_config(database.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  database.run("PRAGMA synchronous = NORMAL");  // This also finds the log.
  copy_log(database.handle());
}

}  // namespace

void Checkpointer::attend(Database& database) {
  const auto hook = [](void* self, sqlite3* writer, const char* /*name*/, int pages) {
    try {
      static_cast<Checkpointer*>(self)->after_commit(writer, pages);
    } catch (const std::exception&) {
      copy_log(writer);  // There is no thread to be had.
    }
    return SQLITE_OK;
  };
  sqlite3_wal_hook(database.handle(), hook, this);
}

void Checkpointer::after_commit(sqlite3* writer, int pages) {
  if (pages <= handed_over_) {
    handed_over_ = 0;
  }
  const bool is_busy =
      copying_.valid() && copying_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
  if (pages >= limits_.longest_log) {
    finish();
    copy_log(writer);
  } else if (pages - handed_over_ >= limits_.worth_copying && !is_busy) {
    copying_ = std::async(std::launch::async, copy_log_of,
                          std::string(sqlite3_db_filename(writer, "main")));
    handed_over_ = pages;
  }
}

void Checkpointer::finish() noexcept {
  copying_ = {};
}

}  // namespace elsewhen::storage
