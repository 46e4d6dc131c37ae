#pragma once

#include "ground.h"

class QPainter;

/// A board whose places are where its lines cross.

namespace elsewhen::ide {

/// The wood, the lines, the star points and the coordinates.
void paint_lined_board(QPainter& painter, const Ground& ground);

}  // namespace elsewhen::ide
