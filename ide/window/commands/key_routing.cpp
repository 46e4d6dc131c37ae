#include "key_routing.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QComboBox>
#include <QKeyEvent>
#include <QTabBar>

namespace elsewhen::ide {
namespace {

bool wants(const QWidget& focus, const QKeyEvent& key) {
  if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
    return false;
  }
  const bool moves = key.key() >= Qt::Key_Home && key.key() <= Qt::Key_PageDown;
  const bool presses = key.key() == Qt::Key_Space;
  if (focus.testAttribute(Qt::WA_InputMethodEnabled) &&
      focus.inputMethodQuery(Qt::ImEnabled).toBool() && !focus.inherits("QAbstractItemView")) {
    return moves || (!key.text().isEmpty() && key.text().front().isPrint());
  }
  if (qobject_cast<const QAbstractButton*>(&focus) != nullptr) {
    return presses;
  }
  if (qobject_cast<const QComboBox*>(&focus) != nullptr ||
      qobject_cast<const QAbstractSlider*>(&focus) != nullptr ||
      qobject_cast<const QTabBar*>(&focus) != nullptr) {
    return moves || presses;
  }
  for (const QWidget* widget = &focus; widget != nullptr; widget = widget->parentWidget()) {
    if (widget->property("keeps_keys").toBool()) {
      return moves || presses;
    }
  }
  return false;
}

}  // namespace

KeyRouting::KeyRouting(QWidget& window) : QObject(&window), window_(&window) {
  window.installEventFilter(this);
}

// An override that the focused widget does not accept travels up to its window.
bool KeyRouting::eventFilter(QObject* /*receiver*/, QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) {
    return false;
  }
  const QWidget* focus = window_->focusWidget();
  const bool kept = focus != nullptr && wants(*focus, *static_cast<QKeyEvent*>(event));
  event->setAccepted(kept);
  return kept;
}

}  // namespace elsewhen::ide
