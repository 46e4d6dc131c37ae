#include "player_colour.h"

#include <QPainter>

#include "ide/colours.h"

#include "fixed_colours.h"

namespace elsewhen::ide {

QColor player_colour(const Frame& frame, const EntityId& player) {
  return to_colour(frame.game->look.player_colour(*frame.world, player));
}

QPixmap player_dot(const Frame& frame, const EntityId& player, double pixel_ratio) {
  QPixmap picture(QSize(14, 14) * pixel_ratio);
  picture.setDevicePixelRatio(pixel_ratio);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(rim_colour);
  painter.setBrush(player_colour(frame, player));
  painter.drawEllipse(QRectF(1, 1, 12, 12));
  return picture;
}

}  // namespace elsewhen::ide
