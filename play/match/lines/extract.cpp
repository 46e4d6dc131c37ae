#include "elsewhen/extract.h"

#include <algorithm>
#include <map>
#include <utility>

#include "elsewhen/stats.h"

#include "review_copies.h"
#include "stretches.h"

namespace elsewhen {
namespace {

/// Drops the moves that begin at or after `tick`. A move that the tick falls inside stays whole.
void trim(TurnRecord& record, Tick tick, std::size_t known_moves) {
  const auto begins_later = [&] {
    const Tick start = record.moves.size() > 1 ? (record.moves.end() - 2)->last_tick : Tick(0);
    return record.moves.back().last_tick > tick && start >= tick;
  };
  while (record.moves.size() > std::max<std::size_t>(known_moves, 1) && begins_later()) {
    record.moves.pop_back();
  }
  const std::size_t kept = record.moves.size();
  record = first_moves_of(std::move(record), kept);
}

void copy_rules(const History& source, const TurnRecord& record, History& target) {
  for (const Change& change : record.changes) {
    if (change.entity == world_entity && change.key == keys::rules) {
      if (const std::optional<RuleSource> rules = source.rules(to_label(change.new_value))) {
        target.add_rules(*rules);
      }
    }
  }
}

}  // namespace

void extract(const History& source, const std::vector<Moment>& lines, History& target) {
  std::map<BranchId, BranchId> copies;
  for (const auto& [id, end] : stretch_ends(source, lines)) {
    const Branch branch = source.branch(id);
    std::optional<ForkPoint> fork = branch.fork;
    if (fork) {
      fork->parent = copies.at(fork->parent);
    }
    const BranchId copy = copies[id] = target.add_branch(branch.label, branch.made_by, fork);

    std::size_t known_moves = fork ? fork->moves : 0;
    for (Turn turn = first_turn_of(branch); turn <= end.turn; turn = turn.next()) {
      TurnRecord record = source.turn(id, turn);
      if (turn == end.turn) {
        trim(record, end.tick, known_moves);
      }
      copy_rules(source, record, target);
      if (record.moves.size() > known_moves) {
        target.append(copy, record, known_moves);
      }
      known_moves = 0;
    }
    for (Note& note : source.notes(id)) {
      if (note.moment.time() <= end) {
        note.moment.branch = copy;
        target.add_note(note);
      }
    }
  }
  copy_reviews(all_reviews(source), copies, target);
  target.commit();
}

}  // namespace elsewhen
