#include "nameplate.h"

#include <QPainter>

#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

/// Path data for line_icon().
const char* emblem_of(const Text& kind) {
  if (kind == kinds::world) {
    return "M3 12A9 9 0 1 0 21 12A9 9 0 1 0 3 12H21M12 3C7 8 7 16 12 21C17 16 17 8 12 3";
  }
  if (kind == kinds::place) {
    return "M4 4H20V20H4ZM4 12H20M12 4V20";
  }
  if (kind == kinds::portal) {
    return "M4 12H20M14 6L20 12L14 18";
  }
  if (kind == kinds::rule) {
    return "M6 3H18V21H6ZM9 13H15M9 17H13";
  }
  if (kind == kinds::character) {
    return "M8 8A4 4 0 1 0 16 8A4 4 0 1 0 8 8M5 21C5 13 19 13 19 21";
  }
  return kind.empty() ? "M7 12H17" : "M6 12A6 6 0 1 0 18 12A6 6 0 1 0 6 12";
}

}  // namespace

Nameplate::Nameplate(Problems& problems) : art_(problems) {
  setObjectName("inspected");
  setMinimumSize(40, std::max(32, 2 * fontMetrics().height()));
}

void Nameplate::show_entity(const Frame& frame, const EntityId& entity) {
  const World& world = *frame.world;
  const Look& look = frame.game->look;
  art_.use(frame.game);
  kind_ = world.exists(entity) ? to_label(world.get(entity, keys::kind)) : "";
  appearance_ = look.appearance(world, entity);
  if (kind_ == kinds::character) {
    appearance_.colour = look.player_colour(world, entity);
  }
  const QString title = to_qt(look.title(world, entity));
  QString kind = kind_.empty() ? tr("absent") : to_qt(kind_);
  if (entity == world_entity) {
    kind = tr("the whole match");
  } else if (title != to_qt(entity)) {
    kind += " · " + to_qt(entity);
  }
  setAccessibleName(title);
  setAccessibleDescription(kind);
  setToolTip(as_typed(title + '\n' + kind));
  update();
}

void Nameplate::paint_picture(QPainter& painter, const QRect& area) {
  const Theme& theme = theme_of(palette());
  const QRect inner = area.adjusted(2, 2, -2, -2);
  const QPixmap sprite = art_.pixmap(appearance_.sprite, inner.size() * devicePixelRatioF());
  const QColor colour(to_qt(appearance_.colour));
  // A middle grey sets off white pieces and black ones alike.
  painter.setPen(theme.line);
  painter.setBrush(sprite.isNull() ? theme.panel : QColor(0xC9CED6));
  painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  if (!sprite.isNull()) {
    painter.drawPixmap(inner, sprite);
  } else if (colour.isValid() || !appearance_.label.empty()) {
    const QColor ground = colour.isValid() ? colour : theme.selected;
    painter.setPen(theme.muted);
    painter.setBrush(ground);
    painter.drawEllipse(inner.adjusted(2, 2, -2, -2));
    painter.setPen(qGray(ground.rgb()) > 140 ? Qt::black : Qt::white);
    painter.drawText(inner, Qt::AlignCenter, to_qt(appearance_.label).left(2));
  } else {
    line_icon(emblem_of(kind_)).paint(&painter, inner.adjusted(3, 3, -3, -3));
  }
}

void Nameplate::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  paint_picture(painter, {0, 0, height(), height()});

  const Theme& theme = theme_of(palette());
  QRect line(height() + 7, 0, width() - height() - 7, height() / 2);
  const auto write = [&](const QString& text, QFont::Weight weight, const QColor& colour) {
    QFont shown = font();
    shown.setWeight(weight);
    painter.setFont(shown);
    painter.setPen(colour);
    painter.drawText(line, int{Qt::AlignVCenter} | int{Qt::TextSingleLine},
                     QFontMetrics(shown).elidedText(text, Qt::ElideRight, line.width()));
    line.translate(0, line.height());
  };
  write(accessibleName(), QFont::Bold, theme.text);
  write(accessibleDescription(), QFont::Normal, theme.muted);
}

}  // namespace elsewhen::ide
