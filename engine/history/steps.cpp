#include "elsewhen/steps.h"

#include <algorithm>
#include <vector>

namespace elsewhen {

std::vector<std::size_t> step_openers(const TurnRecord& record, std::size_t number) {
  const Move& move = record.moves.at(number - 1);
  const std::size_t first = 1 + (number > 1 ? record.moves[number - 2].last_effect : 0);
  if (move.kind != MoveKind::world) {
    return {first};
  }
  std::vector<std::size_t> openers;
  for (std::size_t effect = first; effect <= move.last_effect; ++effect) {
    const Effect& candidate = record.effects[effect - 1];
    if (openers.empty() ||
        (candidate.parent == 0 && !same_firing(record.effects[openers.back() - 1], candidate))) {
      openers.push_back(effect);
    }
  }
  return openers;
}

bool same_firing(const Effect& one, const Effect& other) {
  return one.subject == other.subject && one.rule == other.rule && one.event == other.event;
}

std::size_t count_steps(const TurnRecord& record, std::size_t number) {
  return step_openers(record, number).size();
}

TurnRecord cut_before_step(TurnRecord record, Tick tick) {
  if (tick >= record.last_tick()) {
    return record;
  }
  const std::size_t next_effect = record.change_at(tick.next()).effect;
  const std::size_t number = record.move_of(next_effect);
  const std::vector<std::size_t> openers = step_openers(record, number);
  const std::size_t opener = *std::prev(std::ranges::upper_bound(openers, next_effect));

  record.effects.resize(opener - 1);
  record.changes.erase(std::ranges::lower_bound(record.changes, opener, {}, &Change::effect),
                       record.changes.end());
  if (opener == openers.front()) {
    record.moves.resize(number - 1);
    return record;
  }
  record.moves.resize(number);
  Move& cut_short = record.moves.back();
  cut_short.last_effect = record.effects.size();
  cut_short.last_tick = record.last_tick();
  cut_short.turn_over = false;
  return record;
}

}  // namespace elsewhen
