#include "elsewhen/branch_summary.h"

#include <algorithm>

#include "elsewhen/result_name.h"
#include "elsewhen/stats.h"

namespace elsewhen {
namespace {

std::optional<Move> first_own_move(const History& history, const Branch& branch) {
  const Turn start = branch.fork ? branch.fork->turn : Turn(0);
  std::size_t inherited = branch.fork ? branch.fork->moves : 0;
  for (Turn turn = start; turn <= std::min(start.next(), branch.tip.turn); turn = turn.next()) {
    const std::vector<Move> moves = history.moves(branch.id, turn);
    for (std::size_t index = inherited; index < moves.size(); ++index) {
      if (moves[index].kind == MoveKind::decision || moves[index].kind == MoveKind::edit) {
        return moves[index];
      }
    }
    inherited = 0;
  }
  return std::nullopt;
}

Value stat_at(const History& history, const Moment& at, const EntityId& entity, const Key& key) {
  const std::optional<Time> set = history.last_change(at, entity, key);
  return set ? history.turn(at.branch, set->turn).change_at(set->tick).new_value : nil;
}

}  // namespace

BranchSummary summarise(const History& history, const Branch& branch) {
  const auto at_tip = [&](const EntityId& entity, const Key& key) {
    return stat_at(history, branch.tip_moment(), entity, key);
  };
  const Value result = at_tip(world_entity, keys::result);
  BranchSummary summary{.branch = branch,
                        .first_move = first_own_move(history, branch),
                        .finished = at_tip(world_entity, keys::over).is_true(),
                        .result = result_name(result),
                        .bookmarks = history.notes(branch.id)};
  std::erase_if(summary.bookmarks,
                [](const Note& note) { return note.kind != note_kinds::bookmark; });
  return summary;
}

}  // namespace elsewhen
