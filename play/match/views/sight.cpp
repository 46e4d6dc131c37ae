#include "sight.h"

#include "elsewhen/difference.h"
#include "elsewhen/referee.h"
#include "elsewhen/viewpoint.h"

#include "public_view.h"

namespace elsewhen {

Sight::Sight(RuleShelf& shelf, World& truth, Turn turn, const EntityId& viewer) {
  // Where the game hides nothing, the world itself sees all but the engine's own secrets.
  const EntityId& onlooker = viewer == spectator ? world_entity : viewer;
  if (!truth.exists(onlooker)) {
    has_facades_ = true;
    truth.for_each([this](const EntityId& entity, const Stat& stat) {
      overlay_[{entity, stat.key}] = nil;
    });
    return;
  }
  const std::shared_ptr<const Rulebook> rules = shelf.of(truth);
  Journal journal(truth, {.turn = turn});
  Referee referee(*rules, journal);
  has_facades_ = referee.has_facades();
  if (viewer == spectator && has_facades_) {
    const World seen = public_view(referee);
    for (const Difference& difference : differences(truth, seen)) {
      overlay_[{difference.entity, difference.key}] = difference.right;
    }
    hash_ = seen.hash();
    return;
  }
  referee.look_as(onlooker, [&] {
    for (const Change& change : journal.present().changes) {
      overlay_[{change.entity, change.key}] = change.new_value;
    }
    hash_ = truth.hash();
  });
}

}  // namespace elsewhen
