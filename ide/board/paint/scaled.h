#pragma once

#include <QRectF>

namespace elsewhen::ide {

/// Larger or smaller about its centre.
inline QRectF scaled(const QRectF& area, double factor) {
  QRectF result(QPointF(), area.size() * factor);
  result.moveCenter(area.center());
  return result;
}

}  // namespace elsewhen::ide
