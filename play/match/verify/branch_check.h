#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "elsewhen/match.h"

namespace elsewhen {

/// What has been read and compared so far.
struct Checked {
  RecordTally tally;
  std::size_t branches = 0;
  std::size_t unplayed_branches = 0;  ///< See Verification.
};

/// Told of each turn that was found sound, with the world after it. Says whether to go on.
using AfterTurn = std::function<bool(const TurnRecord& turn, const World& world)>;

/// Plays a branch again from the turn `first`, which starts from the stored world, and returns the
/// first thing that differs from its records.
std::optional<Flaw> check_branch(Match& match, const Branch& branch, Turn first, Checked& checked,
                                 const AfterTurn& after_turn);

}  // namespace elsewhen
