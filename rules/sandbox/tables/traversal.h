#pragma once

#include <lua.hpp>

/// `pairs` and `next` in the order of key_order.h.
namespace elsewhen::sandbox {

int ordered_pairs(lua_State* lua);
int ordered_next(lua_State* lua);

/// Whether the value is a function from `pairs` that keeps its own position.
bool is_pairs_iterator(lua_State* lua, int index);

/// Pushes a plain table with the same keys and values as the table, or host's table, at `index`.
void push_copy(lua_State* lua, int index);

}  // namespace elsewhen::sandbox
