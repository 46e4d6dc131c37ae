#pragma once

#include "stepwise.h"

namespace elsewhen {

/// Visits every pick that a menu allows: each choice, or each list of them that its count allows.
/// With dice, the order is theirs, and a list may come more than once. Returns false if the visit
/// ended it.
bool visit_picks(const Stepwise::Menu& menu, const Referee::Dice* dice,
                 const Stepwise::Visit& visit);

/// The items in the order of the menu's choices. None unless it offers such a list, or such a pick.
std::optional<Value> as_offered(const Stepwise::Menu& menu, const Value& pick);

}  // namespace elsewhen
