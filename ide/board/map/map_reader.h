#pragma once

#include <cstddef>

#include "elsewhen/look.h"

#include "board_map.h"
#include "board_memory.h"

/// Works out from a world where its places and portals lie.

namespace elsewhen::ide {

/// Changes whenever map_of() would give another map, and costs far less.
std::size_t map_signature(const World& world, const Look& look);

/// A game's look knows nothing of a map that was imported, so the map has the last word then.
BoardMap map_of(const World& world, const Look& look, bool is_imported, BoardMemory& memory);

}  // namespace elsewhen::ide
