#pragma once

#include <cstdint>
#include <initializer_list>

#include <lua.hpp>

#include "elsewhen/value.h"

/// The three kinds of userdata that a game sees. The sandbox gives scripts no other, so the tag at
/// the front tells them apart without a look at the metatable.

namespace elsewhen {

class Binding;

struct Userdata {
  enum class Tag : std::uint8_t { world, entity, frozen };

  Tag tag;
  Binding* binding;
};

struct EntityUserdata : Userdata {
  EntityId entity;
};

/// A list or a map.
struct FrozenUserdata : Userdata {
  Value value;
};

/// Null unless the value at `index` is a userdata with that tag.
inline Userdata* userdata_at(lua_State* lua, int index, Userdata::Tag tag) {
  auto* data = static_cast<Userdata*>(lua_touserdata(lua, index));
  return data != nullptr && data->tag == tag ? data : nullptr;
}

using Methods = std::initializer_list<luaL_Reg>;

/// Adds some methods to the table on top of the stack.
using AddMethods = void (*)(lua_State* lua);

/// Adds functions to the table on top of the stack.
inline void add_methods(lua_State* lua, Methods methods) {
  for (const auto& [name, function] : methods) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
  }
}

/// Pushes a metatable that scripts can neither read nor replace. Lua's errors use the name.
inline void push_protected_metatable(lua_State* lua, const char* name, Methods methods) {
  lua_newtable(lua);
  add_methods(lua, methods);
  for (const char* field : {"__name", "__metatable"}) {
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, field);
  }
}

/// Each pushes a new metatable.
void push_entity_metatable(lua_State* lua);
void push_frozen_metatable(lua_State* lua);
void push_world_metatable(lua_State* lua, Binding& binding, AddMethods add_world_methods);

}  // namespace elsewhen
