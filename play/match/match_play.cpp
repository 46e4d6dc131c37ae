#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/debugger.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/interruption.h"
#include "elsewhen/match.h"
#include "elsewhen/standings.h"

#include "envelopes.h"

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

/// Puts a move that comes before those of earlier seats into an envelope.
void hold(Referee& referee, Envelopes& envelopes, const EntityId& player,
          const std::string& notation) {
  const Verdict verdict = envelopes.has(player)
                              ? Verdict{.reason = player.str() + " has chosen already"}
                              : referee.judge(notation);
  if (!verdict.decision) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("'{}' is not legal: {}", notation, verdict.reason),
                {.where = fmt::format("turn {}", referee.turn().number)});
  }
  envelopes.add(player, referee.notation(*verdict.decision));
}

/// Returns false if the move is held, and nothing has been drafted.
bool draft_move(Match& match, Draft& draft, Envelopes& envelopes, const std::string& notation,
                const std::optional<EntityId>& as) {
  Referee& referee = draft.referee();
  const Referee::Checkpoint before = referee.checkpoint();
  referee.open();
  try {
    if (as) {
      referee.attend_to(*as);
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::illegal_move) {
      throw;
    }
    throw Error(error.kind(),
                fmt::format("'{}' is not legal for {}: {}", notation, as->view(), error.cause()),
                {.where = match.name(draft.outcome().start)});
  }
  if (as && referee.awaits_decision() && player_to_move(referee.world()) != as) {
    hold(referee, envelopes, *as, notation);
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
  while (envelopes.open_next(referee)) {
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
  Moment here = from;
  std::optional<Moment> start;
  auto next = notations.begin();
  // A move that was tried for a precedent is drafted again, but a debugger has seen it by then.
  std::optional<Debugger::Aside> repeating;
  for (; next != notations.end() && play.branch.empty(); ++next) {
    Draft draft(*this, here, {});
    start = start.value_or(draft.outcome().start);
    if (timeline_->is_at_tip()) {
      break;
    }
    Envelopes envelopes(*history_, draft.outcome().start);
    // Held moves are used up only by the last move, so that a later failure cannot lose them.
    const bool has_held = !envelopes.players().empty();
    if (has_held && next + 1 != notations.end()) {
      break;
    }
    const std::optional<BranchId> branch =
        draft_move(*this, draft, envelopes, *next, play.as)
            ? precedent(*history_, draft.outcome().start, timeline_->drafted_turns())
            : std::nullopt;
    if (!branch) {
      repeating.emplace(shelf_->host().debugger);
      break;
    }
    const std::span<const TurnRecord> drafted = timeline_->drafted_turns();
    here = {*branch, drafted.back().turn, drafted.back().last_tick()};
    if (has_held) {
      envelopes.leave_at(here);
      commit();
    }
  }
  if (start && next == notations.end()) {
    return {.start = *start, .end = here, .followed = true};
  }

  Draft draft(*this, here, {play.branch});
  Envelopes envelopes(*history_, draft.outcome().start);
  bool held = false;
  for (; next != notations.end(); ++next) {
    held = !draft_move(*this, draft, envelopes, *next, play.as);
    repeating.reset();
  }
  if (timeline_->has_drafted_moves() || !play.branch.empty()) {
    draft.keep();
  }
  envelopes.leave_at(draft.outcome().end);
  commit();
  Outcome outcome = draft.outcome();
  outcome.held = held;
  outcome.start = start.value_or(outcome.start);
  return outcome;
}

}  // namespace elsewhen
