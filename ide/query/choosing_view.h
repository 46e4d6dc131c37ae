#pragma once

#include <QKeyEvent>
#include <QModelIndex>
#include <functional>

#include "ide/icons.h"

namespace elsewhen::ide {

inline QIcon copy_icon() {
  return line_icon("M9 9H20V20H9ZM15 5V4H4V15H5");
}

inline bool is_return(const QKeyEvent& event) {
  return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

/// An item view that keeps the arrow keys, chooses by a plain click or Return, and copies by
/// Ctrl+C. Letters are left to the window.
template <typename View>
class ChoosingView : public View {
public:
  explicit ChoosingView(QWidget* parent = nullptr) : View(parent) {
    this->setProperty("keeps_keys", true);
    this->setTabKeyNavigation(false);
    this->setEditTriggers(View::NoEditTriggers);
    QObject::connect(this, &View::clicked, this, [this](const QModelIndex& index) {
      if (is_plain_click_) {
        choose(index.row());
      }
    });
  }

  void keyboardSearch(const QString& /*search*/) override {}

  std::function<void(int row)> choose;
  std::function<void()> copy;

protected:
  void mouseReleaseEvent(QMouseEvent* event) override {
    is_plain_click_ = event->modifiers() == Qt::NoModifier;
    View::mouseReleaseEvent(event);
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (is_return(*event) && this->currentIndex().isValid()) {
      choose(this->currentIndex().row());
    } else if (event->matches(QKeySequence::Copy) && copy) {
      copy();
    } else {
      View::keyPressEvent(event);
    }
  }

private:
  bool is_plain_click_ = true;
};

}  // namespace elsewhen::ide
