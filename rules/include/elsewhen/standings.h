#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "elsewhen/stats.h"
#include "elsewhen/world.h"

/// Who plays, whose go it is and who won, read from the world's stats.

namespace elsewhen {

/// In seat order. Empty for a simulation.
std::vector<EntityId> players_of(const World& world);
/// Those who have not dropped out.
std::vector<EntityId> players_playing(const World& world);
/// Who may decide now: the player who is being asked, or those who have yet to seal their moves, or
/// else the one whose turn it is.
std::vector<EntityId> players_to_move(const World& world);
/// The first of them. None in a simulation.
std::optional<EntityId> player_to_move(const World& world);
/// Whose turn it is, whoever is being asked.
inline std::optional<EntityId> player_in_turn(const World& world) {
  const Value& player = world.turn_stats().to_move;
  return player.is_nil() ? std::nullopt : std::optional(player.as_entity());
}

inline bool has_finished(const World& world) {
  return world.turn_stats().over.is_true();
}

inline bool has_dropped_out(const World& world, const EntityId& player) {
  return world.turn_stats().dropouts > 0 && !world.get(player, keys::out).is_nil();
}

/// Whether they are the same player, or in one team.
bool are_allied(const World& world, const EntityId& one, const EntityId& other);

/// Throws an Error that lists the players, unless `name` is one.
void require_player(const World& world, const EntityId& name);

/// How one player came out of a match.
struct Standing {
  /// A player, or the name of a team for all its players.
  EntityId player;
  /// 1 is a win; if nobody has it, all lose. Without it, the rank follows from the scores.
  std::optional<std::int64_t> rank{};
  /// A number. Without it: 1 for a win, 0.5 for a draw and 0 for a loss.
  Value score{};
};

/// One standing for each player, with rank and score. Empty until the match has finished.
std::vector<Standing> standings_of(const World& world);

}  // namespace elsewhen
