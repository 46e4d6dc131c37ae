#include "elsewhen/onlooker.h"

#include "turn_watcher.h"

namespace elsewhen {
namespace {

SeenMove move_alone(const TurnRecord& record, std::size_t index) {
  const Move& move = record.moves[index];
  const Move before = index == 0 ? Move{} : record.moves[index - 1];
  SeenMove seen{record.turn, move};
  for (std::size_t number = before.last_effect; number < move.last_effect; ++number) {
    Effect& effect = seen.effects.emplace_back(record.effects[number]);
    effect.parent = effect.parent > before.last_effect ? effect.parent - before.last_effect : 0;
  }
  for (Tick tick = before.last_tick.next(); tick <= move.last_tick; tick = tick.next()) {
    seen.changes.emplace_back(record.change_at(tick)).effect -= before.last_effect;
  }
  return seen;
}

}  // namespace

Onlooker::Onlooker(Match& match, BranchId branch, const EntityId& viewer)
    : history_(&match.history()),
      branch_(branch),
      watcher_(std::make_unique<TurnWatcher>(match.shelf(), viewer)) {}

Onlooker::~Onlooker() = default;

std::vector<SeenMove> Onlooker::catch_up() {
  std::vector<SeenMove> moves;
  const Turn last = history_->branch(branch_).tip.turn;
  while (true) {
    const TurnRecord& record = watcher_->watch(history_->turn(branch_, turn_)).record;
    for (; moves_given_ < record.moves.size(); ++moves_given_) {
      moves.push_back(move_alone(record, moves_given_));
    }
    if (turn_ == last) {
      return moves;
    }
    turn_ = turn_.next();
    moves_given_ = 0;
  }
}

}  // namespace elsewhen
