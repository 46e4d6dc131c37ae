#pragma once

#include <cstddef>
#include <cstdint>

namespace elsewhen {

/// What stops a runaway game. All but the last are counts, so a game that stays within them on one
/// machine does so on every machine.
struct Budgets {
  /// Lua instructions in one card, with all that it calls. Native work counts by its size.
  std::int64_t instructions = 250'000'000;
  /// Bytes that one interpreter may hold. The world may hold as many in long lists and texts, and
  /// one turn may write as many.
  std::size_t memory = std::size_t{1} << 30U;
  /// How long a chain of effects that set each other off may be.
  std::size_t depth = 1'000;
  /// Rule firings, and changes, in one step. A large set-up may make twenty times as many changes.
  std::size_t step_size = 2'000'000;
  /// Stats in the world, and changes in one turn.
  std::size_t world_size = 40'000'000;
  /// Processor time in one card or step, against work that no count sees. Counted work and a large
  /// world add to it.
  std::int64_t seconds = 3;

  friend bool operator==(const Budgets&, const Budgets&) = default;
};

}  // namespace elsewhen
