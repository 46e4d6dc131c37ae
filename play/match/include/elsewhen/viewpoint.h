#pragma once

#include <vector>

#include "elsewhen/match.h"

/// A match as one viewer sees it, through their facades. `docs/secrets.md` says what that shows.

namespace elsewhen {

/// The card of the effect that holds what changed for a reason that the viewer cannot see.
inline constexpr Text unseen_card{"unseen"};

/// The viewer who sees only what is public. No entity has that name.
inline constexpr EntityId spectator{""};

/// What the viewer saw at a moment. Inside a step it is what they saw before that step. The world
/// is empty if the viewer did not exist then.
World world_as(Match& match, const Moment& at, const EntityId& viewer);

struct SeenTurn {
  /// Its changes lead from the viewer's world at the end of the last turn to that at the end of
  /// this one. Its ticks and hashes are its own.
  TurnRecord record;
  /// For each of its effects, the true tick at the end of that effect's step. They are for finding
  /// the way: shown to the viewer, they would count what is hidden.
  std::vector<Tick> true_ticks;
};

/// The turn of `up_to`, as far as that moment.
SeenTurn turn_as(Match& match, const Moment& up_to, const EntityId& viewer);

}  // namespace elsewhen
