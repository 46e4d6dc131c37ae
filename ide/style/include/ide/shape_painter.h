#pragma once

#include <QColor>
#include <QRectF>

#include "elsewhen/look_parts.h"

class QPainter;

namespace elsewhen::ide {

/// Draws a shape as large as fits in the area: the cells that it reaches in `colour`, and the piece
/// and a faint grid in `ink`. With `y_up` a positive y is drawn upwards, as on such a board.
void paint_shape(QPainter& painter, const QRectF& area, const ShapeDiagram& shape,
                 const QColor& colour, const QColor& ink, bool y_up = false);

}  // namespace elsewhen::ide
