#pragma once

#include <QColor>
#include <QPixmap>

#include "ide/frame.h"

namespace elsewhen::ide {

QColor player_colour(const Frame& frame, const EntityId& player);

/// A dot of that colour, to stand beside their name.
QPixmap player_dot(const Frame& frame, const EntityId& player, double pixel_ratio);

}  // namespace elsewhen::ide
