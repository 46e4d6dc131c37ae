#pragma once

#include <lua.hpp>

/// The host's immutable lists and maps: userdata that pass for tables, as Sandbox describes.
namespace elsewhen::sandbox {

bool is_host_table(lua_State* lua, int index);

/// Raises Lua's error for a bad argument unless it is a table, or one of the host's.
void check_table(lua_State* lua, int index);

}  // namespace elsewhen::sandbox
