#pragma once

#include <lua.hpp>

/// Stock functions that stay, within a closure that counts their work.
namespace elsewhen::sandbox {

/// Replaces a function of the library on top of the stack with a closure over it.
void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper);

/// For such a closure: runs the stock function in the same frame, so that errors name the caller.
int run_wrapped(lua_State* lua);

/// A wrapper for a function that reads all its arguments, and may make a string as long.
int charge_for_arguments(lua_State* lua);

}  // namespace elsewhen::sandbox
