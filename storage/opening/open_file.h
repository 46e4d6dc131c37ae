#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "elsewhen/match_file.h"
#include "elsewhen/platform/log_anchor.h"
#include "elsewhen/platform/writer_lock.h"

#include "schema/file_kind.h"
#include "sqlite/database.h"

namespace elsewhen::storage {

/// A file of any of our kinds from opening to closing: its checks, its lock, its journal and
/// its transactions.
///
/// At rest the file has a rollback journal, since only then is it one file that opens from a
/// read-only folder. It goes over to a write-ahead log at the first write, and back when it closes.
class OpenFile {
public:
  struct New {
    bool replace = false;
  };

  /// While it lives, all reads see the same commit.
  class Snapshot {
  public:
    explicit Snapshot(OpenFile& file);
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    ~Snapshot();

  private:
    OpenFile& file_;
  };

  /// A file of an older format is migrated: in place for a writer, in a private copy for a reader.
  /// Here and below, the kind must outlive this.
  OpenFile(const std::filesystem::path& path, Access access, const FileKind& kind);
  /// Writes go to a draft beside `path`, which takes its place at the first commit.
  OpenFile(const std::filesystem::path& path, New how, const FileKind& kind);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  const FileKind& kind() const { return *kind_; }
  Database& database() { return database_; }

  bool is_reading() const { return snapshots_ > 0; }
  bool is_writing() const { return writing_; }
  /// Whether SQLite has rolled the writes back by itself, as it may when a disk fails.
  bool lost_writes();

  /// Where another connection finds just what this one sees, if anywhere.
  std::optional<std::filesystem::path> path_if_up_to_date();

  /// Does nothing if it is writing already.
  void begin_writing();
  void commit();
  void roll_back() noexcept;

private:
  /// Changes whenever anyone writes the file.
  struct Stamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;
    std::uintmax_t log_size = 0;

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  Stamp stamp() const;
  std::filesystem::path draft_path() const;
  bool has_moved();
  void require_in_place();
  void prepare_for_transaction();
  void connect(bool uses_wal);
  void anchor_log();
  void limit_log();
  void bring_up_to_date();
  void start_draft();
  void remove_draft();
  void publish_draft();
  void close() noexcept;

  const FileKind* kind_;
  std::filesystem::path path_;  ///< Absolute, with links followed.
  std::optional<platform::WriterLock> lock_;
  Database database_;
  std::optional<platform::LogAnchor> anchor_;
  Stamp stamp_at_opening_;
  /// When the writer last waited in vain to empty the log. It waits again at twice that.
  std::uintmax_t log_size_at_last_wait_ = 0;
  std::optional<New> draft_;
  int snapshots_ = 0;
  bool writing_ = false;
  bool owns_log_ = false;
  /// Whether the draft is as it was made. It is not rolled back, as that can fail half way.
  bool is_draft_sound_ = false;
  bool is_copy_ = false;  ///< Whether it reads a migrated copy.
};

/// Runs `work` on one commit.
template <typename Work>
auto reading(OpenFile& file, const Work& work) {
  return file.database().guarded([&] {
    const OpenFile::Snapshot snapshot(file);
    return work(file.database());
  });
}

/// Runs `work` in the open transaction, all of which is dropped if it throws.
template <typename Work>
void writing(OpenFile& file, const Work& work) {
  try {
    file.database().guarded([&] {
      file.begin_writing();
      work(file.database());
    });
  } catch (...) {
    file.roll_back();
    throw;
  }
}

}  // namespace elsewhen::storage
