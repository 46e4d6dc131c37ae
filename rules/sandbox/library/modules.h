#pragma once

#include <lua.hpp>

namespace elsewhen::sandbox {

/// `require`. It asks the host for a module only while the game loads.
int require_module(lua_State* lua);

}  // namespace elsewhen::sandbox
