#include "lettering.h"

#include <algorithm>

#include <QPainter>

namespace elsewhen::ide {

void set_font(QPainter& painter, double pixels, QFont::Weight weight) {
  QFont font = painter.font();
  font.setPixelSize(std::max(1, qRound(pixels)));
  font.setWeight(weight);
  painter.setFont(font);
}

void shrink_to_fit(QPainter& painter, const QString& text, double width, int least_pixels) {
  QFont font = painter.font();
  while (font.pixelSize() > least_pixels && painter.fontMetrics().horizontalAdvance(text) > width) {
    font.setPixelSize(font.pixelSize() - 1);
    painter.setFont(font);
  }
}

QString elided(const QPainter& painter, const QString& text, double width) {
  return painter.fontMetrics().elidedText(text, Qt::ElideRight, qRound(width));
}

}  // namespace elsewhen::ide
