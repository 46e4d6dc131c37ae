#pragma once

#include <cstddef>
#include <string_view>

#include <lua.hpp>

/// Small steps on Lua's stack.
namespace elsewhen::sandbox {

inline void push_registered(lua_State* lua, int key) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, key);
}

/// The string at `index`. A number there is turned into one.
inline std::string_view string_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* bytes = lua_tolstring(lua, index, &size);
  return {bytes, size};
}

/// As string_at(), but raises Lua's error for a bad argument if it is neither.
inline std::string_view string_argument(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* bytes = luaL_checklstring(lua, index, &size);
  return {bytes, size};
}

inline void push_string(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

/// Pushes `table[name]` without metamethods, and returns its type.
inline int push_raw_field(lua_State* lua, int table, const char* name) {
  const int absolute = lua_absindex(lua, table);
  lua_pushstring(lua, name);
  return lua_rawget(lua, absolute);
}

/// Sets a field of the table on top of the stack.
inline void set_function(lua_State* lua, const char* name, lua_CFunction function) {
  lua_pushcfunction(lua, function);
  lua_setfield(lua, -2, name);
}

/// The path of the script that a function is from. `lua_getinfo` must have been asked for "S".
inline std::string_view script_path(const lua_Debug& function) {
  return std::string_view(function.source, function.srclen).substr(1);  // After the `@`.
}

}  // namespace elsewhen::sandbox
