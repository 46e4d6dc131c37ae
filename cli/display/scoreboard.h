#pragma once

#include "elsewhen/look.h"

#include "console/console.h"

/// How the players stand: their teams, resources and ranks, and the game's figures.

namespace elsewhen::cli {

/// It prints only what there is, which may be nothing. A resource that the viewer does not see on
/// another player is unknown, where otherwise it would be 0.
void print_players(Console& console, const World& world, const Look& look,
                   const std::optional<EntityId>& viewer);
void print_figures(Console& console, const World& world);

Json players_json(const World& world, const Look& look);
Json figures_json(const World& world);

}  // namespace elsewhen::cli
