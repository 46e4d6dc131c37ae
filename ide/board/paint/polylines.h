#pragma once

#include <QPolygonF>

class QPainter;

/// Lines through two or more points.

namespace elsewhen::ide {

/// The point at a distance from `from`, on the way to `to`.
QPointF towards(QPointF from, QPointF to, double distance);

/// The point that a share of its length leads to.
QPointF point_along(const QPolygonF& course, double share);

double distance_to(const QPolygonF& course, QPointF point);

/// Draws a line with the painter's pen, and a head of that size at its end.
void draw_arrow(QPainter& painter, QPolygonF course, double head);

}  // namespace elsewhen::ide
