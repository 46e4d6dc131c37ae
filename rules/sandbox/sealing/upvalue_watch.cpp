#include "upvalue_watch.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include <fmt/core.h>

#include "bytecode/dump.h"
#include "tables/sealed_tables.h"

namespace elsewhen::sandbox {
namespace {

/// Stricter than `==`, for which 1 is 1.0, 0.0 is -0.0, and NaN is not itself.
bool identical(lua_State* lua, int left, int right) {
  if (lua_type(lua, left) != LUA_TNUMBER || lua_type(lua, right) != LUA_TNUMBER) {
    return lua_rawequal(lua, left, right) != 0;
  }
  if (lua_isinteger(lua, left) != 0 || lua_isinteger(lua, right) != 0) {
    return lua_isinteger(lua, left) == lua_isinteger(lua, right) &&
           lua_rawequal(lua, left, right) != 0;
  }
  return std::bit_cast<std::uint64_t>(lua_tonumber(lua, left)) ==
         std::bit_cast<std::uint64_t>(lua_tonumber(lua, right));
}

}  // namespace

void UpvalueWatch::add_function(lua_State* lua) {
  lua_Debug function{};
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">S", &function);
  const std::string_view path = script_path(function);

  for (const auto& [upvalue, line] : upvalue_assignments(lua)) {
    if (values_ == LUA_NOREF) {
      lua_newtable(lua);
      values_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    const auto [entry, is_new] =
        by_identity_.try_emplace(lua_upvalueid(lua, -1, upvalue), variables_.size());
    if (is_new) {
      const char* name = lua_getupvalue(lua, -1, upvalue);
      lua_copy(lua, -2, -1);
      variables_.push_back(
          {.function = luaL_ref(lua, LUA_REGISTRYINDEX), .upvalue = upvalue, .name = name});
    }
    variables_[entry->second].writers.push_back(
        {.function = lua_topointer(lua, -1), .where = fmt::format("{}:{}", path, line)});
  }
}

lua_Integer UpvalueWatch::first_slot(int depth) const {
  return (static_cast<lua_Integer>(variables_.size()) * depth) + 1;
}

void UpvalueWatch::remember(lua_State* lua, int depth) const {
  push_registered(lua, values_);
  lua_Integer slot = first_slot(depth);
  for (const Variable& variable : variables_) {
    push_registered(lua, variable.function);
    lua_getupvalue(lua, -1, variable.upvalue);
    lua_rawseti(lua, -3, slot++);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
}

std::optional<Error> UpvalueWatch::restore(lua_State* lua, int depth, const void* called) const {
  std::optional<Error> error;
  push_registered(lua, values_);
  const int values = lua_gettop(lua);
  lua_Integer slot = first_slot(depth);
  for (const Variable& variable : variables_) {
    push_registered(lua, variable.function);
    lua_getupvalue(lua, -1, variable.upvalue);
    lua_rawgeti(lua, values, slot++);
    if (!identical(lua, -1, -2)) {
      lua_setupvalue(lua, -3, variable.upvalue);
      if (!error) {
        error = changed(variable, called);
      }
    }
    lua_settop(lua, values);
  }
  lua_pop(lua, 1);
  return error;
}

Error UpvalueWatch::changed(const Variable& variable, const void* called) {
  const auto own = std::ranges::find(variable.writers, called, &Writer::function);
  const Writer& blamed = own == variable.writers.end() ? variable.writers.front() : *own;
  return {ErrorKind::hidden_state,
          fmt::format("the local '{}' outlives the card, and cannot be changed once the game has "
                      "loaded",
                      variable.name),
          {.where = blamed.where, .advice = std::string(hidden_state_advice)}};
}

}  // namespace elsewhen::sandbox
