#include "outlines.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <QPainter>

#include "paint/polylines.h"

namespace elsewhen::ide {
namespace {

QPolygonF loop_at(QPointF centre, QSizeF size, double unit, int lane) {
  const double bearing = 45 + 90 * lane;
  const QPointF out = QLineF::fromPolar(0.5, bearing).p2();
  const QPointF middle = centre + QPointF(out.x() * (size.width() + 0.2 * unit),
                                          out.y() * (size.height() + 0.2 * unit));
  QPolygonF loop;
  for (int degrees = -125; degrees <= 125; degrees += 25) {
    loop << middle + QLineF::fromPolar(0.25 * unit, bearing + degrees).p2();
  }
  return loop;
}

using Shape = BoardMap::Shape;

/// Empty for the shapes that are no polygons of their own.
QPolygonF corners_of(Shape shape, const QRectF& area) {
  QPolygonF corners;
  if (shape == Shape::diamond) {
    corners = {{{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}}};
  } else if (shape == Shape::hexagon) {
    corners = {{{0.15, 0}, {0.85, 0}, {1, 0.5}, {0.85, 1}, {0.15, 1}, {0, 0.5}}};
  } else if (shape == Shape::octagon) {
    corners = {{{0.3, 0}, {0.7, 0}, {1, 0.3}, {1, 0.7}, {0.7, 1}, {0.3, 1}, {0, 0.7}, {0, 0.3}}};
  } else if (shape == Shape::triangle) {
    corners = {{{0.5, 0}, {1, 1}, {0, 1}}};
  } else if (shape == Shape::parallelogram) {
    corners = {{{0.1, 0}, {1, 0}, {0.9, 1}, {0, 1}}};
  }
  return QTransform(area.width(), 0, 0, area.height(), area.left(), area.top()).map(corners);
}

void draw_shape(QPainter& painter, Shape shape, const QRectF& area) {
  if (shape == Shape::ellipse) {
    painter.drawEllipse(area);
  } else if (shape == Shape::box || shape == Shape::rounded) {
    const double radius = shape == Shape::box ? 0 : std::min(area.height() / 6, 12.0);
    painter.drawRoundedRect(area, radius, radius);
  } else {
    painter.drawConvexPolygon(corners_of(shape, area));
  }
}

/// Makes a course that starts inside a place start at its outline.
void trim_start(QPolygonF& course, const BoardMap::Place& place) {
  while (course.size() > 2 && holds(place, course[1])) {
    course.pop_front();
  }
  if (holds(place, course[1])) {
    return;
  }
  QPointF outside = course[1];
  for (int halving = 0; halving < 14; ++halving) {
    const QPointF middle = (course[0] + outside) / 2;
    (holds(place, middle) ? course[0] : outside) = middle;
  }
}

/// From outline to outline, for a course from centre to centre in the map's units.
QPolygonF trimmed(QPolygonF course, const BoardMap& map, const BoardMap::Way& way,
                  const Camera& camera) {
  for (const std::size_t end : {way.from, way.to}) {
    trim_start(course, map.places[end]);
    std::ranges::reverse(course);
  }
  for (QPointF& point : course) {
    point = camera.to_screen(point);
  }
  return course;
}

}  // namespace

bool holds(const BoardMap::Place& place, QPointF point) {
  const QRectF area = place.area().adjusted(-0.04, -0.04, 0.04, 0.04);
  if (!area.contains(point)) {
    return false;
  }
  if (place.shape == Shape::ellipse) {
    const QPointF offset = point - place.centre;
    return std::hypot(offset.x() / area.width(), offset.y() / area.height()) <= 0.5;
  }
  const QPolygonF corners = corners_of(place.shape, area);
  return corners.isEmpty() || corners.containsPoint(point, Qt::OddEvenFill);
}

void draw_place(QPainter& painter, const BoardMap& map, const BoardMap::Place& place,
                const QRectF& area) {
  if (!place.cell) {
    draw_shape(painter, place.shape, area);
  } else if (map.is_lined()) {
    painter.drawEllipse(area);
  } else if (map.tile_grid) {
    const QTransform to_area(area.width(), 0, 0, area.width(), area.center().x(),
                             area.center().y());
    painter.drawConvexPolygon(to_area.map(map.cell_outline));
  } else if (map.is_hexagonal()) {
    const double x = area.width() / 2;
    const double y = x / std::numbers::sqrt3;
    const QPolygonF corners{{{0, -2 * y}, {x, -y}, {x, y}, {0, 2 * y}, {-x, y}, {-x, -y}}};
    painter.drawConvexPolygon(corners.translated(area.center()));
  } else {
    painter.drawRect(area);
  }
}

QPolygonF course_of(const BoardMap& map, const BoardMap::Way& way, const Camera& camera) {
  const BoardMap::Place& origin = map.places[way.from];
  const BoardMap::Place& destination = map.places[way.to];
  const QPointF from = camera.to_screen(origin.centre);
  const QPointF to = camera.to_screen(destination.centre);
  if (!way.bends.isEmpty()) {
    return trimmed(QPolygonF() << origin.centre << way.bends << destination.centre, map, way,
                   camera);
  }
  if (way.from == way.to) {
    return loop_at(from, origin.size * camera.unit, camera.unit, way.lane);
  }
  // Ways between the same places bend to either side in turn.
  const int rank = (way.lane + 1) / 2;
  const int side = (way.lane % 2 == 0) == (way.from < way.to) ? 1 : -1;
  const QLineF straight(from, to);
  const QPointF bend =
      towards(straight.center(), straight.center() + QPointF(straight.dy(), -straight.dx()),
              0.6 * camera.unit * rank * side);
  const auto rim = [&](const BoardMap::Place& place) {
    const double free = map.has_boxes ? 0 : 0.52 * place.size.width();
    return camera.unit * (place.cell ? 0.2 : free);
  };
  const QPointF start = towards(from, bend, rim(origin));
  const QPointF end = towards(to, bend, rim(destination));
  const int pieces = rank == 0 ? 1 : 12;
  QPolygonF course;
  for (int piece = 0; piece <= pieces; ++piece) {
    const double t = static_cast<double>(piece) / pieces;
    course << (1 - t) * (1 - t) * start + 2 * t * (1 - t) * bend + t * t * end;
  }
  if (!map.has_boxes) {
    return course;
  }
  for (QPointF& point : course) {
    point = camera.to_map(point);
  }
  return trimmed(std::move(course), map, way, camera);
}

}  // namespace elsewhen::ide
