#pragma once

#include <QColor>

class QWidget;

namespace elsewhen::ide {

/// The ground of a strip above the panels, in a viewer's colour. It is for the strip's
/// paintEvent().
void paint_strip(QWidget& strip, QColor colour);

}  // namespace elsewhen::ide
