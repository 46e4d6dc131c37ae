#include "nearby_turns.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "elsewhen/viewpoint.h"

namespace elsewhen::ide {
namespace {

/// How many turns are shown on either side.
constexpr std::int64_t shown_reach = 6;

/// Few turns are read for a viewer, as each step of each costs a look through the facades.
std::int64_t read_reach(const Frame& frame) {
  return frame.viewer ? 2 : 9;
}

/// Null for a turn that is not short.
std::shared_ptr<const ToldTurn> read_turn(Match& match, const Look& look, BranchId branch,
                                          Turn turn, const std::optional<EntityId>& viewer) {
  const std::vector<Move> moves = match.history().moves(branch, turn);
  if (moves.empty() || (!viewer && !is_short(moves))) {
    return nullptr;
  }
  const Moment end{branch, turn, moves.back().last_tick};
  SeenTurn seen =
      viewer ? turn_as(match, end, *viewer) : SeenTurn{match.history().turn(branch, turn), {}};
  if (!is_short(seen.record.moves)) {
    return nullptr;
  }
  const World sight = viewer ? world_as(match, end, *viewer) : World();
  const World& world = viewer ? sight : match.world_at(end);
  ToldTurn told =
      tell_turn(look, world, std::make_shared<const TurnRecord>(std::move(seen.record)));
  if (viewer) {
    add_true_ticks(told, seen.true_ticks, moves);
  }
  add_words(told, look, world);
  return std::make_shared<const ToldTurn>(std::move(told));
}

}  // namespace

bool is_short(const std::vector<Move>& moves) {
  constexpr std::size_t effects_a_decision = 16;
  constexpr std::ptrdiff_t most_decisions_counted = 16;
  constexpr Tick most_changes(4000);
  const std::ptrdiff_t decisions = std::clamp<std::ptrdiff_t>(
      std::ranges::count(moves, MoveKind::decision, &Move::kind), 1, most_decisions_counted);
  return !moves.empty() &&
         moves.back().last_effect <= effects_a_decision * static_cast<std::size_t>(decisions) &&
         moves.back().last_tick <= most_changes;
}

NearbyTurns::NearbyTurns(Document& document, QObject* parent)
    : QObject(parent), document_(&document) {
  connect(&document, &Document::history_changed, this, [this] {
    forget_outgrown();
    Q_EMIT grew();
  });
}

void NearbyTurns::forget_outgrown() {
  // Only the turn that was the branch's last can have gained moves.
  if (!known_.empty()) {
    const auto& [turn, told] = *known_.rbegin();
    if (told && told->end_of_move(told->record->moves.size()) <
                    document_->end_of_turn(branch_, turn).tick) {
      known_.erase(std::prev(known_.end()));
    }
  }
}

NearbyTurns::Turns NearbyTurns::around(const Frame& frame) {
  const Turn now = frame.moment.turn;
  const bool same_branch = std::exchange(branch_, frame.moment.branch) == frame.moment.branch;
  const bool same_viewer = std::exchange(viewer_, frame.viewer) == frame.viewer;
  std::erase_if(known_, [&](const auto& entry) {
    return !same_branch || !same_viewer ||
           std::abs(entry.first.number - now.number) > read_reach(frame);
  });
  Turns turns;
  if (!is_short(frame.turn->moves)) {
    return turns;
  }
  send_for_missing(frame);
  for (const std::int64_t way : {-1, 1}) {
    for (std::int64_t distance = 1; distance <= shown_reach; ++distance) {
      const auto found = known_.find(Turn(now.number + way * distance));
      if (found == known_.end() || !found->second) {
        break;
      }
      turns.insert(way < 0 ? turns.begin() : turns.end(), found->second);
    }
  }
  return turns;
}

void NearbyTurns::send_for_missing(const Frame& frame) {
  const std::int64_t now = frame.moment.turn.number;
  const Turn last = std::min(Turn(now + read_reach(frame)), document_->branch(branch_).tip.turn);
  std::vector<Turn> missing;
  for (Turn turn(std::max<std::int64_t>(now - read_reach(frame), 0)); turn <= last;
       turn = turn.next()) {
    if (!known_.contains(turn)) {
      missing.push_back(turn);
    }
  }
  if (missing.empty()) {
    return;
  }
  document_->read(
      this, "turns",
      [this, missing, branch = branch_, viewer = viewer_, look = frame.game->look](Match& match) {
        std::map<Turn, std::shared_ptr<const ToldTurn>> read;
        for (const Turn turn : missing) {
          read[turn] = read_turn(match, look, branch, turn, viewer);
        }
        return [this, branch, viewer, read] {
          if (branch == branch_ && viewer == viewer_) {
            known_.insert(read.begin(), read.end());
            forget_outgrown();
            Q_EMIT grew();
          }
        };
      });
}

}  // namespace elsewhen::ide
