#include "binding.h"
#include "entity_stats.h"
#include "userdata.h"

namespace elsewhen {
namespace {

// The metatable is protected, so only Lua itself calls these, with an entity first.
EntityUserdata& entity_data(lua_State* lua) {
  return *static_cast<EntityUserdata*>(lua_touserdata(lua, 1));
}

int get_stat(lua_State* lua) {
  const EntityUserdata& data = entity_data(lua);
  const Key key = data.binding->text_at(2, "a stat's name");
  if (key == keys::name) {
    lua_pushlstring(lua, data.entity.view().data(), data.entity.view().size());
  } else {
    data.binding->push(data.binding->scene().world().get(data.entity, key));
  }
  return 1;
}

int set_stat(lua_State* lua) {
  const EntityUserdata& data = entity_data(lua);
  Binding& binding = *data.binding;
  const Key key = binding.text_at(2, "a stat's name");
  Value value = binding.value_at(3);
  resolve_names(key, value);
  binding.unlocked_scene().set(data.entity, key, value);
  return 0;
}

int each_stat(lua_State* lua) {
  const EntityUserdata& data = entity_data(lua);
  data.binding->push(stats_as_map(lua, data.binding->scene().world(), data.entity));
  luaL_getmetafield(lua, -1, "__pairs");
  lua_insert(lua, -2);
  lua_call(lua, 1, 3);
  return 3;
}

int to_name(lua_State* lua) {
  const EntityId& entity = entity_data(lua).entity;
  lua_pushlstring(lua, entity.view().data(), entity.view().size());
  return 1;
}

/// An entity reads as its name in `..`, whichever side it is on.
int concatenate(lua_State* lua) {
  for (const int side : {1, 2}) {
    if (userdata_at(lua, side, Userdata::Tag::entity) != nullptr) {
      luaL_callmeta(lua, side, "__tostring");
    } else {
      luaL_checkstring(lua, side);
      lua_pushvalue(lua, side);
    }
  }
  lua_concat(lua, 2);
  return 1;
}

template <bool OrEqual>
int comes_before(lua_State* lua) {
  const Binding& binding = Binding::of(lua);
  for (const int side : {1, 2}) {
    if (binding.handle_at(side) == nullptr) {
      binding.refuse(side, "what an entity is compared with", "an entity");
    }
  }
  const auto order = *binding.handle_at(1) <=> *binding.handle_at(2);
  lua_pushboolean(lua, order < 0 || (OrEqual && order == 0) ? 1 : 0);
  return 1;
}

int release_entity(lua_State* lua) {
  entity_data(lua).entity = {};
  return 0;
}

}  // namespace

void push_entity_metatable(lua_State* lua) {
  push_protected_metatable(lua, "entity",
                           {{"__index", guarded<get_stat>},
                            {"__newindex", guarded<set_stat>},
                            {"__pairs", guarded<each_stat>},
                            {"__tostring", to_name},
                            {"__concat", concatenate},
                            {"__lt", guarded<comes_before<false>>},
                            {"__le", guarded<comes_before<true>>},
                            {"__gc", release_entity}});
}

}  // namespace elsewhen
