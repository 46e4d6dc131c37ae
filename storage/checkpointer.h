#pragma once

#include <future>

#include "database.h"

namespace elsewhen::storage {

/// Copies a writer's log into its file, in place of SQLite's own checkpoints. It does so on another
/// thread and connection while the writer goes on, as they would take a fifth of a busy run's time.
///
/// SQLite starts a log afresh only if all of it has been copied when a transaction begins. So once
/// the log is long, the writer copies its last commit itself.
class Checkpointer {
public:
  /// In pages.
  struct Limits {
    int worth_copying = 4096;
    int longest_log = 49'152;
  };

  Checkpointer() = default;
  explicit Checkpointer(Limits limits) : limits_(limits) {}
  Checkpointer(const Checkpointer&) = delete;
  Checkpointer& operator=(const Checkpointer&) = delete;
  ~Checkpointer() = default;

  /// Follows the commits of a connection, which it must outlive.
  void attend(Database& database);
  /// Waits until the other connection has closed.
  void finish() noexcept;

private:
  void after_commit(sqlite3* writer, int pages);

  Limits limits_;
  int handed_over_ = 0;  ///< How long the log was when it was last copied.
  std::future<void> copying_;
};

}  // namespace elsewhen::storage
