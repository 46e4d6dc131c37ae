#include <algorithm>

#include <fmt/core.h>

#include "binding.h"
#include "userdata.h"

namespace elsewhen {
namespace {

/// Reached when the table of methods lacks the key. The binding is its upvalue.
int get_property(lua_State* lua) {
  Binding& binding = *static_cast<Binding*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const Text name = binding.text_at(2, "a field of the world");
  const Scene& scene = binding.scene();
  const auto push_stat = [&](const Key& key) {
    binding.push(scene.world().get(world_entity, key));
  };
  if (name == Text("turn")) {
    lua_pushinteger(lua, scene.turn().number);
  } else if (name == Text("globals")) {
    binding.push(world_entity);
  } else if (name == Text("options")) {
    push_stat(keys::options);
  } else if (name == Text("players")) {
    binding.push_sequence(players_of(scene.world()));
  } else if (name == Text("playing")) {
    binding.push_sequence(players_playing(scene.world()));
  } else if (name == Text("deciding")) {
    binding.push_sequence(players_to_move(scene.world()));
  } else if (name == Text("to_move")) {
    push_stat(keys::to_move);
  } else if (name == Text("over")) {
    binding.push(has_finished(scene.world()));
  } else if (name == Text("result")) {
    push_stat(keys::result);
  } else {
    std::vector<std::string> known{"turn",     "globals", "options", "players", "playing",
                                   "deciding", "to_move", "over",    "result"};
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
      known.emplace_back(lua_tostring(lua, -2));
    }
    std::ranges::sort(known);
    throw Error(ErrorKind::bad_request, fmt::format("the world has no '{}'", name.view()),
                {.advice = "Its own stats are in world.globals. " +
                           unknown_name("field", name.str(), known).advice()});
  }
  return 1;
}

int refuse_field(lua_State* /*lua*/) {
  throw Error(ErrorKind::bad_request, "the fields of the world cannot be set",
              {.advice = "Keep stats of the whole world in world.globals."});
}

}  // namespace

void push_world_metatable(lua_State* lua, Binding& binding, AddMethods add_world_methods) {
  push_protected_metatable(lua, "world", {{"__newindex", guarded<refuse_field>}});

  // Methods are found by Lua's own table look-up; only the properties cost a call.
  lua_newtable(lua);
  add_world_methods(lua);
  lua_newtable(lua);
  lua_pushlightuserdata(lua, &binding);
  lua_pushcclosure(lua, guarded<get_property>, 1);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "__index");
}

}  // namespace elsewhen
