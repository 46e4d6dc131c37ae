#pragma once

#include <functional>
#include <optional>

#include "elsewhen/assignment.h"

#include "rule_list.h"
#include "spot.h"

/// What can be done to rules. An edit is worked out from the rules as they are when its turn comes,
/// as quick keys can be ahead of the frame on show. It is empty if there is nothing to change.

namespace elsewhen::ide {

using RuleEdit = std::function<std::vector<Assignment>(const RuleList&)>;

/// Takes a card from the stock or a deck, and puts it in the gap of a deck, if `to` is one.
RuleEdit move_card(const Spot& from, const Spot& to);
RuleEdit shift_card(const Spot& card, int places);
/// Puts another use in the place of a deck's card.
RuleEdit replace_card(const Spot& card, const Text& use);

/// Puts a rule before another, or last. It takes its neighbour's priority if it must.
RuleEdit move_rule(const Text& rule, const std::optional<Text>& before);
RuleEdit shift_rule(const Text& rule, int places);

RuleEdit switch_rule(const Text& rule);
RuleEdit delete_rule(const Text& rule);
/// A rule with empty decks, last of its priority.
RuleEdit make_rule(const Text& rule, const std::vector<Stat>& stats);
RuleEdit set_rule_stats(const Text& rule, const std::vector<Stat>& stats);

}  // namespace elsewhen::ide
