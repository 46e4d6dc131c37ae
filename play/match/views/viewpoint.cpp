#include "elsewhen/viewpoint.h"

#include <algorithm>
#include <utility>

#include "elsewhen/ancestry.h"
#include "elsewhen/draft.h"
#include "elsewhen/steps.h"

#include "turn_watcher.h"

namespace elsewhen {

World world_as(Match& match, const Moment& at, const EntityId& viewer) {
  const Moment between_steps = start_of_step(match, at);
  World world = match.world_at(between_steps);
  const Sight sight(match.shelf(), world, between_steps.turn, viewer);
  for (const auto& [stat, value] : sight.overlay()) {
    world.put(stat.entity, stat.key, value);
  }
  return world;
}

SeenTurn turn_as(Match& match, const Moment& up_to, const EntityId& viewer) {
  TurnRecord record = match.history().turn(up_to.branch, up_to.turn);
  if (up_to.turn == Turn(0)) {
    const Tick tick = std::max(up_to.tick, record.moves.front().last_tick);
    return TurnWatcher(match.shelf(), viewer).watch(cut_before_step(std::move(record), tick));
  }
  const Moment before = end_of_turn(match.history(), up_to.branch, up_to.turn.previous());
  return TurnWatcher(match.shelf(), viewer, match.world_at(before), before.turn)
      .watch(cut_before_step(std::move(record), up_to.tick));
}

}  // namespace elsewhen
