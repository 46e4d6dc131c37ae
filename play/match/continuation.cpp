#include "elsewhen/continuation.h"

#include "elsewhen/draft.h"
#include "elsewhen/standings.h"

namespace elsewhen {
namespace {

std::optional<Decision> move_of_verb(Referee& referee, std::string_view verb) {
  for (const Referee::Offer& offer : referee.offers()) {
    const MoveForm* form = referee.rulebook().find_move(offer.move);
    if (offer.in_steps && (form->verb.empty() ? offer.move.view() : form->verb) == verb) {
      return Decision{offer.move};
    }
  }
  return std::nullopt;
}

}  // namespace

Continuation continuation_of(Match& match, const Moment& at, std::string_view beginning,
                             const std::optional<EntityId>& as) {
  Draft draft(match, at, {});
  Referee& referee = draft.referee();
  Continuation next;
  if (referee.open()) {
    if (as) {
      referee.attend_to(*as);
    }
    next.player = referee.mover();
  }
  next.verdict = referee.judge_beginning(beginning);
  const std::optional<Decision> begun =
      next.verdict.decision ? next.verdict.decision : move_of_verb(referee, beginning);
  next.step = begun ? referee.next_step(*begun) : std::nullopt;
  if (next.step) {
    const MoveForm& form = *referee.rulebook().find_move(begun.value().move);
    for (const Pick& pick : next.step->picks) {
      const std::optional<Decision>& decision = pick.verdict.decision;
      // A game's own notation need only be able to write a whole move.
      const bool has_notation = decision && (pick.completes || !form.notation);
      next.notations.push_back(has_notation ? referee.notation(*decision) : "");
    }
  }
  return next;
}

}  // namespace elsewhen
