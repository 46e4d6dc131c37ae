#include "ide/seen_turn.h"

#include <algorithm>

namespace elsewhen::ide {

SeenTurn seen_turn(Match& match, const Moment& up_to, const EntityId& viewer) {
  SeenTurn seen = turn_as(match, up_to, viewer);
  const auto ticks = seen.true_ticks.begin();
  std::ptrdiff_t first = 0;
  for (const Move& move : seen.record.moves) {
    const auto end = static_cast<std::ptrdiff_t>(move.last_effect);
    if (end - first > 1) {
      const Effect& last = seen.record.effects[move.last_effect - 1];
      if (last.rule.empty() && last.card == Text("next_player")) {
        std::replace(ticks + first, ticks + end - 1, Tick(ticks[end - 2]), ticks[end - 1]);
      }
    }
    first = end;
  }
  return seen;
}

}  // namespace elsewhen::ide
