#include "binding.h"
#include "userdata.h"

/// The methods of `world` for teams, dropping out and figures.

namespace elsewhen {
namespace {

int allied(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.push(!lua_isnoneornil(lua, 2) && !lua_isnoneornil(lua, 3) &&
               are_allied(binding.scene().world(), binding.entity_at(2, "a player"),
                          binding.entity_at(3, "a player")));
  return 1;
}

int drop_out(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  std::vector<EntityId> players;
  if (lua_istable(lua, 2) || binding.frozen_at(2) != nullptr) {
    for (const Value& player : binding.list_at(2, "the players")) {
      players.emplace_back(to_label(player));
    }
  } else {
    players.push_back(binding.entity_at(2, "the player"));
  }
  binding.unlocked_scene().drop_out(players);
  return 0;
}

int count(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId player = binding.entity_at(2, "the player");
  const Text figure = binding.text_at(3, "the figure");
  if (!lua_isnoneornil(lua, 4) && lua_type(lua, 4) != LUA_TNUMBER) {
    binding.refuse(4, "the amount", "a number");
  }
  binding.unlocked_scene().count(player, figure,
                                 lua_isnoneornil(lua, 4) ? Value(1) : binding.value_at(4));
  return 0;
}

int figure(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const EntityId player = binding.entity_at(2, "the player");
  binding.push(binding.scene().figure(player, binding.text_at(3, "the figure")));
  return 1;
}

}  // namespace

void add_player_methods(lua_State* lua) {
  add_methods(lua, {{"allied", guarded<allied>},
                    {"drop_out", guarded<drop_out>},
                    {"count", guarded<count>},
                    {"figure", guarded<figure>}});
}

}  // namespace elsewhen
