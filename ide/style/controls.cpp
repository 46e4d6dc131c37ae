#include "ide/controls.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

#include "ide/theme.h"

namespace elsewhen::ide {

QLabel* plain_label(const QString& text, const char* role, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("role", role);
  return label;
}

QString as_typed(const QString& text) {
  return text.isEmpty()
             ? text
             : "<qt><p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p></qt>";
}

QString without_mnemonics(QString text) {
  return text.replace('&', "&&");
}

QString minutes_and_seconds(double seconds) {
  const auto whole = static_cast<qint64>(std::ceil(std::clamp(seconds, 0.0, 1e9)));
  return QString("%1:%2").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
}

QToolButton* tool_button(const QIcon& icon, const QString& text, const QString& tooltip,
                         QWidget* parent) {
  auto* button = new QToolButton(parent);
  button->setIcon(icon);
  button->setText(text);
  button->setToolTip(tooltip);
  button->setAccessibleName(text.isEmpty() ? tooltip : text);
  button->setFocusPolicy(Qt::TabFocus);
  if (!text.isEmpty()) {
    button->setToolButtonStyle(icon.isNull() ? Qt::ToolButtonTextOnly
                                             : Qt::ToolButtonTextBesideIcon);
  }
  return button;
}

Bar::Bar(QWidget* parent) : QWidget(parent), row_(new QHBoxLayout(this)) {
  setProperty("role", "bar");
  setAttribute(Qt::WA_StyledBackground);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  row_->setContentsMargins(6, 3, 6, 4);
  row_->setSpacing(4);
}

void Bar::add(QWidget* widget, int stretch) {
  row_->addWidget(widget, stretch);
}

void Bar::add_space() {
  row_->addStretch(1);
}

void paint_hint(QPainter& painter, const QRect& area, const QPalette& palette, const QString& title,
                const QString& advice) {
  constexpr int flags = int{Qt::AlignHCenter} | int{Qt::TextWordWrap};
  constexpr int widest = 380;
  const int width = std::min(area.width() - 24, widest);
  const QRect column(area.center().x() - width / 2, 0, width, area.height());
  QFont bold = painter.font();
  bold.setBold(true);
  const int title_height = QFontMetrics(bold).boundingRect(column, flags, title).height() + 4;
  const int advice_height = painter.fontMetrics().boundingRect(column, flags, advice).height();
  const int top = area.top() + std::max(4, (area.height() - title_height - advice_height) / 2);

  painter.save();
  painter.setPen(theme_of(palette).muted);
  painter.drawText(column.translated(0, top + title_height), flags, advice);
  painter.setFont(bold);
  painter.drawText(column.translated(0, top), flags, title);
  painter.restore();
}

Hint::Hint(QString title, QString advice, QWidget* parent)
    : QWidget(parent), title_(std::move(title)), advice_(std::move(advice)) {
  setAccessibleName(title_);
}

void Hint::set(const QString& title, const QString& advice) {
  title_ = title;
  advice_ = advice;
  setAccessibleName(title_);
  update();
}

void Hint::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_hint(painter, rect(), palette(), title_, advice_);
}

}  // namespace elsewhen::ide
