#pragma once

#include <optional>
#include <vector>

#include <lua.hpp>

#include "elsewhen/tracer.h"

/// What Lua's API does not tell of a compiled function, read from the output of `lua_dump`. Each
/// of these takes the Lua function on top of the stack, and throws an Error if this build of Lua
/// writes another form.
namespace elsewhen::sandbox {

struct UpvalueAssignment {
  int upvalue = 0;  ///< Counted from 1, as by `lua_getupvalue`.
  int line = 0;     ///< Where the function that assigns it begins.
};

/// Its upvalues that it, or a function that it makes, has code to assign.
std::vector<UpvalueAssignment> upvalue_assignments(lua_State* lua);

/// Those that have code in it, or in a function within it.
CodeLines lines_with_code(lua_State* lua);

/// Those of defects.h.
struct Defects {
  std::optional<int> line_of_long_chain;
  bool is_miscompiled = false;  ///< Whether mend_code() would change it.
};

/// Of it and all functions within it.
Defects find_defects(lua_State* lua);

/// Replaces a script's top level by one without the compiler's mistakes. Returns false if there is
/// no memory for it, and then an error takes its place.
bool mend_code(lua_State* lua);

}  // namespace elsewhen::sandbox
