#include "pictures.h"

#include <QPainter>
#include <QPainterPath>

namespace elsewhen::ide {

void paint_rounded(QPainter& painter, const QRectF& area, const QPixmap& picture, double radius) {
  if (picture.isNull()) {
    return;
  }
  QBrush brush(picture);
  brush.setTransform(QTransform::fromTranslate(area.left(), area.top())
                         .scale(area.width() / picture.width(), area.height() / picture.height()));
  QPainterPath outline;
  outline.addRoundedRect(area, radius, radius);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillPath(outline, brush);
}

bool paint_icon(QPainter& painter, const QRectF& area, const std::string& path, Art& art) {
  if (path.empty()) {
    return false;
  }
  const QRect square = area.toRect();
  const QPixmap icon = art.pixmap({{path}}, square.size() * painter.device()->devicePixelRatioF());
  painter.drawPixmap(square, icon);
  return !icon.isNull();
}

}  // namespace elsewhen::ide
