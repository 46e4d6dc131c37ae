#include "elsewhen/standings.h"

#include <algorithm>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"

namespace elsewhen {

std::vector<EntityId> players_of(const World& world) {
  std::vector<EntityId> players;
  if (const Value& list = world.turn_stats().players; !list.is_nil()) {
    players.reserve(list.as_list().size());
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
  const Value& together = world.turn_stats().together;
  if (!together.is_nil() && world.turn_stats().questions.is_nil()) {
    std::ranges::transform(together.as_list(), std::back_inserter(players), &Value::as_entity);
  } else if (const std::optional<EntityId> player = player_to_move(world)) {
    players.push_back(*player);
  }
  return players;
}

std::optional<EntityId> player_to_move(const World& world) {
  if (const Value& questions = world.turn_stats().questions; !questions.is_nil()) {
    return questions.as_list().at(0).at("player").as_entity();
  }
  if (const Value& together = world.turn_stats().together; !together.is_nil()) {
    return together.as_list().at(0).as_entity();
  }
  return player_in_turn(world);
}

bool are_allied(const World& world, const EntityId& one, const EntityId& other) {
  const Value& team = world.get(one, keys::team);
  return one == other || (!team.is_nil() && team == world.get(other, keys::team));
}

void require_player(const World& world, const EntityId& name) {
  const Value& seats = world.turn_stats().players;
  const auto has_name = [&name](const Value& player) { return player.as_entity() == name; };
  if (seats.is_nil() || std::ranges::none_of(seats.as_list(), has_name)) {
    const std::vector<EntityId> players = players_of(world);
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
