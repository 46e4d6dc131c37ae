#include "trimmings.h"

#include <algorithm>
#include <array>

#include <QPainter>

#include "ide/colours.h"
#include "ide/text.h"

#include "fixed_colours.h"
#include "lettering.h"
#include "scaled.h"

namespace elsewhen::ide {

void paint_base(QPainter& painter, const QRectF& area, TokenBase base, const QColor& colour) {
  const bool is_ring = base == TokenBase::ring;
  painter.setPen(is_ring ? QPen(colour, area.width() / 11)
                         : QPen(colour.darker(140), area.width() / 32));
  painter.setBrush(is_ring ? QBrush() : QBrush(colour));
  if (base == TokenBase::square) {
    painter.drawRoundedRect(scaled(area, 0.86), 30, 30, Qt::RelativeSize);
  } else if (base != TokenBase::none) {
    painter.drawEllipse(scaled(area, 0.86));
  }
}

void paint_badges(QPainter& painter, const QRectF& area, const Appearance& look, Art& art,
                  double ratio) {
  constexpr double least_room = 20;
  constexpr qsizetype longest = 6;
  if (area.width() < least_room * ratio) {
    return;
  }
  const double side = std::max(std::min(area.width(), area.height()) * 0.32, 11 * ratio);
  std::array<double, 4> taken{};
  for (const Badge& badge : look.badges) {
    const QString text = to_qt(badge.text).left(longest);
    set_font(painter, side * 0.68, QFont::Bold);
    QRectF plate(0, 0, std::max(side, painter.fontMetrics().horizontalAdvance(text) + side / 3),
                 side);
    double& before = taken.at(static_cast<std::size_t>(badge.corner));
    const bool is_left = badge.corner == Corner::top_left || badge.corner == Corner::bottom_left;
    const bool is_top = badge.corner == Corner::top_left || badge.corner == Corner::top_right;
    plate.moveTo(
        is_left ? area.left() + ratio + before : area.right() - ratio - before - plate.width(),
        is_top ? area.top() + ratio : area.bottom() - ratio - side);
    before += plate.width();
    const QColor ground = colour_or(badge.colour, plate_colour);
    if (badge.art.empty() || !badge.colour.empty()) {
      painter.setPen(QPen(Qt::white, side / 14));
      painter.setBrush(ground);
      painter.drawRoundedRect(plate, side / 2, side / 2);
    }
    painter.drawPixmap(
        plate.toRect(),
        art.pixmap(badge.art, (plate.size() * painter.device()->devicePixelRatioF()).toSize(),
                   look.colour));
    painter.setPen(ink_on(ground));
    painter.drawText(plate, Qt::AlignCenter, text);
  }
}

}  // namespace elsewhen::ide
