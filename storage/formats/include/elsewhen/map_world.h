#pragma once

#include "elsewhen/map_file.h"

namespace elsewhen {

/// A world of just the map: a place for each node, a portal for each way that an edge leads, and
/// the map's own stats on the entity `world`. A stat whose name is the engine's gets `data_` before
/// it, and a place whose name is the engine's or `taken` gets `place_`. Throws `bad_input` if an
/// attribute that `write_map.h` adds has been spoilt.
World world_of(const MapFile& map, const EntitySet& taken = {});

}  // namespace elsewhen
