#include "card_faces.h"

#include <cmath>

#include <QPainter>
#include <QWidget>

#include "ide/colours.h"
#include "ide/line_wrap.h"
#include "ide/shape_painter.h"
#include "ide/text.h"

#include "card_art.h"
#include "decks/card_uses.h"

namespace elsewhen::ide {
namespace {

int line_height(const QFont& font) {
  return qRound(font.pixelSize() * 1.18);
}

/// Returns the height that it took.
int write(QPainter& painter, const QRect& area, const QString& text, const QFont& font,
          Qt::AlignmentFlag side = Qt::AlignLeft) {
  const int height = line_height(font);
  QRect row(area.left(), area.top(), area.width(), height);
  painter.setFont(font);
  for (const QString& line : wrap_lines(text, font, area.width(), area.height() / height)) {
    painter.drawText(row, int{side} | int{Qt::AlignVCenter} | int{Qt::TextDontClip}, line);
    row.translate(0, height);
  }
  return row.top() - area.top();
}

/// Empty if nothing is wrong. `card` is null if the game has none of that name.
QString flaw_to_show(const GameInfo& game, const Card* card, const Text& use) {
  if (card == nullptr) {
    return game.playable ? QObject::tr("The game has no such card.") : QString();
  }
  // A bare name with parameters left open is the card as the stock has it.
  return use == card->name ? QString() : flaw_of(*card, use);
}

/// With the arguments filled in. Those that it has no blank for follow in brackets.
QString description_of(const Card& card, const Text& use) {
  const std::vector<Stat> arguments = arguments_of(card, use);
  QString text = to_qt(fill_in(card.description, arguments));
  for (const auto& [parameter, value] : arguments) {
    if (card.description.find('{' + parameter.str() + '}') == std::string::npos) {
      text +=
          QString(" [%1 %2]").arg(to_qt(parameter), value.is_nil() ? "?" : argument_text(value));
    }
  }
  return text;
}

}  // namespace

struct CardFaces::Design {
  CardKind kind;
  Text name;
  QString title;
  QString description;
  std::string art;
  QColor colour;
  std::optional<ShapeDiagram> shape;
};

QFont card_font(QFont font, double pixels, QFont::Weight weight) {
  font.setPixelSize(qRound(pixels));
  font.setWeight(weight);
  font.setStretch(QFont::SemiCondensed);
  return font;
}

void CardFaces::use(const std::shared_ptr<const GameInfo>& game) {
  if (game != game_) {
    game_ = game;
    art_.use(game);
    forget();
  }
}

CardFaces::Design CardFaces::design_of(CardKind kind, const Text& name) const {
  const Theme& theme = theme_of(widget_->palette());
  const Card* card = game_->card(kind, name);
  const CardLook look = game_->look.card(full_name(*game_, kind, name));
  const QColor of_kind = kind == CardKind::modifier ? theme.series(3) : theme.of_card(kind);
  const QColor usual = theme.dark ? of_kind.darker(155) : of_kind;
  const QColor chosen(to_qt(look.colour));
  Design design{.kind = kind,
                .name = card_name(name),
                .title = to_qt(look.title),
                .description = {},
                .art = look.art,
                .colour = chosen.isValid() ? chosen : usual,
                .shape = look.shape};
  if (const QString flaw = flaw_to_show(*game_, card, name); !flaw.isEmpty()) {
    design.description = flaw;
    design.colour = theme.bad;
  } else if (card != nullptr) {
    design.description = description_of(*card, name);
  }
  return design;
}

QColor CardFaces::colour(CardKind kind, const Text& name) const {
  return design_of(kind, name).colour;
}

void CardFaces::paint_art(QPainter& painter, const QRect& area, const Design& design) {
  if (!design.shape) {
    paint_picture(painter, area, design);
    return;
  }
  // The diagram takes a square on the right, or all if that would leave too little for the art.
  QRect diagram = area;
  if (!design.art.empty() && area.width() > area.height() * 3 / 2) {
    diagram.setLeft(area.right() + 1 - area.height());
    paint_picture(painter, area.adjusted(0, 0, -diagram.width(), 0), design);
  }
  const Theme& theme = theme_of(widget_->palette());
  painter.fillRect(diagram, theme.panel);
  painter.save();
  paint_shape(painter, diagram.adjusted(2, 2, -2, -2), *design.shape, theme.accent, theme.text,
              game_->look.board().y_up);
  painter.restore();
}

void CardFaces::paint_picture(QPainter& painter, const QRect& area, const Design& design) {
  const qreal density = widget_->devicePixelRatioF();
  const QPixmap own =
      design.art.empty() ? QPixmap() : art_.pixmap({{design.art}}, area.size() * density);
  if (own.isNull()) {
    paint_made_up_art(painter, area, design.kind, design.name);
    return;
  }
  // Art is drawn for a light ground, whatever the theme.
  QRadialGradient ground(area.center(), area.width() * 0.7);
  ground.setColorAt(0, QColor::fromHsl(design.colour.hslHue(), 110, 238));
  ground.setColorAt(1, QColor::fromHsl(design.colour.hslHue(), 90, 190));
  painter.fillRect(area, ground);
  QRectF target(QPointF(), QSizeF(own.size()) / density);
  target.moveCenter(QRectF(area).center());
  painter.drawPixmap(target, own, own.rect());
}

void CardFaces::paint_upright(QPainter& painter, const QRect& area, const Design& design) {
  const Theme& theme = theme_of(widget_->palette());
  const double scale = static_cast<double>(area.height()) / card_size.height();
  // Words grow more slowly than the card, so a larger one holds more of them.
  const double lettering = std::pow(scale, 0.65);
  const int edge = qRound(3 * scale);
  painter.setBrush(design.colour);
  painter.drawRoundedRect(area, 6 * scale, 6 * scale);

  QRect rest = area.adjusted(edge, edge, -edge, -edge);
  QFont title = card_font(widget_->font(), 11 * lettering, QFont::Bold);
  if (QFontMetrics(title).horizontalAdvance(design.title) > rest.width()) {
    title = card_font(title, 9.4 * lettering, QFont::Bold);
  }
  painter.setPen(ink_on(design.colour));
  const int title_height =
      write(painter, {rest.topLeft(), QSize(rest.width(), 2 * line_height(title))}, design.title,
            title, Qt::AlignHCenter);
  rest.setTop(rest.top() + title_height + edge - 1);

  const int art_end = area.top() + qRound(area.height() * picture_end_percent / 100.0);
  paint_art(painter, {rest.topLeft(), QPoint(rest.right(), art_end - 1)}, design);
  rest.setTop(art_end + 1);

  QFont kind = card_font(widget_->font(), 7.6 * lettering, QFont::Bold);
  kind.setLetterSpacing(QFont::AbsoluteSpacing, 0.6);
  const QString kind_text = to_qt(kind_name(design.kind)).toUpper();
  rest.setTop(rest.top() + write(painter, rest, kind_text, kind, Qt::AlignHCenter) + 1);

  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.panel);
  painter.drawRoundedRect(rest, 3.5 * scale, 3.5 * scale);
  painter.setPen(theme.text);
  write(painter, rest.adjusted(edge, edge - 1, 1 - edge, 2 - edge), design.description,
        card_font(widget_->font(), 9.6 * lettering));
}

void CardFaces::paint_sideways(QPainter& painter, const QRect& area, const Design& design) {
  const Theme& theme = theme_of(widget_->palette());
  const double lettering = std::pow(area.height() / 40.0, 0.65);
  painter.setBrush(design.colour);
  painter.drawRoundedRect(area, 5, 5);
  const QRect picture(3, 3, area.height() - 10, area.height() - 6);
  paint_art(painter, picture, design);

  QRect words = area.adjusted(picture.right() + 4, 1, -1, -1);
  painter.setBrush(theme.panel);
  painter.drawRoundedRect(words, 4, 4);
  words.adjust(4, 1, -2, 0);
  const QFont title = card_font(widget_->font(), 10.6 * lettering, QFont::Bold);
  painter.setPen(theme.text);
  write(painter, {words.topLeft(), QSize(words.width(), line_height(title))}, design.title, title);
  painter.setPen(theme.muted);
  write(painter, words.adjusted(0, line_height(title), 0, 0), design.description,
        card_font(widget_->font(), 9.6 * lettering));
}

QPixmap CardFaces::face(CardKind kind, const Text& name, QSize size) {
  const qreal density = widget_->devicePixelRatioF();
  const QString key = QString("%1 %2 %3 %4 ")
                          .arg(static_cast<int>(kind))
                          .arg(size.width())
                          .arg(size.height())
                          .arg(density) +
                      to_qt(name);
  if (const auto known = drawn_.constFind(key); known != drawn_.constEnd()) {
    return *known;
  }
  constexpr int most_kept = 400;
  if (drawn_.size() >= most_kept) {
    forget();
  }
  QPixmap face(size * density);
  face.setDevicePixelRatio(density);
  face.fill(Qt::transparent);
  QPainter painter(&face);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setPen(Qt::NoPen);
  if (size.width() > size.height()) {
    paint_sideways(painter, {QPoint(), size}, design_of(kind, name));
  } else {
    paint_upright(painter, {QPoint(), size}, design_of(kind, name));
  }
  painter.end();
  drawn_.insert(key, face);
  return face;
}

}  // namespace elsewhen::ide
