#include <algorithm>
#include <cstdint>
#include <limits>
#include <string_view>

#include "libraries.h"
#include "pattern_library.h"
#include "runtime/allocator.h"
#include "runtime/meter.h"
#include "runtime/raising.h"
#include "value_text.h"
#include "wrapping.h"

// The stock functions of `string`, made to pay for their loops. A long string that one of them
// makes is also charged for by the allocator.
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

/// Readies one argument of `string.format`, so that the stock function sees no address.
void prepare_argument(lua_State* lua, int index, char conversion) {
  if (conversion == 's') {
    push_text(lua, index);
    lua_replace(lua, index);
  }
  if (lua_type(lua, index) == LUA_TSTRING) {
    const std::size_t size = lua_rawlen(lua, index);
    // Quoting writes each control character through snprintf.
    constexpr std::int64_t slowness_of_quoting = 16;
    charge(lua,
           cost::library_call + (cost::scan(size) * (conversion == 'q' ? slowness_of_quoting : 1)));
    make_room(lua, size);
  } else {
    normalise_nan(lua, index);
    charge(lua, cost::conversion);
  }
}

int format_string(lua_State* lua) {
  const std::string_view format = string_argument(lua, 1);
  charge(lua, cost::library_call + cost::scan(format.size()));
  int argument = 1;
  std::int64_t reals = 0;
  for (std::size_t at = format.find('%'); at != std::string_view::npos;
       at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #0123456789.", at + 1);
    if (at == std::string_view::npos) {
      break;
    }
    if (format[at] == 'p') {
      fail(lua, "'%p' is not available in a game, as addresses differ from run to run");
    }
    if (format[at] != '%' && argument < lua_gettop(lua)) {
      prepare_argument(lua, ++argument, format[at]);
      reals += format[at] == 'f' ? 1 : 0;
    }
  }
  const int results = run_wrapped(lua);
  // A large real has hundreds of digits, and each takes long to find.
  constexpr std::int64_t most_digits = 400;
  charge(lua, std::min<std::int64_t>(reals * most_digits, std::ssize(string_at(lua, -1))) *
                  cost::element);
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

}  // namespace elsewhen::sandbox
