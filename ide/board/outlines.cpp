#include "outlines.h"

#include <algorithm>
#include <limits>
#include <numbers>

#include <QPainter>

namespace elsewhen::ide {
namespace {

QPointF towards(QPointF from, QPointF to, double distance) {
  const double length = QLineF(from, to).length();
  return length > 0 ? from + (to - from) * (distance / length) : from;
}

QPolygonF loop_at(QPointF centre, double unit, int lane) {
  const double bearing = 45 + 90 * lane;
  const QPointF middle = centre + QLineF::fromPolar(0.6 * unit, bearing).p2();
  QPolygonF loop;
  for (int degrees = -125; degrees <= 125; degrees += 25) {
    loop << middle + QLineF::fromPolar(0.25 * unit, bearing + degrees).p2();
  }
  return loop;
}

}  // namespace

void draw_place(QPainter& painter, const BoardMap& map, const BoardMap::Place& place,
                const QRectF& area) {
  if (!place.cell) {
    painter.drawEllipse(area);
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
  if (way.from == way.to) {
    return loop_at(from, camera.unit, way.lane);
  }
  // Ways between the same places bend to either side in turn.
  const int rank = (way.lane + 1) / 2;
  const int side = (way.lane % 2 == 0) == (way.from < way.to) ? 1 : -1;
  const QLineF straight(from, to);
  const QPointF bend =
      towards(straight.center(), straight.center() + QPointF(straight.dy(), -straight.dx()),
              0.6 * camera.unit * rank * side);
  const auto rim = [&](const BoardMap::Place& place) {
    return camera.unit * (place.cell ? 0.2 : 0.52);
  };
  const QPointF start = towards(from, bend, rim(origin));
  const QPointF end = towards(to, bend, rim(destination));
  const int pieces = rank == 0 ? 1 : 12;
  QPolygonF course;
  for (int piece = 0; piece <= pieces; ++piece) {
    const double t = static_cast<double>(piece) / pieces;
    course << (1 - t) * (1 - t) * start + 2 * t * (1 - t) * bend + t * t * end;
  }
  return course;
}

void draw_arrow(QPainter& painter, QPolygonF course, double head) {
  const QPointF tip = course.back();
  while (course.size() > 1 && QLineF(course.back(), tip).length() < head) {
    course.pop_back();
  }
  const QPointF base = towards(tip, course.back(), head);
  const QPointF wing = QPointF(tip.y() - base.y(), base.x() - tip.x()) * 0.45;
  painter.drawPolyline(course << base);
  const QPen pen = painter.pen();
  painter.setPen(Qt::NoPen);
  painter.setBrush(pen.color());
  painter.drawConvexPolygon(QPolygonF{{tip, base + wing, base - wing}});
  painter.setPen(pen);
}

void paint_wires(QPainter& painter, const std::vector<Wire>& wires, double unit,
                 const QColor& plain) {
  painter.setRenderHint(QPainter::Antialiasing);
  const double width = std::max(1.5, unit / 9);
  // Arrows cross other wires, and so go on top.
  for (const bool arrows : {false, true}) {
    for (const Wire& wire : wires) {
      if ((wire.style == WireLook::Style::arrow) != arrows) {
        continue;
      }
      const QColor colour = wire.colour.empty() ? plain : QColor(wire.colour.c_str());
      const Qt::PenStyle dashes =
          wire.style == WireLook::Style::dashed ? Qt::DotLine : Qt::SolidLine;
      painter.setPen(QPen(colour, arrows ? width * 0.7 : width, dashes, Qt::RoundCap));
      if (QLineF line = wire.line; arrows && line.length() > unit / 2) {
        line.setLength(line.length() - 0.4 * unit);
        draw_arrow(painter, {{line.p1(), line.p2()}}, 3 * width);
      } else {
        painter.drawLine(line);
      }
    }
  }
}

double distance_to(const QPolygonF& course, QPointF point) {
  double nearest = std::numeric_limits<double>::max();
  for (qsizetype i = 1; i < course.size(); ++i) {
    const QPointF along = course[i] - course[i - 1];
    const double share = QPointF::dotProduct(point - course[i - 1], along) /
                         (QPointF::dotProduct(along, along) + 1e-9);
    const QPointF foot = course[i - 1] + std::clamp(share, 0.0, 1.0) * along;
    nearest = std::min(nearest, QLineF(foot, point).length());
  }
  return nearest;
}

}  // namespace elsewhen::ide
