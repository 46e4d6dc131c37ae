#include "elsewhen/draft.h"
#include "elsewhen/saved_decks.h"
#include "elsewhen/workbench.h"

/// Making another version of the rules, and bringing it into a match.

namespace elsewhen {

std::shared_ptr<const Rulebook> revise_rules(Match& match, const Moment& at,
                                             const std::map<std::string, std::string>& files) {
  const std::string version = rules_version(Draft(match, at, {}).sitting().journal().world());
  return load_revised_game(match.shelf().source(version), files, match.shelf().host());
}

Outcome adopt_version(Match& match, const Moment& at,
                      const std::shared_ptr<const Rulebook>& rules) {
  Draft draft(match, at, {.made_by = MadeBy::edit});
  const Referee& referee = draft.referee();
  if (referee.rulebook().version() != rules->version()) {
    draft.change_decks(rules, carry_over(referee.world(), referee.rulebook(), *rules));
    draft.keep();
    match.commit();
  }
  return draft.outcome();
}

}  // namespace elsewhen
