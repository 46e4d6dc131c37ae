#pragma once

#include "elsewhen/tile_grid.h"

#include "tilesets.h"

class QPainter;

/// The objects of a Tiled map's layer, in the map's pixels and without the layer's offset.

namespace elsewhen::ide {

struct TileObject {
  QImage image;
  QTransform placing;
};

/// Those that are tiles, from the back to the front.
std::vector<TileObject> tile_objects(const Value& layer, const TileGrid& grid, Tilesets& tilesets);

/// The others: outlines, points and texts. They are drawn at the screen's resolution.
void paint_shapes(QPainter& painter, const Value& layer, const TileGrid& grid);

}  // namespace elsewhen::ide
