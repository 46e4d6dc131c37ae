#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "elsewhen/match_file.h"

/// Records made by hand.

namespace elsewhen::test {

using Stats = std::map<std::pair<std::string, std::string>, Value>;

inline constexpr BranchId main_branch{1};

/// Builds a turn, one effect for each change.
class TurnBuilder {
public:
  explicit TurnBuilder(std::int64_t turn) : record_{.turn = Turn(turn)} {}

  TurnBuilder& set(const Text& entity, const Key& key, const Value& old_value,
                   const Value& new_value);
  /// Ends the turn's only move.
  TurnRecord end(MoveKind kind = MoveKind::world);

private:
  TurnRecord record_;
};

/// Adds a root with the things w1, w2 and so on, each with the stats kind and energy.
BranchId add_walkers(History& history, const std::string& name, int walkers);
/// Turn n, in which each walker's energy goes from n - 1 to n.
TurnRecord walk(std::int64_t turn, int walkers);
/// A closed file whose `main` has walked so many turns.
void write_walkers(const std::filesystem::path& file, int walkers, std::int64_t turns);

ForkPoint end_of(const History& history, BranchId branch, std::int64_t turn);
Stats stats_at(const History& history, const Moment& moment);
/// Whether every branch's own turns can be read, and add up to the expected tally.
bool adds_up(const History& history);

}  // namespace elsewhen::test
