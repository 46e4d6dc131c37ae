#pragma once

#include "elsewhen/debugger.h"

#include "lua/binding/binding.h"

namespace elsewhen {

/// Reads the variables of the function at that level of a paused interpreter's stack. It allocates
/// nothing in Lua, and runs no metamethod.
Variables read_variables(const Binding& binding, int level, const Debugger::Query& query);

}  // namespace elsewhen
