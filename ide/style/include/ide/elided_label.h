#pragma once

#include <QLabel>

namespace elsewhen::ide {

/// A line of plain text that gives way when there is too little room.
class ElidedLabel : public QLabel {
public:
  /// `name` is its object name, and `role` one of those that apply_theme() lists.
  explicit ElidedLabel(const char* name, const char* role = nullptr);

  QSize minimumSizeHint() const override;

protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace elsewhen::ide
