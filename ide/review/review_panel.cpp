#include "ide/review_panel.h"

#include <QListWidget>
#include <QVBoxLayout>

#include "ide/text.h"

namespace elsewhen::ide {

ReviewPanel::ReviewPanel(Cursor& cursor, QWidget* parent) : QWidget(parent) {
  auto* list = new QListWidget;
  list->setObjectName("review");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(list);
  connect(&cursor, &Cursor::frame_changed, this, [list, &cursor] {
    const Frame& frame = *cursor.frame();
    list->clear();
    for (std::size_t effect = 1; effect <= std::min<std::size_t>(frame.turn->effects.size(), 40);
         ++effect) {
      list->addItem(to_qt(frame.turn->effects[effect - 1].card));
    }
  });
}

}  // namespace elsewhen::ide
