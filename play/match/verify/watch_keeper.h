#pragma once

#include <chrono>

#include "elsewhen/match.h"

namespace elsewhen {

/// Serves a Watch for work that has no commits to pace its reports. The watch must outlive it.
class WatchKeeper {
public:
  explicit WatchKeeper(const Watch& watch) : watch_(&watch) {}

  /// Reports the moment if a second has passed since it last did, and returns whether to stop.
  bool stops_at(const Moment& reached) {
    if (const auto now = std::chrono::steady_clock::now();
        watch_->progress && now - last_told_ >= std::chrono::seconds(1)) {
      last_told_ = now;
      watch_->progress(reached);
    }
    return watch_->should_stop && watch_->should_stop();
  }

private:
  const Watch* watch_;
  std::chrono::steady_clock::time_point last_told_ = std::chrono::steady_clock::now();
};

}  // namespace elsewhen
