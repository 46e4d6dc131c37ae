#pragma once

#include "elsewhen/paths.h"

#include "lua/binding/binding.h"

/// What the methods of `world` that follow portals share.

namespace elsewhen {

/// The default layer if none is given.
Text layer_at(const Binding& binding, int index);

/// The field `estimate` of the table at `settings`, which stays on the Lua stack. It may be empty.
Estimate estimate_at(Binding& binding, int settings);

/// Reads `layer`, `forbidden` and the cost from the table at `settings`. What the terrain calls
/// stays on the Lua stack. The cost is in the field `cost_field`, or else the stat `usual_cost`.
Terrain terrain_at(Binding& binding, int settings, const Key& usual_cost = {},
                   const char* cost_field = "cost");

/// An entity that a question starts or ends at. A misspelt name would otherwise just find nothing.
EntityId end_at(Binding& binding, int index);

/// As an integer if it is whole.
void push_amount(lua_State* lua, double amount);

}  // namespace elsewhen
