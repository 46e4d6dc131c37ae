#pragma once

#include <QPolygonF>

#include "board_map.h"
#include "camera.h"

class QPainter;

/// The shapes of places and portals, for all that draws or hits them.

namespace elsewhen::ide {

/// Draws a place's outline with the painter's pen and brush.
void draw_place(QPainter& painter, const BoardMap& map, const BoardMap::Place& place,
                const QRectF& area);

/// Whether a point of the map is on a place that is on no grid.
bool holds(const BoardMap::Place& place, QPointF point);

/// The course of a way on the screen.
QPolygonF course_of(const BoardMap& map, const BoardMap::Way& way, const Camera& camera);

}  // namespace elsewhen::ide
