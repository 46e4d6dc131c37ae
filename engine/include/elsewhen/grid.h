#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "elsewhen/editor.h"

namespace elsewhen {

struct Grid {
  /// Hexagons have their even rows shifted right.
  enum class Portals : std::uint8_t { none, orthogonal, all_around, hexagonal };

  std::int64_t width = 0;
  std::int64_t height = 0;
  Portals portals = Portals::orthogonal;
  Text layer = default_layer;
  /// Stats for every place, beside its `x` and `y`.
  std::vector<Stat> stats{};
  /// Names the place in column x and row y. Without it, places are called `x,y`.
  std::function<EntityId(std::int64_t x, std::int64_t y)> name{};
};

/// Makes a grid's places, and portals both ways between neighbours. Returns the places row by row.
std::vector<EntityId> lay_grid(Editor& editor, const Grid& grid);

}  // namespace elsewhen
