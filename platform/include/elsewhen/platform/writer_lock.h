#pragma once

#include <filesystem>
#include <string>

namespace elsewhen::platform {

/// The right to write one match file. SQLite's own lock ends with each commit, and a writer must
/// know that the tips it has read stay where they are.
///
/// It is a lock on `FILE-lock`, which the system releases when the process dies.
class WriterLock {
public:
  /// Throws a `storage` Error, which names the file as `label`, if it cannot be had at once.
  WriterLock(const std::filesystem::path& file, const std::string& label);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

private:
  bool is_current() const;

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace elsewhen::platform
