#pragma once

#include "interpreter.h"

namespace elsewhen::sandbox {

/// Pushes the top level of a script as a function. Throws an Error of kind `bad_input`, and pushes
/// nothing, if it is not Lua source or is beyond the limits.
void push_compiled(Interpreter& interpreter, const Script& script);

}  // namespace elsewhen::sandbox
