#pragma once

#include <string>

#include <QRectF>

#include "ide/art.h"

class QPainter;

namespace elsewhen::ide {

/// Fills the area with the picture, and rounds its corners.
void paint_rounded(QPainter& painter, const QRectF& area, const QPixmap& picture, double radius);

/// Draws a picture of the game's in a square. Returns whether there was one.
bool paint_icon(QPainter& painter, const QRectF& area, const std::string& path, Art& art);

}  // namespace elsewhen::ide
