#include "ide/discard.h"

#include <memory>

#include <QLayout>
#include <QWidget>

namespace elsewhen::ide {

void discard(QWidget& widget) {
  widget.setObjectName({});
  widget.hide();
  widget.deleteLater();
}

void discard_contents(QLayout& layout) {
  while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
    discard(*item->widget());
  }
}

}  // namespace elsewhen::ide
