#include "visible_choice.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "elsewhen/engine_cards.h"
#include "elsewhen/error.h"
#include "elsewhen/question.h"

#include "firing/suspension.h"

namespace elsewhen {
namespace {

/// A facade may take entities out of a list or a map, but leaves the list or map itself.
bool can_be_hidden(const Question::Choice& choice) {
  return choice.value.is(ValueType::entity);
}

struct Asker {
  std::string name;
  Text source;
};

Asker asker_of(const Referee& referee, const Question& question) {
  const std::vector<Effect>& effects = referee.turn_so_far().effects;
  const auto latest_first = std::views::reverse(effects);
  const auto recorded = std::ranges::find(latest_first, engine_cards::ask, &Effect::card);
  if (recorded != latest_first.end() && recorded->parent > 0) {
    const Effect& asking = effects.at(recorded->parent - 1);
    return {fmt::format("the action '{}'", asking.card.view()), asking.source};
  }
  // A question that has waited behind another keeps only its rule, and the card for its answer.
  const Value& rule = referee.world().turn_stats().questions.as_list().at(0).at("rule");
  const Card* card = referee.rulebook().find_card(CardKind::action, question.card);
  return {fmt::format("the rule '{}'", to_label(rule)), card != nullptr ? card->source : Text()};
}

}  // namespace

void require_visible_choice(Referee& referee) {
  const std::optional<Question> question = open_question(referee.world());
  if (!question || !referee.has_facades() ||
      !std::ranges::all_of(question->choices, can_be_hidden)) {
    return;
  }
  bool sees_a_choice = false;
  referee.look_as(question->player,
                  [&] { sees_a_choice = !open_question(referee.world()).value().choices.empty(); });
  if (sees_a_choice) {
    return;
  }
  const Asker asker = asker_of(referee, *question);
  throw Error(ErrorKind::card_failed,
              fmt::format("{0} asks {1} a question for the card '{2}' in turn {3}, but all its "
                          "choices are hidden from {1}",
                          asker.name, question->player.view(), question->card.view(),
                          referee.turn().number),
              {asker.source.str(),
               "Offer a choice that the player can see, or let the facade mask it instead."});
}

}  // namespace elsewhen
