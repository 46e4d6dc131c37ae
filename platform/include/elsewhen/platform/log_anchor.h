#pragma once

#include <filesystem>
#include <vector>

namespace elsewhen::platform {

/// Tells other processes that a file's write-ahead log is in use, whatever this one does.
///
/// SQLite says so by POSIX locks, and a process loses those when it closes any descriptor of the
/// file, as a file dialog does that looks into it. The next program to close the file would then
/// take itself for the last, and remove the log from under the writer. So this holds the same locks
/// again, of a kind that only their own descriptor can give up. Where the system has none of that
/// kind, it does nothing.
class LogAnchor {
public:
  /// A connection of this process must have the log open. It cannot end the log until this goes.
  explicit LogAnchor(const std::filesystem::path& file);
  LogAnchor(const LogAnchor&) = delete;
  LogAnchor& operator=(const LogAnchor&) = delete;
  ~LogAnchor();

  /// Closing an anchor's descriptors would cost other connections their locks, so it is put off
  /// until a call of this finds that their files have none.
  static void close_spent_descriptors() noexcept;

private:
  std::vector<int> descriptors_;
};

}  // namespace elsewhen::platform
