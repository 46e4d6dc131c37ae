#pragma once

#include <QColor>
#include <QRectF>

#include "ide/art.h"

class QPainter;

/// What a look puts around a picture, on a token, a tile or a card alike.

namespace elsewhen::ide {

/// What the picture stands on.
void paint_base(QPainter& painter, const QRectF& area, TokenBase base, const QColor& colour);

/// In the corners of the area, unless that is too small for them to be read. `ratio` is how many of
/// the painter's units make a pixel of the screen.
void paint_badges(QPainter& painter, const QRectF& area, const Appearance& look, Art& art,
                  double ratio = 1);

}  // namespace elsewhen::ide
