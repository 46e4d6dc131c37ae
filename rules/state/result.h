#pragma once

#include <vector>

#include "elsewhen/journal.h"
#include "elsewhen/standings.h"

namespace elsewhen {

/// Gives every player a rank and a score, and marks the match as over. See Scene::finish().
void record_result(Journal& journal, const std::vector<Standing>& given);

/// Marks the players as out, and records the result if that decides the match.
void record_drop_out(Journal& journal, const std::vector<EntityId>& players);

/// Throws an Error unless it is a player who has not dropped out.
void require_playing(const World& world, const EntityId& player);

/// The first player who has not dropped out, going round the seats from this one or from the next.
/// With none, the player itself.
EntityId first_playing_from(const World& world, const EntityId& player);
EntityId first_playing_after(const World& world, const EntityId& player);

}  // namespace elsewhen
