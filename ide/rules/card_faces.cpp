#include "card_faces.h"

#include <cmath>

#include <QPainter>
#include <QTextLayout>
#include <QWidget>

#include "ide/shape_painter.h"
#include "ide/text.h"

#include "card_art.h"
#include "card_uses.h"

namespace elsewhen::ide {
namespace {

/// As many lines as fit, of which the last may be cut short.
QStringList wrap(const QString& text, const QFont& font, int width, int most_lines) {
  const QString plain = text.left(1000).simplified();
  QTextLayout layout(plain, font);
  QStringList lines;
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid() && lines.size() < most_lines;
       line = layout.createLine()) {
    line.setLineWidth(width);
    const bool is_last = lines.size() + 1 == most_lines;
    lines << QFontMetrics(font).elidedText(
        plain.mid(line.textStart(), is_last ? -1 : line.textLength()).trimmed(), Qt::ElideRight,
        width);
  }
  layout.endLayout();
  return lines;
}

int line_height(const QFont& font) {
  return qRound(font.pixelSize() * 1.18);
}

/// Returns the height that it took.
int write(QPainter& painter, const QRect& area, const QString& text, const QFont& font,
          Qt::AlignmentFlag side = Qt::AlignLeft) {
  const int height = line_height(font);
  QRect row(area.left(), area.top(), area.width(), height);
  painter.setFont(font);
  for (const QString& line : wrap(text, font, area.width(), area.height() / height)) {
    painter.drawText(row, int{side} | int{Qt::AlignVCenter} | int{Qt::TextDontClip}, line);
    row.translate(0, height);
  }
  return row.top() - area.top();
}

QColor ink_on(const QColor& ground) {
  return qGray(ground.rgb()) > 150 ? QColor(0x14181F) : QColor(Qt::white);
}

}  // namespace

struct CardFaces::Print {
  CardKind kind;
  Text name;
  QString title;
  QString description;
  std::string art;
  QColor colour;
  std::optional<ShapeDiagram> shape;
};

QFont card_font(QFont font, double pixels, bool bold) {
  font.setPixelSize(qRound(pixels));
  font.setBold(bold);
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

CardFaces::Print CardFaces::print_of(CardKind kind, const Text& name) const {
  const Theme& theme = theme_of(widget_->palette());
  const Card* card = game_->card(kind, name);
  const CardLook look = game_->look.card(full_name(*game_, kind, name));
  const QColor of_kind = kind == CardKind::modifier ? theme.series(3) : theme.of_card(kind);
  const QColor usual = theme.dark ? of_kind.darker(155) : of_kind;
  const QColor chosen(to_qt(look.colour));
  Print print{kind,      card_name(name), to_qt(look.title),
              {},        look.art,        chosen.isValid() ? chosen : usual,
              look.shape};
  if (card != nullptr) {
    // A bare name with parameters left open is the card as the stock has it.
    const QString flaw = name == card->name ? QString() : flaw_of(*card, name);
    print.description =
        flaw.isEmpty() ? to_qt(fill_in(card->description, arguments_of(*card, name))) : flaw;
    for (const auto& [parameter, value] : arguments_of(*card, name)) {
      if (flaw.isEmpty() &&
          card->description.find('{' + parameter.str() + '}') == std::string::npos) {
        print.description +=
            QString(" [%1 %2]").arg(to_qt(parameter), value.is_nil() ? "?" : argument_text(value));
      }
    }
    print.colour = flaw.isEmpty() ? print.colour : theme.bad;
  } else if (game_->playable) {
    print.description = QObject::tr("The game has no such card.");
    print.colour = theme.bad;
  }
  return print;
}

QColor CardFaces::colour(CardKind kind, const Text& name) const {
  return print_of(kind, name).colour;
}

void CardFaces::paint_art(QPainter& painter, const QRect& area, const Print& print) {
  if (!print.shape) {
    paint_picture(painter, area, print);
    return;
  }
  // The diagram takes a square on the right, or all if that would leave too little for the art.
  QRect diagram = area;
  if (!print.art.empty() && area.width() > area.height() * 3 / 2) {
    diagram.setLeft(area.right() + 1 - area.height());
    paint_picture(painter, area.adjusted(0, 0, -diagram.width(), 0), print);
  }
  const Theme& theme = theme_of(widget_->palette());
  painter.fillRect(diagram, theme.panel);
  painter.save();
  paint_shape(painter, diagram.adjusted(2, 2, -2, -2), *print.shape, theme.accent, theme.text,
              game_->look.board().y_up);
  painter.restore();
}

void CardFaces::paint_picture(QPainter& painter, const QRect& area, const Print& print) {
  const qreal density = widget_->devicePixelRatioF();
  const QPixmap own =
      print.art.empty() ? QPixmap() : art_.pixmap({{print.art}}, area.size() * density);
  if (own.isNull()) {
    paint_made_up_art(painter, area, print.kind, print.name);
    return;
  }
  // Art is drawn for a light ground, whatever the theme.
  QRadialGradient ground(area.center(), area.width() * 0.7);
  ground.setColorAt(0, QColor::fromHsl(print.colour.hslHue(), 110, 238));
  ground.setColorAt(1, QColor::fromHsl(print.colour.hslHue(), 90, 190));
  painter.fillRect(area, ground);
  QRectF target(QPointF(), QSizeF(own.size()) / density);
  target.moveCenter(QRectF(area).center());
  painter.drawPixmap(target, own, own.rect());
}

void CardFaces::paint_upright(QPainter& painter, const QRect& area, const Print& print) {
  const Theme& theme = theme_of(widget_->palette());
  const double scale = static_cast<double>(area.height()) / card_size.height();
  // Words grow more slowly than the card, so a larger one holds more of them.
  const double lettering = std::pow(scale, 0.65);
  const int edge = qRound(3 * scale);
  painter.setBrush(print.colour);
  painter.drawRoundedRect(area, 6 * scale, 6 * scale);

  QRect rest = area.adjusted(edge, edge, -edge, -edge);
  QFont title = card_font(widget_->font(), 11 * lettering, true);
  if (QFontMetrics(title).horizontalAdvance(print.title) > rest.width()) {
    title = card_font(title, 9.4 * lettering, true);
  }
  painter.setPen(ink_on(print.colour));
  const int title_height =
      write(painter, {rest.topLeft(), QSize(rest.width(), 2 * line_height(title))}, print.title,
            title, Qt::AlignHCenter);
  rest.setTop(rest.top() + title_height + edge - 1);

  const int art_end = area.top() + qRound(area.height() * 0.46);
  paint_art(painter, {rest.topLeft(), QPoint(rest.right(), art_end - 1)}, print);
  rest.setTop(art_end + 1);

  QFont kind = card_font(widget_->font(), 7.6 * lettering, true);
  kind.setLetterSpacing(QFont::AbsoluteSpacing, 0.6);
  const QString kind_text = to_qt(kind_name(print.kind)).toUpper();
  rest.setTop(rest.top() + write(painter, rest, kind_text, kind, Qt::AlignHCenter) + 1);

  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.panel);
  painter.drawRoundedRect(rest, 3.5 * scale, 3.5 * scale);
  painter.setPen(theme.text);
  write(painter, rest.adjusted(edge, edge - 1, 1 - edge, 2 - edge), print.description,
        card_font(widget_->font(), 9.6 * lettering));
}

void CardFaces::paint_sideways(QPainter& painter, const QRect& area, const Print& print) {
  const Theme& theme = theme_of(widget_->palette());
  const double lettering = std::pow(area.height() / 40.0, 0.65);
  painter.setBrush(print.colour);
  painter.drawRoundedRect(area, 5, 5);
  const QRect picture(3, 3, area.height() - 10, area.height() - 6);
  paint_art(painter, picture, print);

  QRect words = area.adjusted(picture.right() + 4, 1, -1, -1);
  painter.setBrush(theme.panel);
  painter.drawRoundedRect(words, 4, 4);
  words.adjust(4, 1, -2, 0);
  const QFont title = card_font(widget_->font(), 10.6 * lettering, true);
  painter.setPen(theme.text);
  write(painter, {words.topLeft(), QSize(words.width(), line_height(title))}, print.title, title);
  painter.setPen(theme.muted);
  write(painter, words.adjusted(0, line_height(title), 0, 0), print.description,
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
    paint_sideways(painter, {QPoint(), size}, print_of(kind, name));
  } else {
    paint_upright(painter, {QPoint(), size}, print_of(kind, name));
  }
  painter.end();
  drawn_.insert(key, face);
  return face;
}

}  // namespace elsewhen::ide
