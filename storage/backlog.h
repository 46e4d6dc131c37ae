#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace elsewhen::storage {

/// Does writes in order on a thread of its own, so that the next turn is played while the last is
/// stored. After a write has thrown, the rest are dropped, and the next add() or finish() throws
/// it.
class Backlog {
public:
  Backlog() = default;
  Backlog(const Backlog&) = delete;
  Backlog& operator=(const Backlog&) = delete;
  /// Drops the writes that have not begun.
  ~Backlog();

  /// Waits while several are waiting already, so memory stays flat however slow the disk is.
  void add(std::function<void()> write);
  /// Waits for all of them. The caller may then use what they use.
  void finish();
  /// Drops the waiting writes and any failure, and waits for the one that has begun.
  void drop();

private:
  void work();
  void wait_for_fewer_than(std::size_t count, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  /// The first may be in progress.
  std::deque<std::function<void()>> writes_;
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace elsewhen::storage
