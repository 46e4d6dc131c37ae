#include <algorithm>
#include <cstdlib>
#include <limits>

#include "libraries.h"
#include "meter.h"
#include "pattern_library.h"
#include "printing.h"

// The stock functions of `string` and `utf8`, made to pay for their loops. A long string that one
// of them makes is also charged for by the allocator.
namespace elsewhen::sandbox {
namespace {

int charge_for_results(lua_State* lua) {
  const int results = run_wrapped(lua);
  charge(lua, results * cost::element);
  return results;
}

int repeat_string(lua_State* lua) {
  const std::size_t piece = string_argument(lua, 1).size();
  const lua_Integer times = luaL_checkinteger(lua, 2);
  const std::size_t separator = lua_isnoneornil(lua, 3) ? 0 : string_argument(lua, 3).size();
  if (times <= 0 || piece + separator == 0) {
    lua_pushliteral(lua, "");
    return 1;
  }
  // What can never fit is left to fail for its size, which says more than a count of instructions.
  const auto copies = static_cast<std::size_t>(times);
  if (copies <= interpreter_of(lua).budgets.memory / (piece + separator)) {
    charge(lua, cost::library_call + cost::scan(copies));
    make_room(lua, copies * (piece + separator));
  }
  return run_wrapped(lua);
}

int pack_values(lua_State* lua) {
  for (int i = 2; i <= lua_gettop(lua); ++i) {
    normalise_nan(lua, i);
  }
  // The padding of `c1000000` is written a byte at a time, even if a later option then fails.
  constexpr std::size_t largest = std::numeric_limits<int>::max();
  std::size_t size = 0;
  for (const char c : string_argument(lua, 1)) {
    if (c >= '0' && c <= '9') {
      size = std::min((size * 10) + static_cast<std::size_t>(c - '0'), largest);
    } else {
      charge(lua, cost::scan(size));
      size = 0;
    }
  }
  charge(lua, cost::scan(size));
  return charge_for_arguments(lua);
}

int unpack_values(lua_State* lua) {
  const std::string_view format = string_argument(lua, 1);
  charge(lua, cost::library_call + (static_cast<std::int64_t>(format.size()) * cost::element));
  if (format.find('z') != std::string_view::npos) {
    // The search for a zero that is not there reads all the rest.
    const std::string_view data = string_argument(lua, 2);
    charge(lua, cost::bulk(data.size() - (data.rfind('\0') + 1)));
  }
  return run_wrapped(lua);
}

/// The bytes from the position at `from` to that at `to`, which count from the end if negative.
std::size_t bytes_between(lua_State* lua, lua_Integer from, lua_Integer to) {
  const auto size = static_cast<lua_Integer>(string_argument(lua, 1).size());
  const auto within = [size](lua_Integer position) {
    return std::clamp<lua_Integer>(position < 0 ? size + position + 1 : position, 0, size);
  };
  return static_cast<std::size_t>(std::abs(within(to) - within(from)));
}

int charge_for_range(lua_State* lua, bool to_the_end) {
  const lua_Integer from = luaL_optinteger(lua, 2, 1);
  const lua_Integer to = luaL_optinteger(lua, 3, to_the_end ? -1 : from);
  charge(lua, cost::element + static_cast<std::int64_t>(bytes_between(lua, from, to)));
  return run_wrapped(lua);
}

int count_characters(lua_State* lua) {
  return charge_for_range(lua, true);
}

int code_points(lua_State* lua) {
  return charge_for_range(lua, false);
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

void adapt_string_metatable(lua_State* lua) {
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  // Arithmetic on a string reads it as a number.
  for (const char* name :
       {"__add", "__sub", "__mul", "__div", "__mod", "__pow", "__idiv", "__unm"}) {
    wrap_function(lua, name, charge_for_arguments);
  }
  lua_pushliteral(lua, "string");
  lua_setfield(lua, -2, "__metatable");
  lua_pop(lua, 2);
}

}  // namespace

void adapt_string_library(lua_State* lua) {
  lua_pushnil(lua);
  lua_setfield(lua, -2, "dump");
  add_pattern_functions(lua);
  for (const char* name : {"char", "lower", "packsize", "reverse", "upper"}) {
    wrap_function(lua, name, charge_for_arguments);
  }
  wrap_function(lua, "byte", charge_for_results);
  wrap_function(lua, "format", format_string);
  wrap_function(lua, "pack", pack_values);
  wrap_function(lua, "rep", repeat_string);
  wrap_function(lua, "sub", charge_for_results);
  wrap_function(lua, "unpack", unpack_values);
  adapt_string_metatable(lua);
}

void adapt_utf8_library(lua_State* lua) {
  wrap_function(lua, "char", charge_for_arguments);
  wrap_function(lua, "codepoint", code_points);
  wrap_function(lua, "len", count_characters);
  wrap_function(lua, "offset", character_offset);
}

}  // namespace elsewhen::sandbox
