#include "flat_list.h"

#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTreeWidget>

#include "ide/controls.h"

namespace elsewhen::ide {
namespace {

class RoomyCells : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(28, 4);
  }
};

}  // namespace

QTreeWidget* make_list(const char* name, const std::vector<ListColumn>& columns) {
  constexpr int widest_column = 420;
  auto* list = new QTreeWidget;
  list->setObjectName(name);
  list->setAccessibleName(name);
  list->setRootIsDecorated(false);
  list->setUniformRowHeights(true);
  list->setColumnCount(static_cast<int>(columns.size()));
  for (int index = 0; const ListColumn& column : columns) {
    list->headerItem()->setText(index, column.title);
    if (column.is_centred) {
      list->headerItem()->setTextAlignment(index, Qt::AlignCenter);
    }
    ++index;
  }
  list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  list->header()->setMaximumSectionSize(widest_column);
  list->setItemDelegate(new RoomyCells(list));
  return list;
}

QTreeWidgetItem* add_row(QTreeWidget& list, const QStringList& cells, std::size_t index) {
  auto* row = new QTreeWidgetItem(&list, cells);
  row->setData(0, Qt::UserRole, static_cast<qulonglong>(index));
  for (int column = 0; column < cells.size(); ++column) {
    row->setData(column, Qt::TextAlignmentRole,
                 list.headerItem()->data(column, Qt::TextAlignmentRole));
    row->setToolTip(column, as_typed(cells[column]));
  }
  return row;
}

std::optional<std::size_t> row_index(const QTreeWidget& list) {
  const QTreeWidgetItem* row = list.currentItem();
  if (row == nullptr) {
    return std::nullopt;
  }
  return row->data(0, Qt::UserRole).toULongLong();
}

}  // namespace elsewhen::ide
