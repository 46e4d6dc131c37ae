#include "curtain.h"

#include <algorithm>

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolTip>
#include <QVBoxLayout>

#include "ide/colours.h"
#include "ide/controls.h"

#include "paint/lettering.h"

namespace elsewhen::ide {
namespace {

/// The same in either theme.
constexpr QColor cloth{0x1B, 0x20, 0x2C};

}  // namespace

Curtain::Curtain(QWidget& window)
    : QWidget(&window), dismiss_(new QPushButton(tr("I am designing: show everything"))) {
  setObjectName("curtain");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setCursor(Qt::PointingHandCursor);
  setContextMenuPolicy(Qt::PreventContextMenu);
  dismiss_->setObjectName("show_everything");
  dismiss_->setFocusPolicy(Qt::NoFocus);
  dismiss_->setStyleSheet(
      "QPushButton { background: transparent; color: #b8c0d0; border-color: #5a6378 }"
      "QPushButton:hover { color: white; border-color: white }");
  auto* corner = new QVBoxLayout(this);
  corner->setContentsMargins(16, 16, 16, 16);
  corner->addWidget(dismiss_, 0, Qt::AlignRight | Qt::AlignBottom);
  connect(dismiss_, &QPushButton::clicked, this, &Curtain::dismissed);
  hide();
}

void Curtain::address(const QString& name, const QColor& colour, const QString& occasion) {
  setAccessibleName(name.isEmpty() ? name : tr("Pass the screen to %1").arg(name));
  setAccessibleDescription(occasion);
  colour_ = colour;
  update();
}

void Curtain::showEvent(QShowEvent* /*event*/) {
  setGeometry(parentWidget()->rect());
  raise();
  QToolTip::hideText();
  if (QWidget* popup = QApplication::activePopupWidget()) {
    popup->close();
  }
  qApp->installEventFilter(this);
}

void Curtain::hideEvent(QHideEvent* /*event*/) {
  qApp->removeEventFilter(this);
}

bool Curtain::eventFilter(QObject* receiver, QEvent* event) {
  const auto* widget = qobject_cast<QWidget*>(receiver);
  if (widget == nullptr || widget->window() != parentWidget()) {
    return false;
  }
  if (widget == parentWidget() && event->type() == QEvent::Resize) {
    setGeometry(widget->rect());
  } else if (widget->parentWidget() == parentWidget() && widget != this &&
             (event->type() == QEvent::Show || event->type() == QEvent::ZOrderChange)) {
    raise();
  }
  auto* key = dynamic_cast<QKeyEvent*>(event);
  return key != nullptr && take_key(*key);
}

bool Curtain::take_key(QKeyEvent& key) {
  if (key.matches(QKeySequence::Quit)) {
    return false;
  }
  key.accept();
  // A key that is still held from the last move must not show the next player's secrets.
  if (key.type() == QEvent::KeyPress && !key.isAutoRepeat() &&
      (key.key() == Qt::Key_Space || is_return(key.key()))) {
    Q_EMIT lift_wanted();
  }
  return true;
}

void Curtain::mousePressEvent(QMouseEvent* /*event*/) {
  Q_EMIT lift_wanted();
}

// Its first half was the click that ended the last player's go.
void Curtain::mouseDoubleClickEvent(QMouseEvent* /*event*/) {}

void Curtain::wheelEvent(QWheelEvent* /*event*/) {}

void Curtain::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), cloth);
  if (accessibleName().isEmpty()) {
    return;
  }
  QLinearGradient folds(0, 0, 60, 0);
  folds.setSpread(QGradient::ReflectSpread);
  folds.setColorAt(0, mixed(cloth, colour_, 0.12));
  folds.setColorAt(1, mixed(cloth, colour_, 0.22));
  painter.fillRect(rect(), folds);

  const double size = std::clamp(width() / 30.0, 20.0, 52.0);
  const QPointF middle = QRectF(rect()).center();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(Qt::white, 3));
  painter.setBrush(colour_);
  painter.drawEllipse(middle - QPointF(0, 2.2 * size), 0.8 * size, 0.8 * size);
  const auto write = [&](const QString& text, double below, double pixels, QFont::Weight weight) {
    set_font(painter, pixels, weight);
    painter.drawText(QRectF(0, middle.y() + below - pixels, width(), 2 * pixels), Qt::AlignCenter,
                     elided(painter, text, width() - 24));
  };
  write(accessibleName(), -0.3 * size, size, QFont::Bold);
  write(accessibleDescription(), size, 0.48 * size, QFont::Normal);
  painter.setPen(QColor(0xB8C0D0));
  write(tr("When nobody else is looking, click or press Space."), 2.6 * size, 0.38 * size + 2,
        QFont::Normal);
}

}  // namespace elsewhen::ide
