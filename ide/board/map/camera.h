#pragma once

#include <QRectF>

namespace elsewhen::ide {

/// Which part of a map is on the screen.
struct Camera {
  QSizeF screen;
  QPointF centre;    ///< The point of the map that is in the middle of the screen.
  double unit = 56;  ///< A tile's width in pixels.
  bool flipped = false;

  QPointF middle() const { return {screen.width() / 2, screen.height() / 2}; }
  /// Pixels for each unit of the map. It is below zero while the board is flipped.
  double scale() const { return flipped ? -unit : unit; }
  QPointF to_screen(QPointF point) const { return middle() + (point - centre) * scale(); }
  QPointF to_map(QPointF pixel) const { return centre + (pixel - middle()) / scale(); }

  QRectF to_screen(const QRectF& area) const {
    return QRectF(to_screen(area.topLeft()), to_screen(area.bottomRight())).normalized();
  }
  /// The part of the map that is on the screen.
  QRectF seen() const { return QRectF(to_map({}), to_map(2 * middle())).normalized(); }
  /// Where a place of that centre and size is on the screen.
  QRectF tile_at(QPointF point, QSizeF size = {1, 1}) const {
    return {to_screen(point) - QPointF(size.width(), size.height()) * unit / 2, size * unit};
  }

  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace elsewhen::ide
