#pragma once

#include <string>
#include <string_view>

#include <lua.hpp>

namespace elsewhen {

/// The path of the script that holds a function. `lua_getinfo` must have been asked for "S".
inline std::string_view script_path(const lua_Debug& function) {
  // A chunk's name starts with a mark that says what kind of name it is.
  return std::string_view(function.source, function.srclen).substr(1);
}

/// `file:line` of the innermost script that has called the running function. Empty if none has.
std::string calling_line(lua_State* lua);

}  // namespace elsewhen
