#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/debugger.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/match.h"
#include "elsewhen/standings.h"

#include "held_moves.h"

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
    if (is_interruption(error)) {
      throw;
    }
  }
}

/// Holds a sealed move that comes before those of earlier seats.
void hold(Referee& referee, HeldMoves& held, const EntityId& player, const std::string& notation) {
  const Verdict verdict = held.has(player) ? Verdict{.reason = player.str() + " has chosen already"}
                                           : referee.judge(notation);
  if (!verdict.decision) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("'{}' is not legal: {}", notation, verdict.reason),
                {.where = fmt::format("turn {}", referee.turn().number)});
  }
  held.add(player, referee.notation(*verdict.decision));
}

/// Opens the turn, and lets the referee speak for the player who wants to move.
void open_for(const Match& match, Draft& draft, const std::string& notation,
              const std::optional<EntityId>& as) {
  Referee& referee = draft.referee();
  referee.open();
  if (!as) {
    return;
  }
  try {
    referee.attend_to(*as);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::illegal_move) {
      throw;
    }
    throw Error(error.kind(),
                fmt::format("'{}' is not legal for {}: {}", notation, as->view(), error.cause()),
                {.where = match.name(draft.outcome().start)});
  }
}

/// Returns false if the move is held, and nothing has been drafted.
bool draft_move(Match& match, Draft& draft, HeldMoves& held, const std::string& notation,
                const std::optional<EntityId>& as) {
  Referee& referee = draft.referee();
  const Referee::Checkpoint before = referee.checkpoint();
  open_for(match, draft, notation, as);
  if (as && referee.awaits_decision() && player_to_move(referee.world()) != as) {
    hold(referee, held, *as, notation);
    referee.rewind(before);
    return false;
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
  while (held.play_next(referee)) {
  }
  const Debugger::Aside looking_ahead(match.shelf().host().debugger);
  finish_if_due(referee);
  return true;
}

/// Whether the branch's records go on just as the draft does. The hashes say that the moves came to
/// the same, even where the branch was reseeded or edited on the way.
bool has_made(const History& history, BranchId branch, std::span<const TurnRecord> drafted) {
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
                                  std::span<const TurnRecord> drafted) {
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

/// How far the first moves of an act are on record already.
struct Followed {
  Moment end;
  std::optional<Moment> start{};  ///< Of the act. None if no move was looked at.
  std::size_t moves = 0;
  bool has_tried_next = false;  ///< Whether the move after those was drafted in vain.
};

/// Goes along the branches that have made those moves. It records no move.
Followed follow_precedents(Match& match, const Moment& from,
                           const std::vector<std::string>& notations,
                           const std::optional<EntityId>& as) {
  Timeline& timeline = match.timeline();
  Followed followed{from};
  for (const std::string& notation : notations) {
    Draft draft(match, followed.end, {});
    const Moment start = draft.outcome().start;
    followed.start = followed.start.value_or(start);
    if (timeline.is_at_tip()) {
      break;
    }
    HeldMoves held(match.history(), start);
    // Held moves are used up only by the last move, so that a later failure cannot lose them.
    const bool has_held = !held.empty();
    if (has_held && &notation != &notations.back()) {
      break;
    }
    const std::optional<BranchId> branch =
        draft_move(match, draft, held, notation, as)
            ? precedent(match.history(), start, timeline.drafted_turns())
            : std::nullopt;
    if (!branch) {
      followed.has_tried_next = true;
      break;
    }
    const TurnRecord& last = timeline.drafted_turns().back();
    followed.end = {*branch, last.turn, last.last_tick()};
    ++followed.moves;
    if (has_held) {
      held.leave_at(followed.end);
      match.commit();
    }
  }
  return followed;
}

}  // namespace

Outcome Match::play(const Moment& from, const std::vector<std::string>& notations) {
  return play(from, notations, {});
}

Outcome Match::play(const Moment& from, const std::vector<std::string>& notations,
                    const Play& play) {
  if (const std::string why = play.as || play.branch.empty() ? why_not_from(from) : "";
      !why.empty()) {
    throw Error(ErrorKind::illegal_move, why,
                {name(from), "A designer can fork there, and play on the new branch."});
  }
  // Following writes nothing, and all that comes after it is one draft: so it is all or none.
  const Followed followed =
      play.branch.empty() ? follow_precedents(*this, from, notations, play.as) : Followed{from};
  if (followed.start && followed.moves == notations.size()) {
    return {.start = *followed.start, .end = followed.end, .followed = true};
  }

  // A move that was tried for a precedent is drafted again, but a debugger has seen it by then.
  std::optional<Debugger::Aside> repeating;
  if (followed.has_tried_next) {
    repeating.emplace(shelf_->host().debugger);
  }
  Draft draft(*this, followed.end, {play.branch});
  HeldMoves held(*history_, draft.outcome().start);
  bool is_last_held = false;
  for (const std::string& notation : std::span(notations).subspan(followed.moves)) {
    is_last_held = !draft_move(*this, draft, held, notation, play.as);
    repeating.reset();
  }
  if (timeline_->has_drafted_moves() || !play.branch.empty()) {
    draft.keep();
  }
  held.leave_at(draft.outcome().end);
  commit();
  Outcome outcome = draft.outcome();
  outcome.held = is_last_held;
  outcome.start = followed.start.value_or(outcome.start);
  return outcome;
}

}  // namespace elsewhen
