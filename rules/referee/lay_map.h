#pragma once

#include <optional>
#include <vector>

#include "elsewhen/grid.h"
#include "elsewhen/scene.h"

/// How a set-up and an imported map share the world.

namespace elsewhen {

/// Before the set-up: makes the map's places and the portals between them, and gives its stats to
/// the world.
void lay_map(Journal& journal, const World& map);

/// After the set-up: adds the things of a map that was exported with them. If the set-up has made
/// things of the same type, the map is a position of this game, and its things take their place.
void furnish_map(Journal& journal, const World& map);

/// As lay_grid(). But a map stands for a grid whose places are not named by the game, or are named
/// as the map's are: nothing is made then, and its places are returned.
std::vector<EntityId> grid_in(Scene& scene, const Grid& grid);

/// As Editor::create(). But where the map has a place of that name, a place is that one, and a
/// thing is called `name#2`.
EntityId create_in(Scene& scene, const Text& kind, const std::optional<EntityId>& name,
                   const std::vector<Stat>& stats);

}  // namespace elsewhen
