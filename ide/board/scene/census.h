#pragma once

#include <cstddef>

#include "elsewhen/look.h"

#include "map/board_memory.h"

namespace elsewhen::ide {

/// What must be known of all things, whether they are on the screen or not.
struct Census {
  EntitySet nowhere;  ///< Those that belong on the board but have no place on it.
  std::size_t things = 0;
};

/// It also numbers their types in the memory, so that no type's shape depends on the camera.
Census take_census(const World& world, const Look& look, BoardMemory& memory);

}  // namespace elsewhen::ide
