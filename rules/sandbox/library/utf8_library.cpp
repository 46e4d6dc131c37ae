#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "libraries.h"
#include "runtime/meter.h"
#include "wrapping.h"

// The stock functions of `utf8`, made to pay for their loops.
namespace elsewhen::sandbox {
namespace {

/// The bytes from the position at `from` to that at `to`, which count from the end if negative.
std::size_t bytes_between(lua_State* lua, lua_Integer from, lua_Integer to) {
  const auto size = static_cast<lua_Integer>(string_argument(lua, 1).size());
  const auto within = [size](lua_Integer position) {
    return std::clamp<lua_Integer>(position < 0 ? size + position + 1 : position, 0, size);
  };
  return static_cast<std::size_t>(std::abs(within(to) - within(from)));
}

/// For a function whose range is its second and third argument.
int charge_for_range(lua_State* lua, lua_Integer from, lua_Integer usual_end) {
  const lua_Integer to = luaL_optinteger(lua, 3, usual_end);
  charge(lua, cost::element + static_cast<std::int64_t>(bytes_between(lua, from, to)));
  return run_wrapped(lua);
}

int count_characters(lua_State* lua) {
  return charge_for_range(lua, luaL_optinteger(lua, 2, 1), -1);
}

int code_points(lua_State* lua) {
  const lua_Integer from = luaL_optinteger(lua, 2, 1);
  return charge_for_range(lua, from, from);
}

int character_offset(lua_State* lua) {
  const bool forwards = luaL_checkinteger(lua, 2) >= 0;
  const lua_Integer from = luaL_optinteger(lua, 3, forwards ? 1 : -1);
  const int results = run_wrapped(lua);
  const lua_Integer end = forwards ? -1 : 1;
  const lua_Integer to = lua_isnil(lua, -1) ? end : lua_tointeger(lua, -1);
  charge(lua, cost::element + cost::scan(bytes_between(lua, from, to)));
  return results;
}

}  // namespace

void adapt_utf8_library(lua_State* lua) {
  wrap_function(lua, "char", charge_for_arguments);
  wrap_function(lua, "codepoint", code_points);
  wrap_function(lua, "len", count_characters);
  wrap_function(lua, "offset", character_offset);
}

}  // namespace elsewhen::sandbox
