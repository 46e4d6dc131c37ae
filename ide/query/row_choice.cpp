#include "row_choice.h"

#include <utility>

#include <QAbstractItemView>
#include <QKeyEvent>

#include "ide/controls.h"

namespace elsewhen::ide {
namespace {

class RowChoice : public QObject {
public:
  RowChoice(QAbstractItemView& view, std::function<void(int)> choose, std::function<void()> copy)
      : QObject(&view), view_(&view), choose_(std::move(choose)), copy_(std::move(copy)) {
    view.installEventFilter(this);
    view.viewport()->installEventFilter(this);
    connect(&view, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
      if (is_plain_click_) {
        choose_(index.row());
      }
    });
  }

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::MouseButtonRelease) {
      is_plain_click_ = static_cast<QMouseEvent*>(event)->modifiers() == Qt::NoModifier;
    }
    return event->type() == QEvent::KeyPress && take_key(*static_cast<QKeyEvent*>(event));
  }

private:
  bool take_key(QKeyEvent& event) {
    if (is_return(event.key()) && view_->currentIndex().isValid()) {
      choose_(view_->currentIndex().row());
      return true;
    }
    if (event.matches(QKeySequence::Copy) && copy_) {
      copy_();
      return true;
    }
    if (!event.text().isEmpty() && event.text().front().isLetterOrNumber() &&
        !event.matches(QKeySequence::SelectAll)) {
      event.ignore();
      return true;
    }
    return false;
  }

  QAbstractItemView* view_;
  std::function<void(int)> choose_;
  std::function<void()> copy_;
  bool is_plain_click_ = true;
};

}  // namespace

void offer_rows(QAbstractItemView& view, std::function<void(int row)> choose,
                std::function<void()> copy) {
  view.setProperty("keeps_keys", true);
  view.setTabKeyNavigation(false);
  view.setEditTriggers(QAbstractItemView::NoEditTriggers);
  new RowChoice(view, std::move(choose), std::move(copy));
}

}  // namespace elsewhen::ide
