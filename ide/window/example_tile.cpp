#include "example_tile.h"

#include <QFile>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

#include "ide/art.h"
#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

constexpr QSize cover_size(232, 145);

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
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

QSize ExampleTile::sizeHint() const {
  return {cover_size.width(), cover_size.height() + 4 * fontMetrics().lineSpacing() + 24};
}

void ExampleTile::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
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
  const QRect words = rect().adjusted(12, cover.height() + 9, -12, -6);
  painter.setPen(theme.muted);
  painter.drawText(words.adjusted(0, fontMetrics().lineSpacing() + 3, 0, 0), Qt::TextWordWrap,
                   summary_);
  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.setPen(theme.text);
  painter.drawText(words, Qt::TextSingleLine, text());
}

}  // namespace elsewhen::ide
