#include "signs.h"

#include <algorithm>

#include <QPainter>

#include "ide/colours.h"
#include "ide/text.h"

#include "ground/ground.h"
#include "map/board_map.h"
#include "paint/fixed_colours.h"
#include "paint/lettering.h"
#include "paint/polylines.h"
#include "paint/scaled.h"
#include "scene/board_scene.h"

namespace elsewhen::ide {
namespace {

/// It lies on a stone, whose colour no theme changes.
constexpr QColor last_move_colour{0xE0, 0x4A, 0x2F};

class SignPainter {
public:
  SignPainter(QPainter& painter, Stage& stage, const Theme& theme)
      : painter_(&painter),
        stage_(&stage),
        unit_(stage.camera().unit),
        stroke_(std::clamp(unit_ / 15, 1.3, 5.0)),
        ground_(stage.map().is_lined() ? wood_of(stage.frame()->game->look.board())
                                       : theme.raised) {}

  void paint(const Note& sign) {
    const BoardMap::Place* place = stage_->map().find(EntityId(sign.key));
    if (place == nullptr) {
      return;
    }
    const QString text = to_qt(sign.text);
    const QString word = text.section(' ', 0, 0);
    const QString rest = text.section(' ', 1);
    const QRectF area = stage_->camera().tile_at(place->centre);
    if (word == "label") {
      write(*place, area, rest);
    } else if (word == "arrow" || word == "line") {
      point(area.center(), EntityId(rest.toStdString()), word == "arrow");
    } else if (word == "territory") {
      painter_->setPen(QPen(QColor(0x808080), 1));
      painter_->setBrush(rest == "black" ? QColor(0x17191C) : QColor(0xFBFAF6));
      painter_->drawRect(scaled(area, 0.34));
    } else if (word == "dim" || word == "selected") {
      painter_->save();
      painter_->setRenderHint(QPainter::Antialiasing, false);
      painter_->fillRect(area,
                         word == "dim" ? with_alpha(ground_, 170) : with_alpha(aim_colour, 95));
      painter_->restore();
    } else {
      outline(*place, area, word);
    }
  }

  void mark_last_move(const EntityId& name) {
    const BoardMap::Place* place = stage_->map().find(name);
    if (place != nullptr && token_on(*place) != nullptr) {
      painter_->setPen(Qt::NoPen);
      painter_->setBrush(last_move_colour);
      painter_->drawEllipse(scaled(stage_->camera().tile_at(place->centre), 0.28));
    }
  }

private:
  const Token* token_on(const BoardMap::Place& place) {
    for (const EntityId& thing : stage_->frame()->world->contents(place.id)) {
      if (const Token* token = stage_->token_of(thing)) {
        return token;
      }
    }
    return nullptr;
  }

  QColor ink_at(const BoardMap::Place& place) {
    const Token* token = token_on(place);
    return ink_on(token == nullptr ? ground_ : colour_or(token->look.colour, ground_));
  }

  void outline(const BoardMap::Place& place, const QRectF& area, const QString& shape) {
    painter_->setPen(QPen(ink_at(place), stroke_, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_->setBrush(Qt::NoBrush);
    const QRectF inner = scaled(area, 0.44);
    if (shape == "circle") {
      painter_->drawEllipse(scaled(area, 0.52));
    } else if (shape == "square") {
      painter_->drawRect(inner);
    } else if (shape == "cross") {
      painter_->drawLine(inner.topLeft(), inner.bottomRight());
      painter_->drawLine(inner.topRight(), inner.bottomLeft());
    } else if (shape == "triangle") {
      QPolygonF corners;
      for (const int degrees : {90, 210, 330}) {
        corners << area.center() + QLineF::fromPolar(0.31 * unit_, degrees).p2();
      }
      painter_->drawPolygon(corners);
    }
  }

  void write(const BoardMap::Place& place, const QRectF& area, const QString& label) {
    const QString text = label.simplified();
    const double share = std::clamp(1.1 / static_cast<double>(text.size() + 1) + 0.14, 0.3, 0.6);
    set_font(*painter_, std::max(7.0, unit_ * share), QFont::Bold);
    const QString shown = elided(*painter_, text, 2 * unit_);
    const double width = painter_->fontMetrics().horizontalAdvance(shown);
    QRectF plate(0, 0, std::max(0.76 * unit_, width + 2), 0.76 * unit_);
    plate.moveCenter(area.center());
    // The lines would run through it, and a long one would run off its stone.
    const bool needs_plate = token_on(place) == nullptr || width > unit_;
    if (needs_plate) {
      painter_->setPen(Qt::NoPen);
      painter_->setBrush(ground_);
      painter_->drawRoundedRect(plate, plate.height() / 2, plate.height() / 2);
    }
    painter_->setPen(needs_plate ? ink_on(ground_) : ink_at(place));
    painter_->drawText(plate, int{Qt::AlignCenter} | int{Qt::TextDontClip}, shown);
  }

  void point(QPointF from, const EntityId& other, bool has_head) {
    const BoardMap::Place* end = stage_->map().find(other);
    if (end == nullptr) {
      return;
    }
    const QPointF to = stage_->camera().to_screen(end->centre);
    painter_->setPen(QPen(aim_colour, 1.3 * stroke_, Qt::SolidLine, Qt::RoundCap));
    if (has_head) {
      draw_arrow(*painter_, {{from, to}}, 5.5 * stroke_);
    } else {
      painter_->drawLine(from, to);
    }
  }

  QPainter* painter_;
  Stage* stage_;
  double unit_;
  double stroke_;
  QColor ground_;
};

}  // namespace

void paint_signs(QPainter& painter, Stage& stage, const Theme& theme) {
  const BoardMarks& marks = stage.marks();
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  SignPainter signs(painter, stage, theme);
  for (const EntityId& place : marks.last_move) {
    if (stage.map().is_lined() && std::ranges::count(marks.signs, place.view(), &Note::key) == 0) {
      signs.mark_last_move(place);
    }
  }
  // A dimmed point dims its stone, and not the signs that are on it or pass over it.
  for (const bool dims : {true, false}) {
    for (const Note& sign : marks.signs) {
      if ((sign.text == "dim") == dims) {
        signs.paint(sign);
      }
    }
  }
  painter.restore();
}

}  // namespace elsewhen::ide
