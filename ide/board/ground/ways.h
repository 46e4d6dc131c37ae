#pragma once

#include "ground.h"

class QPainter;

namespace elsewhen::ide {

/// The portals that the grid does not stand for, with their labels.
void paint_ways(QPainter& painter, const Ground& ground);

/// The portals of the layers that the look has wires for.
void paint_wires(QPainter& painter, const Ground& ground);

/// The sides between neighbours on the grid that have no portals.
void paint_walls(QPainter& painter, const Ground& ground, const QColor& colour);

/// Says which line is which layer, if there are several.
void paint_legend(QPainter& painter, const Ground& ground);

}  // namespace elsewhen::ide
