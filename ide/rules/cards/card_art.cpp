#include "card_art.h"

#include <cmath>

#include <QPainter>
#include <QPainterPath>
#include <QRandomGenerator>

namespace elsewhen::ide {
namespace {

/// The choices for one picture, which are the same each time.
class PictureDice {
public:
  explicit PictureDice(const Text& name) : generator_(seed_of(name)), hue_(between(0, 360)) {}

  double between(double low, double high) {
    return low + generator_.generateDouble() * (high - low);
  }
  int count(int low, int high) { return generator_.bounded(low, high + 1); }

  /// `turn` is in degrees from the picture's own hue.
  QColor colour(double turn, int saturation, int lightness, int alpha = 255) const {
    return QColor::fromHsl(static_cast<int>(hue_ + turn + 360) % 360, saturation, lightness, alpha);
  }

private:
  static quint32 seed_of(const Text& name) {
    quint32 seed = 0;
    for (const char letter : name.view()) {
      seed = seed * 131U + static_cast<unsigned char>(letter);
    }
    return seed;
  }

  QRandomGenerator generator_;
  double hue_;
};

QPointF around(const QPointF& centre, double radius, double degrees) {
  return centre + QLineF::fromPolar(radius, degrees).p2();
}

QPolygonF star(const QPointF& centre, int points, double outer, double inner) {
  QPolygonF shape;
  for (int corner = 0; corner < 2 * points; ++corner) {
    shape << around(centre, corner % 2 == 0 ? outer : inner, 90 + 180.0 * corner / points);
  }
  return shape;
}

void paint_glow(QPainter& painter, const QRectF& area, const QPointF& centre,
                const PictureDice& dice) {
  QRadialGradient glow(centre, area.width() * 0.7);
  glow.setColorAt(0, dice.colour(25, 150, 125));
  glow.setColorAt(1, dice.colour(-15, 125, 42));
  painter.fillRect(area, glow);
}

void paint_flare(QPainter& painter, const QRectF& area, PictureDice& dice) {
  const double unit = std::min(area.width(), area.height());
  const QPointF centre(area.left() + area.width() * dice.between(0.35, 0.65), area.center().y());
  paint_glow(painter, area, centre, dice);
  const int rays = dice.count(9, 16);
  painter.setBrush(dice.colour(40, 220, 215, 45));
  for (int ray = 0; ray < rays; ++ray) {
    painter.drawPolygon(QPolygonF({centre, around(centre, area.width(), 360.0 * ray / rays),
                                   around(centre, area.width(), 360.0 * (ray + 0.45) / rays)}));
  }
  for (const double ring : {0.46, 0.3}) {
    painter.drawEllipse(centre, unit * ring, unit * ring);
  }
  painter.setBrush(dice.colour(40, 255, 238));
  painter.drawPolygon(star(centre, dice.count(4, 8), unit * 0.4, unit * dice.between(0.1, 0.17)));
}

void paint_seal(QPainter& painter, const QRectF& area, PictureDice& dice) {
  const double unit = std::min(area.width(), area.height());
  const QPointF centre = area.center();
  paint_glow(painter, area, centre, dice);
  const int petals = dice.count(5, 10);
  const double reach = unit * dice.between(0.45, 0.7);
  painter.setPen(QPen(dice.colour(30, 200, 220, 75), unit / 45));
  painter.setBrush(Qt::NoBrush);
  for (int petal = 0; petal < petals; ++petal) {
    painter.drawEllipse(around(centre, reach, 90 + 360.0 * petal / petals), reach, reach);
  }
  painter.setPen(QPen(dice.colour(40, 230, 225), unit / 26));
  painter.setBrush(dice.colour(-15, 130, 48));
  painter.drawPolygon(star(centre, petals, unit * 0.42, unit * dice.between(0.27, 0.38)));
  painter.setPen(Qt::NoPen);
  painter.setBrush(dice.colour(40, 230, 225));
  painter.drawEllipse(centre - QPointF(0, unit * 0.06), unit * 0.085, unit * 0.085);
  painter.drawPolygon(
      QPolygonF({centre - QPointF(0, unit * 0.1), centre + QPointF(unit * 0.075, unit * 0.16),
                 centre + QPointF(-unit * 0.075, unit * 0.16)}));
}

QPainterPath ridge(const QRectF& area, double level, bool craggy, PictureDice& dice) {
  const int peaks = dice.count(4, 7);
  const auto point = [&](int peak) {
    const double rise = dice.between(0.02, 0.16) * (peak % 2 == 0 ? 1 : -1);
    return area.topLeft() + QPointF(area.width() * peak / peaks, area.height() * (level + rise));
  };
  QPainterPath path(area.bottomLeft());
  path.lineTo(point(0));
  for (int peak = 1; peak <= peaks; ++peak) {
    const QPointF from = path.currentPosition();
    const QPointF to = point(peak);
    const QPointF ease(craggy ? 0 : (to.x() - from.x()) / 2, 0);
    path.cubicTo(from + ease, to - ease, to);
  }
  path.lineTo(area.bottomRight());
  return path;
}

void paint_landscape(QPainter& painter, const QRectF& area, PictureDice& dice) {
  QLinearGradient sky(area.topLeft(), area.bottomLeft());
  sky.setColorAt(0, dice.colour(-10, 140, dice.count(85, 150)));
  sky.setColorAt(0.7, dice.colour(45, 215, 205));
  painter.fillRect(area, sky);
  const QPointF sun = area.topLeft() + QPointF(area.width() * dice.between(0.2, 0.8),
                                               area.height() * dice.between(0.24, 0.38));
  const double radius = std::min(area.width(), area.height()) * dice.between(0.12, 0.2);
  painter.setBrush(dice.colour(50, 255, 240, 60));
  painter.drawEllipse(sun, radius * 1.7, radius * 1.7);
  painter.setBrush(dice.colour(50, 255, 240));
  painter.drawEllipse(sun, radius, radius);
  const int crags = dice.count(0, 3);
  for (int layer = 0; layer < 3; ++layer) {
    painter.setBrush(dice.colour(10 - 12 * layer, 95, 135 - 43 * layer));
    painter.drawPath(ridge(area, 0.55 + 0.16 * layer, layer < crags, dice));
  }
}

}  // namespace

void paint_made_up_art(QPainter& painter, const QRectF& area, CardKind kind, const Text& name) {
  PictureDice dice(name);
  painter.save();
  painter.setClipRect(area, Qt::IntersectClip);
  painter.setPen(Qt::NoPen);
  if (kind == CardKind::trigger) {
    paint_flare(painter, area, dice);
  } else if (kind == CardKind::prereq) {
    paint_seal(painter, area, dice);
  } else {
    paint_landscape(painter, area, dice);
  }
  painter.restore();
}

}  // namespace elsewhen::ide
