#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <string>

#include "elsewhen/bot_bench.h"

namespace elsewhen::net {

/// One bot's thought at a time, off the thread that answers the network.
class BotThread {
public:
  /// `done` is called on the other thread, once is_ready().
  BotThread(const std::filesystem::path& file, Seating seating, std::function<void()> done);
  BotThread(const BotThread&) = delete;
  BotThread& operator=(const BotThread&) = delete;
  ~BotThread();

  /// Whether a thought has been started and not taken.
  bool is_busy() const { return thought_.valid(); }
  bool is_ready() const { return is_ready_; }

  void start(const Moment& at, const EntityId& player, BotBench::Bot bot);
  /// Makes the thought end soon, with no move.
  void interrupt() { is_interrupted_ = true; }
  /// Waits for the move, and throws what the bot threw. None if it was interrupted.
  std::optional<std::string> take();

private:
  std::atomic<bool> is_interrupted_ = false;
  std::atomic<bool> is_ready_ = false;
  std::function<void()> done_;
  BotBench bench_;
  std::future<std::optional<std::string>> thought_;
};

}  // namespace elsewhen::net
