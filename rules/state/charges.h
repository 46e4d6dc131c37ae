#pragma once

#include "elsewhen/cost.h"
#include "elsewhen/editor.h"

namespace elsewhen {

/// Adds a cost as a game declares it: nil, or a map of amounts by the player's stats, and of such
/// maps by entity. Throws an Error for anything else.
void add_charges(Cost& cost, const World& world, const EntityId& player, const Value& declared);

/// The inverse.
Value as_declared(const Cost& cost, const EntityId& player);

/// Takes each amount from what was available when the cost was worked out.
void pay(Editor& editor, const Cost& cost);

}  // namespace elsewhen
