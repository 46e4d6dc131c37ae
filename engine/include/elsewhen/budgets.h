#pragma once

#include <cstddef>
#include <cstdint>

namespace elsewhen {

/// What stops a runaway game. All are counts and none is a time, so a game that stays within them
/// on one machine does so on every machine.
struct Budgets {
  /// Lua instructions in one card, with all that it calls. Native work counts by its size.
  std::int64_t instructions = 250'000'000;
  /// Bytes that one interpreter may hold.
  std::size_t memory = std::size_t{1} << 30U;
  /// How long a chain of effects that set each other off may be.
  std::size_t depth = 1'000;
  /// Rule firings, and changes, in one step. The set-up may make twenty times as many changes.
  std::size_t step_size = 2'000'000;
};

}  // namespace elsewhen
