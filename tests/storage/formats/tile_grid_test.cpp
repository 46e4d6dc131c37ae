#include "elsewhen/tile_grid.h"

#include <gmock/gmock.h>

namespace elsewhen::test {
namespace {

void expect_to_find_every_corner(const TileGrid& grid) {
  for (int index = 0; index < 25; ++index) {
    const TileGrid::Cell cell{index / 5 - 2, index % 5 - 2};
    const TileGrid::Point centre = grid.centre_of(cell);
    for (const TileGrid::Point corner : grid.outline()) {
      EXPECT_EQ(grid.cell_at({centre.x + 0.97 * corner.x, centre.y + 0.97 * corner.y}), cell);
      EXPECT_NE(grid.cell_at({centre.x + 1.03 * corner.x, centre.y + 1.03 * corner.y}), cell);
    }
  }
}

TEST(TileGrid, APointIsInTheCellWhoseOutlineHoldsIt) {
  for (const char* orientation : {"orthogonal", "isometric", "staggered", "hexagonal"}) {
    for (int way = 0; way < 4; ++way) {
      SCOPED_TRACE(orientation + std::to_string(way));
      expect_to_find_every_corner(
          TileGrid(Value::map({{"orientation", orientation},
                               {"height", 3},
                               {"tilewidth", 61},
                               {"tileheight", 24},
                               {"hexsidelength", 9},
                               {"staggeraxis", way < 2 ? "x" : "y"},
                               {"staggerindex", way % 2 == 0 ? "even" : "odd"}})));
    }
  }
}

}  // namespace
}  // namespace elsewhen::test
