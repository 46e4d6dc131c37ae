#pragma once

#include <optional>

#include "interpreter.h"

/// What a script finds in its globals.
namespace elsewhen::sandbox {

/// Fills the table of globals.
void open_libraries(Interpreter& interpreter);

/// Each of these replaces functions in the stock library that is on top of the stack.
void adapt_base_library(lua_State* lua);
void adapt_table_library(lua_State* lua);
void adapt_string_library(lua_State* lua);
void adapt_utf8_library(lua_State* lua);

/// Replaces a function of the library on top of the stack with a closure over it.
void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper);

/// For such a closure: runs the stock function in the same frame, so that errors name the caller.
int run_wrapped(lua_State* lua);

/// A wrapper for a function that reads all its arguments, and may make a string as long.
int charge_for_arguments(lua_State* lua);

/// The error, if a metatable in Interpreter::metatables has been given a `__mode`.
std::optional<Error> find_weak_table(Interpreter& interpreter);

}  // namespace elsewhen::sandbox
