#include "ide/offer.h"

#include <algorithm>

#include "elsewhen/draft.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

namespace elsewhen::ide {
namespace {

bool changes_the_game(const std::vector<TurnRecord>& drafted, Turn turn) {
  return !drafted.empty() && drafted.back().turn == turn &&
         std::ranges::any_of(drafted.back().changes, [](const Change& change) {
           return change.entity != world_entity || !change.key.view().starts_with('_');
         });
}

void add_choice(Offer& offer, Referee& referee, const Decision& decision) {
  Verdict verdict = referee.weigh(decision);
  if (verdict.decision) {
    offer.moves.push_back({decision, referee.notation(decision), std::move(verdict.cost)});
  } else if (decision.choice.is_nil()) {
    offer.refusals.push_back({decision.move, std::move(verdict)});
  }
}

void add_opening(Offer& offer, Referee& referee, const Text& move) {
  std::optional<StepOffer> step = referee.next_step({move});
  if (!step) {
    add_choice(offer, referee, {move, Value::map({})});
    return;
  }
  Verdict verdict;
  // To find that no list of many picks is legal, every one of them would have to be tried.
  constexpr std::size_t most_to_combine = 10;
  if (step->count && step->picks.size() <= most_to_combine) {
    verdict = referee.judge_beginning(referee.notation({move}));
  } else if (step->count || std::ranges::any_of(step->picks, [](const Pick& pick) {
               return pick.verdict.decision.has_value();
             })) {
    verdict.decision = {move};
  }
  offer.openings.push_back({move, std::move(*step), std::move(verdict)});
}

bool has_steps_or_costs(const Rulebook& rulebook) {
  return std::ranges::any_of(rulebook.rules(), [&](const RuleDeclaration& rule) {
    const MoveForm* form = rulebook.find_move(rule.name);
    return form != nullptr && form->listed &&
           (!form->steps.empty() || form->cost || !form->fixed_cost.is_nil());
  });
}

}  // namespace

Offer offer_at(Match& match, const Moment& at) {
  Draft draft(match, at, {});
  Referee& referee = draft.referee();
  const bool is_between_turns = referee.is_turn_over();
  if (!referee.open()) {
    return {.turn = referee.turn()};
  }
  Offer offer{.player = player_to_move(referee.world()), .turn = referee.turn()};
  if (is_between_turns && changes_the_game(match.timeline().drafted_turns(), offer.turn)) {
    offer.preview = std::make_shared<const World>(referee.world());
  }
  if (!has_steps_or_costs(referee.rulebook())) {
    offer.moves = list_moves(referee);
    return offer;
  }
  for (const auto& [move, choices, in_steps] : referee.offers()) {
    if (in_steps) {
      add_opening(offer, referee, move);
    }
    for (const Value& choice : choices) {
      add_choice(offer, referee, {move, choice});
    }
  }
  return offer;
}

}  // namespace elsewhen::ide
