#pragma once

#include <lua.hpp>

#include "elsewhen/world.h"

namespace elsewhen {

/// A stat that can only hold an entity may be given that entity's name.
void resolve_names(const Key& key, Value& value);

/// An entity's stats, without those that start with `_`.
Value stats_as_map(lua_State* lua, const World& world, const EntityId& entity);

}  // namespace elsewhen
