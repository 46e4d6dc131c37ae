#include "elsewhen/standings.h"

#include <algorithm>

#include "elsewhen/error.h"
#include "elsewhen/question.h"
#include "elsewhen/secrets.h"
#include "elsewhen/stats.h"

namespace elsewhen {

std::vector<EntityId> players_of(const World& world) {
  std::vector<EntityId> players;
  if (const Value& list = world.get(world_entity, keys::players); !list.is_nil()) {
    for (const Value& player : list.as_list()) {
      players.push_back(player.as_entity());
    }
  }
  return players;
}

std::vector<EntityId> players_playing(const World& world) {
  std::vector<EntityId> players = players_of(world);
  std::erase_if(players, [&world](const EntityId& each) { return has_dropped_out(world, each); });
  return players;
}

std::vector<EntityId> players_to_move(const World& world) {
  std::vector<EntityId> players;
  const Value& together = world.get(world_entity, together_key);
  if (!together.is_nil() && world.get(world_entity, questions_key).is_nil()) {
    std::ranges::transform(together.as_list(), std::back_inserter(players), &Value::as_entity);
  } else if (const std::optional<EntityId> player = player_to_move(world)) {
    players.push_back(*player);
  }
  return players;
}

std::optional<EntityId> player_to_move(const World& world) {
  if (const Value& questions = world.get(world_entity, questions_key); !questions.is_nil()) {
    return questions.as_list().at(0).at("player").as_entity();
  }
  if (const Value& together = world.get(world_entity, together_key); !together.is_nil()) {
    return together.as_list().at(0).as_entity();
  }
  return player_in_turn(world);
}

std::optional<EntityId> player_in_turn(const World& world) {
  const Value& player = world.get(world_entity, keys::to_move);
  return player.is_nil() ? std::nullopt : std::optional(player.as_entity());
}

bool has_finished(const World& world) {
  return world.get(world_entity, keys::over).is_true();
}

bool has_dropped_out(const World& world, const EntityId& player) {
  return !world.get(player, out_key).is_nil();
}

bool are_allied(const World& world, const EntityId& one, const EntityId& other) {
  const Value& team = world.get(one, keys::team);
  return one == other || (!team.is_nil() && team == world.get(other, keys::team));
}

void require_player(const World& world, const EntityId& name) {
  const std::vector<EntityId> players = players_of(world);
  if (std::ranges::count(players, name) == 0) {
    std::vector<std::string> known(players.size());
    std::ranges::transform(players, known.begin(), &EntityId::str);
    throw unknown_name("player", name.str(), known);
  }
}

std::vector<Standing> standings_of(const World& world) {
  std::vector<Standing> standings;
  if (has_finished(world)) {
    for (const EntityId& player : players_of(world)) {
      standings.push_back(
          {player, world.get(player, keys::rank).as_integer(), world.get(player, keys::score)});
    }
  }
  return standings;
}

}  // namespace elsewhen
