#pragma once

#include <cstdint>

namespace elsewhen {

/// Places that are spread more thinly than this have positions, but make no grid.
inline constexpr std::int64_t most_cells_a_place = 8;

}  // namespace elsewhen
