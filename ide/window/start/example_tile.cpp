#include "example_tile.h"

#include <QFile>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

#include "ide/art.h"
#include "ide/controls.h"
#include "ide/line_wrap.h"
#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

constexpr QSize cover_size(232, 145);
constexpr int side_margin = 12;
constexpr int gap_above_title = 9;
constexpr int gap_below_title = 3;
constexpr int bottom_margin = 12;
constexpr int summary_lines = 3;

QByteArray bytes_of(const std::filesystem::path& path) {
  QFile file(to_qt(path));
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

}  // namespace

ExampleTile::ExampleTile(const std::filesystem::path& folder, QWidget* parent)
    : QAbstractButton(parent), cover_(bytes_of(folder / "art" / "cover.svg")) {
  const QString readme = QString::fromUtf8(bytes_of(folder / "README.md")).remove('`');
  const QString title = readme.section('\n', 0, 0).mid(2);
  const QString paragraph = readme.section("\n\n", 1, 1).simplified();
  summary_ = paragraph.contains(". ") ? paragraph.section(". ", 0, 0) + "." : paragraph;
  setText(title.isEmpty() ? to_qt(folder.filename()) : title);
  setObjectName(to_qt(folder.filename()));
  setAccessibleDescription(summary_);
  setToolTip(as_typed(text() + '\n' + summary_));
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

QSize ExampleTile::sizeHint() const {
  const int words = (1 + summary_lines) * fontMetrics().lineSpacing() + gap_below_title;
  return {cover_size.width(), cover_size.height() + gap_above_title + words + bottom_margin};
}

void ExampleTile::keyPressEvent(QKeyEvent* event) {
  if (is_return(event->key())) {
    click();
  } else {
    QAbstractButton::keyPressEvent(event);
  }
}

void ExampleTile::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = theme_of(palette());
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QPainterPath outline;
  outline.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);
  painter.fillPath(outline, theme.panel);

  painter.setClipPath(outline);
  const QRect cover({}, cover_size);
  painter.fillRect(cover, theme.raised);
  painter.drawImage(cover, render_art(cover_, cover_size * devicePixelRatioF()));
  painter.setClipping(false);

  const bool lit = underMouse() || hasFocus();
  painter.strokePath(outline, QPen(lit ? theme.accent : theme.line, lit ? 2 : 1));
  paint_words(painter);
}

void ExampleTile::paint_words(QPainter& painter) const {
  const Theme& theme = theme_of(palette());
  const int room = width() - 2 * side_margin;
  const QFontMetrics sizes = fontMetrics();
  int baseline = cover_size.height() + gap_above_title + sizes.ascent();

  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.setPen(theme.text);
  painter.drawText(side_margin, baseline,
                   painter.fontMetrics().elidedText(text(), Qt::ElideRight, room));

  baseline += gap_below_title;
  painter.setFont(font());
  painter.setPen(theme.muted);
  for (const QString& line : wrap_lines(summary_, font(), room, summary_lines)) {
    baseline += sizes.lineSpacing();
    painter.drawText(side_margin, baseline, line);
  }
}

}  // namespace elsewhen::ide
