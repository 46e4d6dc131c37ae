#pragma once

#include <string>
#include <string_view>

#include "elsewhen/world.h"

/// An imported map as a file of the game: what `board.json` holds, and the stats of the world.

namespace elsewhen {

inline constexpr std::string_view map_file = "imported.map";

/// The text of `imported.map`.
std::string write_saved_map(const World& map);

/// Throws an Error that names file and line.
World read_saved_map(std::string_view text);

}  // namespace elsewhen
