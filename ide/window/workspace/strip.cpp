#include "strip.h"

#include <QPainter>
#include <QWidget>

namespace elsewhen::ide {

void paint_strip(QWidget& strip, QColor colour) {
  QPainter painter(&strip);
  painter.fillRect(0, 0, 7, strip.height(), colour);
  colour.setAlpha(70);
  painter.fillRect(strip.rect(), colour);
}

}  // namespace elsewhen::ide
