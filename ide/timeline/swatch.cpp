#include "swatch.h"

#include <QPainter>

namespace elsewhen::ide {

QIcon swatch(const QColor& colour) {
  QPixmap dot(48, 48);
  dot.fill(Qt::transparent);
  QPainter painter(&dot);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(8, 8, 32, 32);
  painter.end();
  return dot;
}

}  // namespace elsewhen::ide
