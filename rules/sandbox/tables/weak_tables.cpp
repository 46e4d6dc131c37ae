#include "weak_tables.h"

#include <algorithm>
#include <climits>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "runtime/meter.h"
#include "runtime/raising.h"

namespace elsewhen::sandbox {
namespace {

Error collector_is_visible(std::string_view field, std::string where) {
  return {ErrorKind::card_failed,
          fmt::format("'{}' is not available in a game, as garbage is collected at different times "
                      "from run to run",
                      field),
          {.where = std::move(where)}};
}

}  // namespace

// A script could add `__mode` to a metatable at any time. That would show it the collector, and
// Lua before 5.4.8 may free a weakly held `__newindex` while it writes to it. The collector looks
// for one particular string, so that string is given characters which no script can guess. A later
// "__mode" is then another string, and means nothing.
int reserve_weak_tables(lua_State* lua) {
  constexpr std::string_view mode = "__mode";
  lua_createtable(lua, 0, 1);
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the block is from our own allocator.
  char* characters = const_cast<char*>(lua_pushlstring(lua, mode.data(), mode.size()));
  lua_pushliteral(lua, "k");
  lua_rawset(lua, -3);
  std::random_device noise;
  std::generate_n(characters, mode.size(), [&noise] {
    return static_cast<char>(std::uniform_int_distribution(1, UCHAR_MAX)(noise));
  });
  return luaL_ref(lua, LUA_REGISTRYINDEX);
}

void push_table_with_weak_keys(lua_State* lua) {
  lua_newtable(lua);
  push_registered(lua, interpreter_of(lua).weak_keys);
  lua_setmetatable(lua, -2);
}

void refuse_collector_fields(lua_State* lua) {
  for (const char* field : {"__gc", "__mode"}) {
    if (push_raw_field(lua, -1, field) != LUA_TNIL) {
      raise_exception(lua, collector_is_visible(field, ""));
    }
    lua_pop(lua, 1);
  }
}

void note_metatable(lua_State* lua, int index) {
  const int metatable = lua_absindex(lua, index);
  push_notes(lua, interpreter_of(lua).metatables);
  lua_pushvalue(lua, metatable);
  if (lua_rawget(lua, -2) == LUA_TNIL) {
    charge(lua, cost::conversion);
    lua_pushvalue(lua, metatable);
    push_string(lua, running_line(lua));
    lua_rawset(lua, -4);
  }
  lua_pop(lua, 2);
}

std::optional<Error> find_weak_table(Interpreter& interpreter) {
  lua_State* lua = interpreter.lua;
  // Of several, the least line, so that the answer does not depend on Lua's order of keys.
  std::optional<std::string> where;
  push_registered(lua, interpreter.metatables.table);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 2)) {
    if (push_raw_field(lua, -2, "__mode") != LUA_TNIL && (!where || string_at(lua, -2) < *where)) {
      where = string_at(lua, -2);
    }
  }
  lua_pop(lua, 1);
  if (!where) {
    return std::nullopt;
  }
  return collector_is_visible("__mode", *where);
}

}  // namespace elsewhen::sandbox
