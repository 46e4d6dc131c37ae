#pragma once

#include "runtime/interpreter.h"

/// What a script finds in its globals.
namespace elsewhen::sandbox {

/// Fills the table of globals.
void open_libraries(Interpreter& interpreter);

/// Each of these replaces functions in the stock library that is on top of the stack.
void adapt_base_library(lua_State* lua);
void adapt_string_library(lua_State* lua);
void adapt_table_library(lua_State* lua);
void adapt_utf8_library(lua_State* lua);

}  // namespace elsewhen::sandbox
