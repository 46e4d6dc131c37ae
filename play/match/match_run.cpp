#include <limits>

#include <fmt/core.h>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/match.h"
#include "elsewhen/standings.h"

#include "held_moves.h"

/// The acts of a Match in which the world and the bots move.

namespace elsewhen {
namespace {

/// Drafts the next stretch that can be recorded: a decision with the opening before it, or a turn
/// that needs none.
void draft_next(Referee& referee, const Chooser& players, HeldMoves& held) {
  if (!referee.awaits_decision()) {
    referee.run_world();
  }
  if (!referee.awaits_decision() || held.play_next(referee)) {
    return;
  }
  const std::string player = player_to_move(referee.world()).value().str();
  if (!players) {
    throw Error(ErrorKind::bad_request, fmt::format("nobody is seated to move for {}", player));
  }
  const LegalMove chosen = ask_for_move(referee, players);
  // A run stops only between turns, so a turn that never ends must be an error.
  constexpr std::size_t most_decisions = 5'000;
  if (referee.decisions_this_turn() >= most_decisions) {
    const MoveForm* form = referee.rulebook().find_move(chosen.decision.move);
    throw Error(
        ErrorKind::card_failed,
        fmt::format("turn {} has not ended after {} moves", referee.turn().number, most_decisions),
        {.where = form != nullptr ? form->source.str() : "",
         .advice = "Let one of the game's moves call world:end_turn."});
  }
  referee.play(chosen.decision, chosen.notation);
}

/// False if the host stopped a card. The draft is then empty, and its referee is gone.
bool draft_unless_stopped(Draft& draft, const Chooser& players, HeldMoves& held) {
  try {
    draft_next(draft.referee(), players, held);
    return true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::stopped) {
      throw;
    }
    draft.discard();
    return false;
  }
}

bool is_failure_of_rules(const Error& error) {
  return error.kind() == ErrorKind::card_failed || error.kind() == ErrorKind::hidden_state;
}

Error with_what_is_kept(const Error& error, std::string_view moment) {
  const std::string kept = moment.empty() ? "The file has all that it had before this run."
                                          : fmt::format("The file has all up to {}.", moment);
  return {error.kind(), error.cause(), {error.where(), error.advice(), kept}};
}

}  // namespace

Outcome Match::run(const Moment& from, const Run& run) {
  Draft draft(*this, from, {run.branch});
  Referee& referee = draft.referee();
  HeldMoves held(*history_, draft.outcome().start);
  const std::int64_t most_turns = run.turns.value_or(std::numeric_limits<std::int64_t>::max());
  bool stopped = false;
  try {
    for (std::int64_t turns = 0; turns < most_turns && !referee.is_finished();) {
      const bool is_told_to_stop =
          referee.is_turn_over() && run.watch.should_stop && run.watch.should_stop();
      stopped = is_told_to_stop || !draft_unless_stopped(draft, run.players, held);
      if (stopped) {
        break;
      }
      draft.keep();
      held.leave_at(draft.outcome().end);
      draft.commit_now_and_then(run.watch);
      turns += referee.is_turn_over() ? 1 : 0;
    }
    if (!run.branch.empty()) {
      draft.keep();  // The branch was asked for, even if there was nothing to play.
    }
    commit();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) {
      history_->abandon();
      throw with_what_is_kept(error, draft.last_saved());
    }
    commit();
    if (!is_failure_of_rules(error)) {
      throw;
    }
    throw with_what_is_kept(error, name(draft.outcome().end));
  }
  Outcome outcome = draft.outcome();
  outcome.stopped = stopped;
  return outcome;
}

Outcome Match::step(const Moment& from, const std::string& branch) {
  Draft draft(*this, from, {branch});
  Referee& referee = draft.referee();
  referee.run_world(1);
  if (!timeline_->has_drafted_moves()) {
    throw Error(ErrorKind::illegal_move,
                fmt::format("no rule fires until {} has moved",
                            player_to_move(referee.world()).value().view()));
  }
  draft.keep();
  commit();
  return draft.outcome();
}

}  // namespace elsewhen
