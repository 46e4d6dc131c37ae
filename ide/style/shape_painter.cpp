#include "ide/shape_painter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <QPainter>

#include "ide/colours.h"

namespace elsewhen::ide {
namespace {

/// Cells further out than this would be too small to see, and are left off.
constexpr int widest = 9;

int ring_of(const ShapeDiagram& shape, int x, int y) {
  return std::max({std::abs(x), std::abs(y), shape.is_hexagonal ? std::abs(x + y) : 0});
}

QPolygonF hexagon(QPointF centre, double width) {
  QPolygonF corners;
  for (int angle = 30; angle < 360; angle += 60) {
    corners << centre + QLineF::fromPolar(width / std::numbers::sqrt3, angle).p2();
  }
  return corners;
}

}  // namespace

void paint_shape(QPainter& painter, const QRectF& area, const ShapeDiagram& shape,
                 const QColor& colour, const QColor& ink, bool y_up) {
  int reach = 2;
  for (const auto& [x, y] : shape.cells) {
    reach = std::clamp(ring_of(shape, x, y), reach, widest);
  }
  const double room = std::min(area.width(), area.height()) / (2 * reach + 1);
  // Squares on whole pixels are all of one size.
  const double step = shape.is_hexagonal || room < 3 ? room : std::floor(room);
  const double size = step - (step < 3 ? 0 : std::max(1.0, std::floor(step / 8)));
  const QPointF middle = QPointF(area.center().toPoint()) + QPointF(1, 1) * std::fmod(size / 2, 1);
  const double row = (y_up ? -step : step) * (shape.is_hexagonal ? std::numbers::sqrt3 / 2 : 1);
  const double slant = shape.is_hexagonal ? 0.5 : 0;
  const QColor faint = with_alpha(ink, 38);

  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      if (ring_of(shape, x, y) > reach) {
        continue;
      }
      const QPointF centre = middle + QPointF((x + slant * y) * step, y * row);
      const QRectF cell(centre - QPointF(size, size) / 2, QSizeF(size, size));
      painter.setBrush(std::ranges::count(shape.cells, std::array{x, y}) > 0 ? colour : faint);
      if (shape.is_hexagonal) {
        painter.drawPolygon(hexagon(centre, size));
      } else {
        painter.drawRect(cell);
      }
      if (x == 0 && y == 0) {
        painter.setBrush(ink);
        painter.drawEllipse(cell);
      }
    }
  }
  painter.restore();
}

}  // namespace elsewhen::ide
