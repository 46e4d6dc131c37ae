#pragma once

#include <QRectF>

#include "ide/art.h"
#include "ide/theme.h"

#include "card_face.h"

class QPainter;

namespace elsewhen::ide {

/// Draws it upright, or as a strip if the area is wider than it is high.
void paint_card(QPainter& painter, const QRectF& area, const CardFace& face, Art& art,
                const Theme& theme);

bool has_card_shaped_art(const CardFace& face, Art& art);

/// As it lies on a table: art that has a card's shape is all of its face.
void paint_on_table(QPainter& painter, const QRectF& area, const CardFace& face, Art& art,
                    const Theme& theme);

}  // namespace elsewhen::ide
