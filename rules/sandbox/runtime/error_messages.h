#pragma once

#include <string>
#include <string_view>

#include "interpreter.h"

/// Lua's messages as Errors, with a line and with advice.
namespace elsewhen::sandbox {

/// Its `where` is the `file:line` that the message starts with, or else `fallback`.
Error error_from_message(const Interpreter& interpreter, std::string_view message,
                         const std::string& fallback);

/// Whether stock Lua has a global of that name which a script does not get.
bool is_withheld(std::string_view name);

}  // namespace elsewhen::sandbox
