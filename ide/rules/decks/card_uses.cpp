#include "card_uses.h"

#include <algorithm>

#include "elsewhen/error.h"

#include "ide/text.h"

namespace elsewhen::ide {

std::vector<Stat> arguments_of(const Card& card, const Text& use) {
  std::vector<Stat> arguments = card.parameters;
  CardUse given;
  try {
    given = read_card_use(use.view());
  } catch (const Error&) {
    return arguments;
  }
  auto by_position = arguments.begin();
  for (const auto& [name, value] : given.arguments) {
    const auto parameter =
        name.empty() ? by_position : std::ranges::find(arguments, name, &Stat::key);
    if (parameter != arguments.end()) {
      parameter->value = value;
      if (name.empty()) {
        ++by_position;
      }
    }
  }
  return arguments;
}

Text full_name(const GameInfo& game, CardKind kind, const Text& use) {
  const Card* card = game.card(kind, use);
  if (card == nullptr || card->parameters.empty() || !flaw_of(*card, use).isEmpty()) {
    return use;
  }
  return with_arguments(*card, read_card_use(use.view())).name;
}

QString flaw_of(const Card& card, const Text& use) {
  try {
    if (card.kind != CardKind::modifier) {
      with_arguments(card, read_card_use(use.view()));
    }
    return {};
  } catch (const Error& error) {
    return as_sentence(error.cause());
  }
}

QString argument_text(const Value& argument) {
  if (argument.is_nil()) {
    return {};
  }
  // It is written as the one argument of a card with no name.
  const std::string in_brackets = to_string(CardUse{{}, {{{}, argument}}});
  return to_qt(in_brackets.substr(1, in_brackets.size() - 2));
}

Text first_use(const RuleList& rules, const Card& card) {
  for (const RuleEntry& rule : rules) {
    const std::vector<Text>& deck = rule.deck(card.kind);
    if (const auto use = std::ranges::find(deck, card.name, card_name); use != deck.end()) {
      return *use;
    }
  }
  return card.name;
}

}  // namespace elsewhen::ide
