#include "require_card.h"

#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {

const Card& require_card(const Rulebook& rulebook, CardKind kind, const Text& name) {
  if (const Card* card = rulebook.find_card(kind, name)) {
    if (card->name != name || !card->parameters.empty()) {
      with_arguments(*card, read_card_use(name.view()));
    }
    return *card;
  }
  std::vector<std::string> known;
  for (const Card* card : rulebook.cards()) {
    if (card->kind == kind) {
      known.push_back(card->name.str());
    }
  }
  throw unknown_name(fmt::format("{} card", kind_name(kind)), card_name(name).str(), known);
}

void require_cards(const Rulebook& rulebook, const RuleDeclaration& rule) {
  for (const auto& [kind, deck] :
       {std::pair{CardKind::trigger, &rule.triggers}, std::pair{CardKind::prereq, &rule.prereqs},
        std::pair{CardKind::action, &rule.actions}}) {
    for (const Text& name : *deck) {
      require_card(rulebook, kind, name);
    }
  }
  if (const MoveForm* form = rulebook.find_move(rule.name)) {
    for (const MoveStep& step : form->steps) {
      for (const Text& name : step.explain) {
        require_card(rulebook, CardKind::prereq, name);
      }
    }
  }
}

Card card_as_used(const Rulebook& rulebook, CardKind kind, const Text& use) {
  const Card& card = require_card(rulebook, kind, use);
  return with_arguments(card, read_card_use(use.view()));
}

}  // namespace elsewhen
