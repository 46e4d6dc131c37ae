#include <optional>

#include "lua/binding/binding.h"
#include "lua/binding/userdata.h"
#include "world_methods.h"

/// The methods of `world` for players: their turns, results, teams and figures.

namespace elsewhen {
namespace {

int end_turn(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.unlocked_scene().end_turn(lua_isnoneornil(lua, 2)
                                        ? std::nullopt
                                        : std::optional(binding.entity_at(2, "the next player")));
  return 0;
}

int give_move(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.unlocked_scene().give_move(binding.entity_at(2, "the player"));
  return 0;
}

int win(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  binding.unlocked_scene().win(binding.entity_at(2, "the winner"));
  return 0;
}

int lose(lua_State* lua) {
  Scene& scene = Binding::of_world(lua).unlocked_scene();
  std::vector<Standing> standings;
  for (const EntityId& player : players_of(scene.world())) {
    standings.push_back({.player = player, .rank = 2});
  }
  scene.finish(standings);
  return 0;
}

/// `entry` is a score, or a map with `rank` and `score`.
Standing standing_of(const Value& player, const Value& entry) {
  if (!player.is(ValueType::entity) && !player.is(ValueType::text)) {
    throw Error(ErrorKind::bad_request, "each standing needs its player",
                {.advice = "Write { player = p, rank = 1, score = 10 }."});
  }
  Standing standing{.player = EntityId(player.view()), .score = entry};
  if (entry.is(ValueType::map)) {
    standing.score = entry.at("score");
    if (const Value& rank = entry.at("rank"); !rank.is_nil()) {
      standing.rank = rank.as_integer();
    }
  }
  return standing;
}

int finish(lua_State* lua) {
  Binding& binding = Binding::of_world(lua);
  const Value given = binding.value_at(2);
  std::vector<Standing> standings;
  if (given.is(ValueType::map)) {
    for (const auto& [player, entry] : given.as_map()) {
      standings.push_back(standing_of(player, entry));
    }
  } else if (!given.is_nil()) {
    for (const Value& entry : binding.list_at(2, "the standings")) {
      const bool in_order = !entry.is(ValueType::map);
      standings.push_back(
          in_order ? standing_of(entry, Value::map({{"rank", std::ssize(standings) + 1}}))
                   : standing_of(entry.at("player"), entry));
    }
  }
  binding.unlocked_scene().finish(standings);
  return 0;
}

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
  if (binding.is_table(2)) {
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
  add_methods(lua, {{"end_turn", guarded<end_turn>},
                    {"give_move", guarded<give_move>},
                    {"win", guarded<win>},
                    {"lose", guarded<lose>},
                    {"finish", guarded<finish>},
                    {"allied", guarded<allied>},
                    {"drop_out", guarded<drop_out>},
                    {"count", guarded<count>},
                    {"figure", guarded<figure>}});
}

}  // namespace elsewhen
