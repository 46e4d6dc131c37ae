#pragma once

#include <QLabel>
#include <QPainter>

namespace elsewhen::ide {

/// A line of plain text that gives way when there is too little room.
class ElidedLabel : public QLabel {
public:
  ElidedLabel(const char* name, const char* role) {
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
  }

  QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter(this).drawText(rect(), Qt::AlignVCenter,
                            fontMetrics().elidedText(text(), Qt::ElideRight, width() + 1));
  }
};

}  // namespace elsewhen::ide
