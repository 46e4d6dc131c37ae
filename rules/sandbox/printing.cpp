#include "printing.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "failures.h"
#include "libraries.h"
#include "meter.h"
#include "sealed_tables.h"

namespace elsewhen::sandbox {
namespace {

bool is_nan(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index));
}

void push_type_name(lua_State* lua, int index) {
  if (is_host_table(lua, index)) {
    lua_pushliteral(lua, "table");
    return;
  }
  const int name = luaL_getmetafield(lua, index, "__name");
  if (name == LUA_TSTRING) {
    return;
  }
  if (name != LUA_TNIL) {
    lua_pop(lua, 1);
  }
  lua_pushstring(lua, luaL_typename(lua, index));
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
    charge(lua, cost::library_call + (cost::scan(size) * (conversion == 'q' ? 16 : 1)));
    make_room(lua, size);
  } else {
    normalise_nan(lua, index);
    charge(lua, cost::conversion);
  }
}

}  // namespace

std::string_view push_text(lua_State* lua, int index) {
  const int value = lua_absindex(lua, index);
  const int type = lua_type(lua, value);
  if (type == LUA_TNUMBER) {
    charge(lua, lua_isinteger(lua, value) != 0 ? cost::library_call : cost::conversion);
  }
  if (is_nan(lua, value)) {
    lua_pushliteral(lua, "nan");
  } else if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER ||
             type == LUA_TSTRING) {
    luaL_tolstring(lua, value, nullptr);
  } else if (luaL_callmeta(lua, value, "__tostring") == 0) {
    push_type_name(lua, value);
  } else if (lua_isstring(lua, -1) == 0) {
    fail(lua, "'__tostring' must return a string");
  } else {
    normalise_nan(lua, lua_gettop(lua));
  }
  return string_at(lua, -1);
}

void normalise_nan(lua_State* lua, int index) {
  if (is_nan(lua, index)) {
    lua_pushnumber(lua, std::numeric_limits<lua_Number>::quiet_NaN());
    lua_replace(lua, index);
  }
}

int to_string(lua_State* lua) {
  luaL_checkany(lua, 1);
  charge(lua, cost::element);
  push_text(lua, 1);
  return 1;
}

int print_line(lua_State* lua) {
  const int count = lua_gettop(lua);
  luaL_Buffer line;
  luaL_buffinit(lua, &line);
  for (int i = 1; i <= count; ++i) {
    push_text(lua, i);
    lua_replace(lua, i);
    append(line, i > 1 ? "\t" : "");
    append(line, string_at(lua, i));
  }
  luaL_pushresult(&line);
  const std::string_view text = string_at(lua, -1);
  charge(lua, cost::line + (std::ssize(text) * cost::element));
  if (const auto& print = interpreter_of(lua).host.print) {
    print(text);
  }
  return 0;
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

}  // namespace elsewhen::sandbox
