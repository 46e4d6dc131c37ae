#include "token_pictures.h"

#include <algorithm>

#include <QPainter>
#include <QPainterPath>

#include "ide/colours.h"
#include "ide/text.h"

#include "look_signature.h"
#include "paint/fixed_colours.h"
#include "paint/lettering.h"
#include "paint/scaled.h"
#include "paint/trimmings.h"

namespace elsewhen::ide {
namespace {

constexpr int largest_picture = 1024;

QPainterPath shape_of(std::size_t type, const QRectF& area) {
  QPainterPath shape;
  const auto add_polygon = [&](int corners, double size) {
    QPolygonF polygon;
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = 90 + 360.0 * corner / corners;
      polygon << area.center() + QLineF::fromPolar(size * area.width() / 2, angle).p2();
    }
    shape.addPolygon(polygon);
    shape.closeSubpath();
  };
  switch (type % 5) {
    case 0:
      shape.addEllipse(area);
      break;
    case 1:
      shape.addRoundedRect(scaled(area, 0.9), 35, 35, Qt::RelativeSize);
      break;
    case 2:
      add_polygon(4, 1.14);
      break;
    case 3:
      add_polygon(6, 1.08);
      break;
    default:
      add_polygon(5, 1.1);
  }
  return shape;
}

void write_in(QPainter& painter, const QRectF& area, const QString& text) {
  const double share = std::clamp(1.15 / static_cast<double>(text.size()), 0.26, 0.54);
  set_font(painter, std::max(7.0, area.height() * share), QFont::Bold);
  painter.drawText(area, Qt::AlignCenter, elided(painter, text, area.width()));
}

}  // namespace

void TokenPictures::use(const std::shared_ptr<const GameInfo>& game, const Theme& theme,
                        double pixel_ratio) {
  if (game != game_ || &theme != theme_ || pixel_ratio != pixel_ratio_) {
    game_ = game;
    theme_ = &theme;
    pixel_ratio_ = pixel_ratio;
    art_.use(game);
    drawn_.clear();
  }
}

QPixmap TokenPictures::sprite(const Appearance& look, QSizeF size) {
  return art_.picture(look,
                      (size * pixel_ratio_).toSize().boundedTo({largest_picture, largest_picture}));
}

QPixmap TokenPictures::picture(const Token& token, const std::vector<Value>& types, double size) {
  const int pixels = std::clamp(qRound(size * pixel_ratio_), 2, largest_picture);
  const bool has_initial = types.size() > 1 && token.type < types.size();
  const std::size_t key = signature_of(token.look, qHashMulti(0, token.type, pixels, has_initial));
  if (const auto known = drawn_.constFind(key); known != drawn_.constEnd()) {
    return *known;
  }
  constexpr qint64 most_pixels = 16'000'000;
  pixels_ += qint64{pixels} * pixels + 256;
  if (pixels_ > most_pixels) {
    drawn_.clear();
    pixels_ = 0;
  }
  const bool is_named = has_initial && !types[token.type].is_nil();
  const QString initial = is_named ? to_qt(to_label(types[token.type])).left(1).toUpper() : "";
  QPixmap drawn = draw(token, initial, pixels);
  drawn.setDevicePixelRatio(pixel_ratio_);
  return drawn_[key] = drawn;
}

QPixmap TokenPictures::draw(const Token& token, const QString& initial, int pixels) {
  const Appearance& look = token.look;
  QPixmap picture(pixels, pixels);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  paint_body(painter, token, initial, pixels);
  if (look.faded) {
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    painter.fillRect(picture.rect(), QColor(150, 153, 160, 140));
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
  }
  painter.drawPixmap(0, 0, art_.pixmap(look.overlays, picture.size(), look.colour));
  paint_badges(painter, picture.rect(), look, art_, pixel_ratio_);
  return picture;
}

void TokenPictures::paint_body(QPainter& painter, const Token& token, const QString& initial,
                               int pixels) {
  const QRectF area(0, 0, pixels, pixels);
  const bool is_readable = pixels >= 15 * pixel_ratio_;
  const QString label = to_qt(token.look.label);
  const QColor colour =
      colour_or(token.look.colour, theme_->series(static_cast<std::int64_t>(token.type)));
  if (const QPixmap art = art_.pixmap(token.look.sprite, {pixels, pixels}, token.look.colour);
      !art.isNull()) {
    paint_base(painter, area, token.look.base, colour);
    painter.drawPixmap(0, 0, art);
    if (!label.isEmpty() && pixels >= 28 * pixel_ratio_) {
      const QRectF plate(0, 0.62 * pixels, 0.5 * pixels, 0.38 * pixels);
      painter.setPen(Qt::NoPen);
      painter.setBrush(theme_->text);
      painter.drawRoundedRect(plate, plate.height() / 3, plate.height() / 3);
      painter.setPen(theme_->panel);
      write_in(painter, plate, label);
    }
    return;
  }
  const QRectF body = scaled(area, pixels < 24 * pixel_ratio_ ? 0.88 : 0.78);
  const QColor rim = colour.lightness() < 60 ? rim_colour : colour.darker(140);
  painter.setPen(pixels < 8 ? QPen(Qt::NoPen) : QPen(rim, std::max(1.0, pixels / 32.0)));
  painter.setBrush(colour);
  painter.drawPath(shape_of(token.type, body));
  if (const QString text = label.isEmpty() ? initial : label; is_readable && !text.isEmpty()) {
    painter.setPen(ink_on(colour));
    write_in(painter, body, text);
  }
}

}  // namespace elsewhen::ide
