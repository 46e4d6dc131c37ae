#pragma once

#include "elsewhen/text.h"

/// The stats that a board gives a meaning to, beyond those of the engine.

namespace elsewhen::ide {

/// Where a designer has put a place that is on no grid, in tiles.
inline constexpr Key board_x_key{"board_x"};
inline constexpr Key board_y_key{"board_y"};

/// Of the world: the tool in which its map was drawn.
inline constexpr Key drawn_in_key{"drawn_in"};

}  // namespace elsewhen::ide
