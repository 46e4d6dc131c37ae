#pragma once

#include "interpreter.h"

namespace elsewhen::sandbox {

/// Pushes the top level of a script as a function. Throws an Error if it is not Lua source.
void push_compiled(Interpreter& interpreter, const Script& script);

int require_module(lua_State* lua);

}  // namespace elsewhen::sandbox
