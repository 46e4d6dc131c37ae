#pragma once

#include <QRectF>

#include "elsewhen/card.h"

class QPainter;

namespace elsewhen::ide {

/// A picture for a card that the game gives none. The kind picks the motif: a flare for a trigger,
/// a seal for a prereq, a landscape for an action. The name picks the colours and shapes.
void paint_made_up_art(QPainter& painter, const QRectF& area, CardKind kind, const Text& name);

}  // namespace elsewhen::ide
