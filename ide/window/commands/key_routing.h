#pragma once

#include <QObject>

namespace elsewhen::ide {

/// The arrows, Space and single letters move a window's cursor in time. This leaves them with the
/// focused widget where it needs them itself: a field, a list of choices, a button, or any widget
/// whose property `keeps_keys` is true.
class KeyRouting : public QObject {
public:
  explicit KeyRouting(QWidget& window);

  bool eventFilter(QObject* receiver, QEvent* event) override;

private:
  QWidget* window_;
};

}  // namespace elsewhen::ide
