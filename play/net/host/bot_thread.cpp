#include "bot_thread.h"

#include <utility>

#include "elsewhen/error.h"

namespace elsewhen::net {
namespace {

Seating stopped_by(const std::atomic<bool>& flag, Seating seating) {
  seating.host.should_stop = [&flag] { return flag.load(); };
  return seating;
}

}  // namespace

BotThread::BotThread(const std::filesystem::path& file, Seating seating, std::function<void()> done)
    : done_(std::move(done)), bench_(file, stopped_by(is_interrupted_, std::move(seating))) {}

BotThread::~BotThread() {
  interrupt();
}

void BotThread::start(const Moment& at, const EntityId& player, BotBench::Bot bot) {
  is_interrupted_ = false;
  thought_ = std::async(std::launch::async, [this, at, player, bot = std::move(bot)] {
    const auto finish = [this] {
      is_ready_ = true;
      done_();
    };
    try {
      std::optional<std::string> move = bench_.choose(at, player, bot);
      finish();
      return move;
    } catch (...) {
      finish();
      throw;
    }
  });
}

std::optional<std::string> BotThread::take() {
  thought_.wait();
  is_ready_ = false;
  try {
    std::optional<std::string> move = thought_.get();
    return is_interrupted_ ? std::nullopt : std::move(move);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::stopped) {
      throw;
    }
    return std::nullopt;
  }
}

}  // namespace elsewhen::net
