#pragma once

#include <lua.hpp>

namespace elsewhen::sandbox {

/// Sets `find`, `match`, `gmatch` and `gsub` in the table on top of the stack. They do what the
/// stock functions do, but within the budget.
void add_pattern_functions(lua_State* lua);

bool is_gmatch_iterator(lua_State* lua, int index);

}  // namespace elsewhen::sandbox
