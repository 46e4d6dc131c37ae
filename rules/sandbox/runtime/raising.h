#pragma once

#include <exception>
#include <string>
#include <string_view>

#include <lua.hpp>

/// Errors on their way from C++ into Lua.
namespace elsewhen::sandbox {

/// `file:line` of the innermost script that is running, or nothing if there is none.
std::string running_line(lua_State* lua);

/// Raises the value on top of the stack.
[[noreturn]] void raise_top(lua_State* lua);

/// Raises an ordinary error at the line that called the running C function.
[[noreturn]] void fail(lua_State* lua, std::string_view cause);

/// As Sandbox::raise().
[[noreturn]] void raise_exception(lua_State* lua, const std::exception& failure);

}  // namespace elsewhen::sandbox
