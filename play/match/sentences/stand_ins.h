#pragma once

#include <span>
#include <unordered_set>
#include <vector>

#include "elsewhen/secrets.h"

#include "effect_view.h"

namespace elsewhen {

/// The entities that those changes make or destroy.
std::unordered_set<EntityId> comers_and_goers(std::span<const Change> changes);

/// To a viewer, a card that is drawn is a stand-in that vanishes from one pile, and something else
/// that appears in another. This gives the effect's changes with each such pair as one change of
/// `location`, or of `masked` where a card is turned over as it lies.
std::vector<Change> with_cards_followed(const EffectView& view);

/// Leaves out the things that only come or only go, if others make a whole move. If none does, and
/// some come while some go, a sentence could not say which it meant: then all of those are left
/// out.
std::vector<Change> without_strays(std::vector<Change> changes);

/// Whether it is such a change of `masked`, which no effect of the record holds.
inline bool is_turning_over(const Change& change) {
  return change.key == masked_key && change.effect == 0;
}

}  // namespace elsewhen
