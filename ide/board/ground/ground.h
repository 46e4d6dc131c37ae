#pragma once

#include <cstddef>

#include <QColor>

#include "ide/theme.h"

#include "map/board_map.h"
#include "map/camera.h"
#include "scene/board_scene.h"
#include "tiled/tiled_picture.h"

namespace elsewhen::ide {

/// Beyond so many shapes, smooth edges cost more than a frame.
inline constexpr std::size_t most_smooth = 1200;

/// Below this width of a tile, places are plain squares and portals plain lines.
inline constexpr double least_unit_for_shapes = 9;

/// The part of a board that things stand on: places, portals, walls and coordinates. It points into
/// a stage, and lives for one painting.
struct Ground {
  const BoardMap* map;
  const BoardLook* look;
  const BoardScene* scene;
  const Camera* camera;
  const Theme* theme;
  TiledPicture* tiled;  ///< Null unless the map is from Tiled.
};

/// Of the frame around a grid, in pixels. 0 if the look has none.
double frame_width(const Ground& ground);

/// The colour of a board of lines.
QColor wood_of(const BoardLook& look);

/// The colours of the places that have none of their own.
class TileColours {
public:
  explicit TileColours(const Ground& ground);

  const QColor& first() const { return even_; }
  const QColor& of(QPoint cell) const { return (cell.x() + cell.y()) % 2 == 0 ? even_ : odd_; }

private:
  // They differ only on a checkered board.
  QColor even_;
  QColor odd_;
};

}  // namespace elsewhen::ide
