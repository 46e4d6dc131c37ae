#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/match.h"
#include "elsewhen/standings.h"

/// The act of a Match in which a person moves.

namespace elsewhen {
namespace {

/// A turn's opening is recorded with its first move. If the opening itself finishes the match there
/// will be no such move, so it is recorded now.
void finish_if_due(Referee& referee) {
  if (!referee.is_turn_over()) {
    return;
  }
  const Referee::Checkpoint before = referee.checkpoint();
  try {
    if (referee.open()) {
      referee.rewind(before);
    }
  } catch (const Error& error) {
    // Any other failure belongs to the next move, and will be reported with it.
    if (error.kind() == ErrorKind::stopped) {
      throw;
    }
  }
}

void draft_move(Match& match, Draft& draft, const std::string& notation,
                const std::optional<EntityId>& as) {
  Referee& referee = draft.referee();
  if (as) {
    require_player(referee.world(), *as);
  }
  const bool due = referee.open();
  if (const auto mover = player_to_move(referee.world()); due && as && mover != as) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("'{}' is not legal for {}: it is the move of {}", notation, as->view(),
                            mover.value().view()),
                {.where = match.name(draft.outcome().start)});
  }
  const Turn turn = referee.turn();
  try {
    referee.play(std::string_view(notation));
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::illegal_move) {
      throw;
    }
    throw Error(error.kind(), error.cause(), {.where = fmt::format("turn {}", turn.number)});
  }
  finish_if_due(referee);
}

/// Whether the branch's records go on just as the draft does. The hashes say that the moves came to
/// the same, even where the branch was reseeded or edited on the way.
bool has_made(const History& history, BranchId branch, const std::vector<TurnRecord>& drafted) {
  const Turn last = history.branch(branch).tip.turn;
  return std::ranges::all_of(drafted, [&](const TurnRecord& record) {
    const std::vector<Move> made =
        record.turn <= last ? history.moves(branch, record.turn) : std::vector<Move>{};
    const bool is_last = &record == &drafted.back();
    return (is_last || made.size() == record.moves.size()) &&
           std::ranges::mismatch(record.moves, made).in1 == record.moves.end();
  });
}

/// A branch that has made the drafted move from `start` already: the one that the draft is on, or
/// else the oldest that parts from it there.
std::optional<BranchId> precedent(const History& history, const Moment& start,
                                  const std::vector<TurnRecord>& drafted) {
  if (has_made(history, start.branch, drafted)) {
    return start.branch;
  }
  std::vector<BranchId> candidates{as_recorded(history, start).branch};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (has_made(history, candidates[i], drafted)) {
      return candidates[i];
    }
    const std::vector<BranchId> forks = history.forks_at({candidates[i], start.turn, start.tick});
    candidates.insert(candidates.end(), forks.begin(), forks.end());
  }
  return std::nullopt;
}

}  // namespace

Outcome Match::play(const Moment& from, const std::vector<std::string>& notations) {
  return play(from, notations, {});
}

Outcome Match::play(const Moment& from, const std::vector<std::string>& notations,
                    const Play& play) {
  // Following writes nothing, and all that comes after it is one draft: so it is all or none.
  Moment here = from;
  std::optional<Moment> start;
  auto next = notations.begin();
  for (; next != notations.end() && play.branch.empty(); ++next) {
    Draft draft(*this, here, {});
    start = start.value_or(draft.outcome().start);
    if (timeline_->is_at_tip()) {
      break;
    }
    draft_move(*this, draft, *next, play.as);
    const std::vector<TurnRecord>& drafted = timeline_->drafted_turns();
    const std::optional<BranchId> branch = precedent(*history_, draft.outcome().start, drafted);
    if (!branch) {
      break;
    }
    here = {*branch, drafted.back().turn, drafted.back().last_tick()};
  }
  if (start && next == notations.end()) {
    return {.start = *start, .end = here, .followed = true};
  }

  Draft draft(*this, here, {play.branch});
  for (; next != notations.end(); ++next) {
    draft_move(*this, draft, *next, play.as);
  }
  if (timeline_->has_drafted_moves() || !play.branch.empty()) {
    draft.keep();
    commit();
  }
  Outcome outcome = draft.outcome();
  outcome.start = start.value_or(outcome.start);
  return outcome;
}

}  // namespace elsewhen
