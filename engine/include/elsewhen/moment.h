#pragma once

#include <compare>
#include <cstdint>

namespace elsewhen {

/// A whole number that does not mix with numbers of another meaning.
template <typename Meaning>
struct Ordinal {
  std::int64_t number = 0;

  constexpr Ordinal() = default;
  constexpr explicit Ordinal(std::int64_t value) : number(value) {}

  constexpr Ordinal next() const { return Ordinal(number + 1); }
  constexpr Ordinal previous() const { return Ordinal(number - 1); }

  friend constexpr std::strong_ordering operator<=>(Ordinal, Ordinal) = default;
};

/// Turn 0 is the set-up.
using Turn = Ordinal<struct TurnMeaning>;
/// Counts a turn's changes from 1. Tick 0 is before the first.
using Tick = Ordinal<struct TickMeaning>;
/// Counts a file's branches from 1, in the order they were made: a parent before its children.
using BranchId = Ordinal<struct BranchMeaning>;

/// A point along one line of play: just after a turn's tick.
struct Time {
  Turn turn;
  Tick tick;

  friend constexpr std::strong_ordering operator<=>(const Time&, const Time&) = default;
};

/// A time as one branch sees it. Before its fork, a branch sees what its ancestors recorded.
struct Moment {
  BranchId branch;
  Turn turn;
  Tick tick;

  constexpr Time time() const { return {turn, tick}; }

  friend constexpr bool operator==(const Moment&, const Moment&) = default;
};

}  // namespace elsewhen
