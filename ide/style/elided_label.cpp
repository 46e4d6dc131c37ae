#include "ide/elided_label.h"

#include <QPainter>

namespace elsewhen::ide {

ElidedLabel::ElidedLabel(const char* name, const char* role) {
  setObjectName(name);
  setTextFormat(Qt::PlainText);
  setProperty("role", role);
}

QSize ElidedLabel::minimumSizeHint() const {
  return {0, fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
  const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, width() + 1);
  QPainter(this).drawText(rect(), Qt::AlignVCenter, shown);
}

}  // namespace elsewhen::ide
