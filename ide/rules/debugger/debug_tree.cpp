#include "debug_tree.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace elsewhen::ide {
namespace {

class RoomyRows : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(6, 4);
  }
};

}  // namespace

DebugTree::DebugTree(const char* name, const QStringList& headings) {
  setObjectName(name);
  setAccessibleName(headings.front());
  setHeaderLabels(headings);
  setProperty("keeps_keys", true);
  setItemDelegate(new RoomyRows(this));
  setUniformRowHeights(true);
  setIndentation(14);
  setMinimumSize(80, 40);
  header()->setSectionsMovable(false);
}

}  // namespace elsewhen::ide
