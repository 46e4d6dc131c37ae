#pragma once

#include <string>

#include "elsewhen/match.h"
#include "elsewhen/seating.h"

namespace elsewhen {

/// As player_named(), for the name in a player's `bot` stat, which may come from anyone. A script
/// must be one of the game's files, and a search is held to a modest effort.
Chooser player_named_by_game(const std::string& name, const Seating& seating = {});

}  // namespace elsewhen
