#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "interpreter.h"

/// Errors on their way from C++ into Lua, and from Lua out to the host.
namespace elsewhen::sandbox {

/// `file:line` of the innermost script that is running, or nothing if there is none.
std::string running_place(lua_State* lua);

/// Raises the value on top of the stack.
[[noreturn]] void raise_top(lua_State* lua);

/// Raises an ordinary error at the line that called the running C function.
[[noreturn]] void fail(lua_State* lua, std::string_view cause);

/// As Sandbox::raise().
[[noreturn]] void raise_exception(lua_State* lua, const std::exception& failure);

/// The Error for one of Lua's messages. Its place is the one that the message starts with, or else
/// `fallback`.
Error error_from_message(const Interpreter& interpreter, std::string_view message,
                         const std::string& fallback);

/// The message handler of the host's calls. It fills in Interpreter::failure while the frames that
/// failed can still be seen.
int record_failure(lua_State* lua);

/// Whether stock Lua has a global of that name which a script does not get.
bool is_withheld(std::string_view name);

}  // namespace elsewhen::sandbox
