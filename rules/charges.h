#pragma once

#include "elsewhen/cost.h"
#include "elsewhen/editor.h"

namespace elsewhen {

/// Adds a cost as a game declares it: nil, or a map of amounts by the player's stats, and of such
/// maps by entity. Throws an Error for anything else.
void add_charges(Cost& cost, const World& world, const EntityId& player, const Value& declared);

/// The inverse.
Value as_declared(const Cost& cost, const EntityId& player);

void pay(Editor& editor, const Cost& cost);

/// Adds two numbers. The sum of integers is an integer, and an Error if it does not fit.
Value sum_of(const Value& left, const Value& right);

}  // namespace elsewhen
