#pragma once

#include <string>
#include <vector>

#include <QString>

#include "ground.h"
#include "map/board_map.h"

class QPainter;

namespace elsewhen::ide {

/// What a column or a row is called: by the look's `names`, or else by its number.
QString coordinate(const std::vector<std::string>& names, int number);

/// How many pixels the frame and the coordinates need around the map.
double ground_margin(const BoardMap& map, const BoardLook& look);

/// Beside a grid of tiles or hexagons, or in the outer tiles of a checkered one.
void paint_coordinates(QPainter& painter, const Ground& ground);

}  // namespace elsewhen::ide
