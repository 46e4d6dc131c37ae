#include "card_painter.h"

#include <algorithm>
#include <cmath>

#include <QPainter>
#include <QPainterPath>

#include "ide/colours.h"
#include "ide/shape_painter.h"
#include "ide/text.h"

#include "paint/fixed_colours.h"
#include "paint/lettering.h"
#include "paint/pictures.h"
#include "paint/scaled.h"
#include "paint/trimmings.h"
#include "words/entity_text.h"

namespace elsewhen::ide {
namespace {

constexpr int smallest_text = 9;
constexpr double corner_radius = 7;
/// A card that is narrower has no room for its text, and none for a price beside its title.
constexpr double least_for_text = 80;
constexpr double least_for_price = 106;

class CardPainter {
public:
  CardPainter(QPainter& painter, const CardFace& face, Art& art, const Theme& theme)
      : painter_(&painter),
        face_(&face),
        art_(&art),
        theme_(&theme),
        colour_(colour_or(face.portrait.appearance.colour, theme.accent)),
        paper_(theme.dark ? theme.raised : QColor(0xFFFDF8)) {}

  void paint_upright(const QRectF& area) {
    const double pad = std::round(area.width() / 22);
    const double heading =
        std::clamp(area.width() * 0.18, area.width() < least_for_price ? 17.0 : 20.0, 32.0);
    const bool is_terse = face_->portrait.text.size() < 45 && !face_->portrait.shape;
    const bool has_text = area.width() >= least_for_text && !face_->portrait.text.empty();
    paint_body(area, {area.topLeft(), QSizeF(area.width(), heading)});
    const QRectF window(
        area.left(), area.top() + heading, area.width(),
        has_text ? std::min(area.height() * 0.34, area.width() * 0.56) * (is_terse ? 1.3 : 1)
                 : area.height() - heading - 6);
    painter_->fillRect(window.adjusted(1, 0, -1, 0), mixed(paper_, colour_, 0.16));
    const QRectF inner = window.adjusted(pad, pad, -pad, -pad);
    const QPointF aside(face_->portrait.shape ? inner.width() / 4 : 0, 0);
    paint_picture(square_in(inner).translated(-aside));
    paint_diagram(square_in(inner).translated(aside));
    paint_text(has_text ? to_qt(face_->portrait.text) : QString(),
               {area.left() + pad + 1, window.bottom() + pad, area.width() - 2 * pad - 1,
                area.bottom() - window.bottom() - 1.5 * pad},
               std::clamp(area.width() / 10.5, 10.0, 14.0));
    const QRectF line(area.left() + pad + 1, area.top(), area.width() - pad - 4, heading);
    paint_marks(window.adjusted(1, 1, -1, 0));
    dim(area);
    if (!short_refusal().isEmpty() && area.width() >= least_for_text) {
      const QRectF note = window.adjusted(pad, window.height() * 0.3, -pad, -pad / 2);
      painter_->setPen(Qt::NoPen);
      painter_->setBrush(with_alpha(theme_->panel, 225));
      painter_->drawRoundedRect(note, 5, 5);
      paint_text(short_refusal(), note.adjusted(3, 0, -3, 0), 12, Qt::AlignCenter);
    }
    const bool has_room = area.width() >= least_for_price;
    const double taken =
        paint_prices(has_room ? line.adjusted(0, 3, 0, -3)
                              : QRectF(line.left(), window.top() + 2, line.width(), 15));
    paint_title(line.adjusted(0, 0, has_room ? -taken : 0, 0), std::max(heading * 0.54, 11.0),
                face_->refusal.isEmpty() ? ink_on(colour_) : with_alpha(theme_->text, 190));
  }

  /// With its art as all of its face.
  void paint_whole(const QRectF& area) {
    const Appearance& look = face_->portrait.appearance;
    const QSizeF pixels = area.size() * painter_->device()->devicePixelRatioF();
    paint_body(scaled(area, 0.92), {});
    paint_rounded(*painter_, area, art_->picture(look, pixels.toSize()), corner_radius);
    paint_extras(area);
  }

  void paint_back(const QRectF& area) {
    constexpr QColor ground{0x2F, 0x4B, 0x8C};
    const double border = std::max(3.0, area.width() / 16);
    const QRectF inner = area.adjusted(border, border, -border, -border);
    painter_->setPen(QColor(0, 0, 0, 90));
    painter_->setBrush(QColor(0xF4F1E8));
    painter_->drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), corner_radius, corner_radius);
    painter_->setPen(Qt::NoPen);
    for (const QBrush& brush :
         {QBrush(ground), QBrush(ground.lighter(165), Qt::DiagCrossPattern)}) {
      painter_->setBrush(brush);
      painter_->drawRoundedRect(inner, 4, 4);
    }
    if (!face_->portrait.appearance.sprite.empty()) {
      paint_picture(square_in(scaled(inner, 0.8)));
    }
    paint_extras(area);
  }

  void paint_strip(const QRectF& area) {
    const double side = std::min(area.height(), 64.0);
    const QRectF window(area.topLeft(), QSizeF(side, area.height()));
    paint_body(area, {area.topLeft(), QSizeF(4, area.height())});
    painter_->fillRect(window.adjusted(4, 1, 2, -1), mixed(paper_, colour_, 0.16));
    paint_picture(square_in(window.adjusted(6, 3, 0, -3)));
    const QRectF diagram(area.right() - side, area.top(), side, area.height());
    paint_diagram(square_in(diagram.adjusted(3, 3, -3, -3)));
    const double right = face_->portrait.shape ? diagram.left() : area.right() - 5;
    const QRectF line(QPointF(window.right() + 8, area.top() + 2), QPointF(right, area.top() + 19));
    const QRectF rest(QPointF(line.left(), line.bottom()), QPointF(right, area.bottom() - 1));
    if (short_refusal().isEmpty()) {
      paint_text(to_qt(face_->portrait.text), rest, 11);
    }
    dim(area);
    paint_text(short_refusal(), rest, 11);
    const double taken = paint_prices(line);
    paint_title(line.adjusted(0, 0, -taken, 0), 12,
                face_->refusal.isEmpty() ? theme_->text : theme_->muted);
  }

private:
  /// Why it cannot be played, in short, unless a red price says so.
  QString short_refusal() const {
    return face_->is_too_dear() ? QString() : face_->refusal.section('\n', -1);
  }

  void paint_extras(const QRectF& area) {
    paint_marks(area.adjusted(2, 2, -2, -2));
    dim(area);
    paint_prices({area.left(), area.top() + 3, area.width() - 3, 18});
  }

  /// Its badges, but for one that only repeats its price.
  void paint_marks(const QRectF& area) {
    Appearance look = face_->portrait.appearance;
    std::erase_if(look.badges, [this](const Badge& badge) {
      return std::ranges::count(face_->prices, to_qt(badge.text), &CardFace::Price::amount) > 0;
    });
    paint_badges(*painter_, area, look, *art_, area.width() < least_for_text ? 1.15 : 1.35);
  }

  static QRectF square_in(const QRectF& area) {
    return scaled({area.center().x() - 0.5, area.center().y() - 0.5, 1, 1},
                  std::floor(std::min(area.width(), area.height())));
  }

  void paint_body(const QRectF& area, const QRectF& band) {
    QPainterPath outline;
    outline.addRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), corner_radius, corner_radius);
    QPainterPath coloured;
    coloured.addRect(band);
    painter_->fillPath(outline, paper_);
    painter_->fillPath(outline & coloured, colour_);
    painter_->strokePath(outline, QPen(mixed(theme_->line, colour_, 0.6), 1));
  }

  void dim(const QRectF& area) {
    if (!face_->refusal.isEmpty()) {
      painter_->setPen(Qt::NoPen);
      painter_->setBrush(with_alpha(theme_->panel, 150));
      painter_->drawRoundedRect(area, corner_radius, corner_radius);
    }
  }

  void paint_picture(const QRectF& area) {
    const Appearance& look = face_->portrait.appearance;
    const QPixmap picture =
        art_->picture(look, (area.size() * painter_->device()->devicePixelRatioF()).toSize());
    if (look.sprite.empty() || look.base != TokenBase::none) {
      paint_base(*painter_, area, look.sprite.empty() ? TokenBase::disc : look.base, colour_);
    }
    painter_->drawPixmap(area.toRect(), picture);
    if (look.sprite.empty()) {
      set_font(*painter_, area.height() / 2, QFont::Bold);
      painter_->setPen(ink_on(colour_));
      painter_->drawText(area, Qt::AlignCenter, to_qt(face_->portrait.title).left(1).toUpper());
    }
  }

  void paint_diagram(const QRectF& area) {
    if (const auto& shape = face_->portrait.shape) {
      paint_shape(*painter_, area, *shape,
                  theme_->dark ? colour_.lighter(115) : colour_.darker(118), theme_->text,
                  face_->y_up);
    }
  }

  void paint_title(const QRectF& area, double size, const QColor& ink) {
    const QString title = capitalised(to_qt(face_->portrait.title));
    set_font(*painter_, size, QFont::Bold);
    shrink_to_fit(*painter_, title, area.width(),
                  area.width() < 60 ? smallest_text - 1 : smallest_text);
    painter_->setPen(ink);
    painter_->drawText(area, Qt::AlignVCenter, elided(*painter_, title, area.width() + 1));
  }

  /// As large as fits, and else as many words as do.
  void paint_text(QString text, const QRectF& area, double size, int alignment = Qt::AlignLeft) {
    constexpr qsizetype longest = 600;
    text.truncate(longest);
    painter_->setPen(theme_->text);
    const auto fits = [&](const QString& words) {
      return painter_->boundingRect(area, Qt::TextWordWrap, words).height() <= area.height();
    };
    set_font(*painter_, size);
    while (size > smallest_text + 0.5 && !fits(text)) {
      set_font(*painter_, --size);
    }
    if (!fits(text)) {
      text.replace('\n', ' ');
    }
    while (!fits(text) && text.contains(' ')) {
      text = text.left(text.lastIndexOf(' ')) + u'…';
    }
    painter_->drawText(area, alignment | Qt::TextWordWrap, text);
  }

  /// From the right. Returns the width that they take.
  double paint_prices(const QRectF& line) {
    double right = line.right();
    const double height = line.height();
    set_font(*painter_, height * 0.74, QFont::Bold);
    for (const CardFace::Price& price : face_->prices) {
      const QString text = price.art.empty() ? price.amount + " " + price.unit : price.amount;
      const double icon = price.art.empty() ? 0 : height - 2;
      const double width = painter_->fontMetrics().horizontalAdvance(text) + icon + 9;
      const QRectF pill(right - width, line.top(), width, height);
      painter_->setPen(Qt::NoPen);
      painter_->setBrush(price.too_dear ? too_dear_colour : plate_colour);
      painter_->drawRoundedRect(pill, height / 2, height / 2);
      paint_icon(*painter_, {pill.left() + 2, pill.top() + 1, icon, icon}, price.art, *art_);
      painter_->setPen(Qt::white);
      painter_->drawText(pill.adjusted(icon, 0, -1, 0), Qt::AlignCenter, text);
      right = pill.left() - 2;
    }
    return line.right() - right;
  }

  QPainter* painter_;
  const CardFace* face_;
  Art* art_;
  const Theme* theme_;
  QColor colour_;
  QColor paper_;
};

}  // namespace

void paint_card(QPainter& painter, const QRectF& area, const CardFace& face, Art& art,
                const Theme& theme) {
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  CardPainter card(painter, face, art, theme);
  if (area.width() > area.height()) {
    card.paint_strip(area);
  } else {
    card.paint_upright(area);
  }
  painter.restore();
}

bool has_card_shaped_art(const CardFace& face, Art& art) {
  const QSizeF shape = art.proportions(face.portrait.appearance.sprite);
  return !shape.isEmpty() && shape.height() >= 1.25 * shape.width();
}

void paint_on_table(QPainter& painter, const QRectF& area, const CardFace& face, Art& art,
                    const Theme& theme) {
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  CardPainter card(painter, face, art, theme);
  if (has_card_shaped_art(face, art)) {
    card.paint_whole(area);
  } else if (face.is_back) {
    card.paint_back(area);
  } else {
    card.paint_upright(area);
  }
  painter.restore();
}

}  // namespace elsewhen::ide
