#pragma once

#include <QColor>
#include <QIcon>

namespace elsewhen::ide {

/// A dot of one colour, for a menu.
QIcon swatch(const QColor& colour);

}  // namespace elsewhen::ide
