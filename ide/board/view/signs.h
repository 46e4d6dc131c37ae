#pragma once

#include "stage.h"

namespace elsewhen::ide {

/// Paints a record's marks over the things, and on a board of lines the dot of the last move.
void paint_signs(QPainter& painter, Stage& stage, const Theme& theme);

}  // namespace elsewhen::ide
