#include "ide/inspector_panel.h"

#include <QListWidget>
#include <QVBoxLayout>

#include "ide/text.h"

namespace elsewhen::ide {

InspectorPanel::InspectorPanel(Cursor& cursor, QWidget* parent) : QWidget(parent) {
  auto* list = new QListWidget;
  list->setObjectName("stats");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(list);
  connect(&cursor, &Cursor::frame_changed, this, [list, &cursor] {
    const Frame& frame = *cursor.frame();
    list->clear();
    for (const Stat& stat :
         frame.world->stats(cursor.selection().entity.value_or(EntityId("world")))) {
      list->addItem(to_qt(stat.key) + ": " + to_qt(to_label(stat.value)));
    }
  });
}

}  // namespace elsewhen::ide
