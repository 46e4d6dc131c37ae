#pragma once

#include <chrono>
#include <functional>
#include <optional>

namespace elsewhen {

/// When a bot must stop thinking. Any number of threads may ask.
class Deadline {
public:
  /// Without `seconds` it never comes.
  Deadline(std::optional<double> seconds, std::function<bool()> should_stop);

  /// Throws ErrorKind::stopped if the host says to stop. Short cards never ask it themselves.
  bool has_passed() const;

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<double> seconds_;
  std::function<bool()> should_stop_;
};

}  // namespace elsewhen
