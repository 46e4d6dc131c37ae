#pragma once

#include <lua.hpp>

namespace elsewhen {

/// Pushes the table `test.expect`.
void push_expectations(lua_State* lua);

}  // namespace elsewhen
