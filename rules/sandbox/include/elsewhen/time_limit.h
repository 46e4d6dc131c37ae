#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "elsewhen/budgets.h"

namespace elsewhen {

/// The last resort against a loop over work that no count sees. It goes by the processor time of
/// the one thread that uses it, so neither waiting for others nor a busy machine uses it up.
class TimeLimit {
public:
  /// Costs next to nothing: the time runs from about the first is_due().
  void restart() { next_look_ = {}; }

  /// Whether it is worth asking is_passed(), which it is twenty times a second. It is quick.
  bool is_due();

  /// Whether the time is up. It is the budget's seconds, and as many again for each 125 million
  /// counted instructions and for each million of `size`. This takes a system call.
  bool is_passed(const Budgets& budgets, std::int64_t instructions, std::size_t size);

private:
  std::chrono::nanoseconds next_look_{};
  std::optional<std::chrono::nanoseconds> used_before_;
};

}  // namespace elsewhen
