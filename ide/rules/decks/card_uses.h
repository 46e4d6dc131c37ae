#pragma once

#include <QString>

#include "ide/frame.h"

#include "rule_list.h"

/// Cards as decks hold them, which is with their arguments.

namespace elsewhen::ide {

/// The card's parameters, each with the use's argument, or else its default or nil. Arguments that
/// do not suit the card are passed over.
std::vector<Stat> arguments_of(const Card& card, const Text& use);

/// The use as an effect names it, with all its arguments by name. As it is, if it is not valid.
Text full_name(const GameInfo& game, CardKind kind, const Text& use);

/// What is wrong with a use of a card that the game has. Empty if nothing is.
QString flaw_of(const Card& card, const Text& use);

/// An argument as it is typed.
QString argument_text(const Value& argument);

/// The first use of that card in the rules, or its bare name if there is none.
Text first_use(const RuleList& rules, const Card& card);

}  // namespace elsewhen::ide
