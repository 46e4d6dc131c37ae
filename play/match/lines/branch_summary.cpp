#include "elsewhen/branch_summary.h"

#include <algorithm>

#include "elsewhen/result_name.h"
#include "elsewhen/stats.h"

#include "stored_stat.h"
#include "stretches.h"

namespace elsewhen {
namespace {

std::optional<Move> first_own_move(const History& history, const Branch& branch) {
  const Turn start = first_turn_of(branch);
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

}  // namespace

BranchSummary summarise(const History& history, const Branch& branch) {
  const auto at_tip = [&](const Key& key) {
    return stored_stat(history, branch.tip_moment(), {world_entity, key});
  };
  BranchSummary summary{.branch = branch,
                        .first_move = first_own_move(history, branch),
                        .finished = at_tip(keys::over).is_true(),
                        .result = result_name(at_tip(keys::result)),
                        .bookmarks = history.notes(branch.id)};
  std::erase_if(summary.bookmarks,
                [](const Note& note) { return note.kind != note_kinds::bookmark; });
  return summary;
}

}  // namespace elsewhen
