#include "polylines.h"

#include <algorithm>
#include <limits>

#include <QPainter>

namespace elsewhen::ide {

QPointF towards(QPointF from, QPointF to, double distance) {
  const double length = QLineF(from, to).length();
  return length > 0 ? from + (to - from) * (distance / length) : from;
}

QPointF point_along(const QPolygonF& course, double share) {
  double left = 0;
  for (qsizetype i = 1; i < course.size(); ++i) {
    left += QLineF(course[i - 1], course[i]).length() * share;
  }
  qsizetype end = 1;
  for (; end + 1 < course.size() && QLineF(course[end - 1], course[end]).length() < left; ++end) {
    left -= QLineF(course[end - 1], course[end]).length();
  }
  return towards(course[end - 1], course[end], left);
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

}  // namespace elsewhen::ide
