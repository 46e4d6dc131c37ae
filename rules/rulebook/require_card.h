#pragma once

#include "elsewhen/rulebook.h"

namespace elsewhen {

/// The card that a deck names, as it was declared. If there is none, throws an Error that lists the
/// cards of its kind. It throws too if the arguments after the name do not suit the card.
const Card& require_card(const Rulebook& rulebook, CardKind kind, const Text& name);

/// The same for every card in a rule's decks.
void require_cards(const Rulebook& rulebook, const RuleDeclaration& rule);

/// As require_card(), but a copy with its arguments filled in.
Card card_as_used(const Rulebook& rulebook, CardKind kind, const Text& use);

}  // namespace elsewhen
