#include "variable_tree.h"

#include <vector>

#include <QScrollBar>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

constexpr int kind_role = Qt::UserRole;
constexpr int upvalue_role = Qt::UserRole + 1;
/// Set on the row that stands for the rest of a long list.
constexpr int more_role = Qt::UserRole + 2;

QStringList names_to(const QTreeWidgetItem* item) {
  QStringList names;
  for (; item != nullptr; item = item->parent()) {
    names.prepend(item->text(0));
  }
  return names;
}

std::vector<std::size_t> path_to(QTreeWidgetItem* item, QTreeWidgetItem* root) {
  std::vector<std::size_t> path;
  while (item != root) {
    QTreeWidgetItem* parent = item->parent() != nullptr ? item->parent() : root;
    path.insert(path.begin(), static_cast<std::size_t>(parent->indexOfChild(item)));
    item = parent;
  }
  return path;
}

}  // namespace

VariableTree::VariableTree(Debugging& debugging)
    : DebugTree("debug_variables", {tr("Variable"), tr("Value")}), debugging_(&debugging) {
  setColumnWidth(0, 150);
  connect(this, &QTreeWidget::itemExpanded, this, &VariableTree::open);
  connect(this, &QTreeWidget::itemCollapsed, this,
          [this](const QTreeWidgetItem* item) { opened_.erase(names_to(item)); });
  connect(this, &QTreeWidget::itemClicked, this, &VariableTree::activate);
  connect(this, &QTreeWidget::itemActivated, this, &VariableTree::activate);
}

void VariableTree::show_frame(std::size_t frame) {
  frame_ = frame;
  const int scrolled = verticalScrollBar()->value();
  clear();
  add_page(*invisibleRootItem(), 0);
  doItemsLayout();
  verticalScrollBar()->setValue(scrolled);
}

void VariableTree::add_page(QTreeWidgetItem& parent, std::size_t first) {
  const Variables variables = debugging_->debugger()->variables(
      {.frame = frame_, .path = path_to(&parent, invisibleRootItem()), .first = first});
  for (const Variable& variable : variables.page) {
    auto* row = new QTreeWidgetItem(&parent, {to_qt(variable.name), to_qt(variable.value)});
    row->setFont(1, code_font());
    row->setToolTip(
        0, as_typed(variable.is_upvalue ? tr("%1, from outside this function").arg(row->text(0))
                                        : row->text(0)));
    row->setToolTip(1, as_typed(row->text(1)));
    row->setData(0, kind_role, static_cast<int>(variable.kind));
    row->setData(0, upvalue_role, variable.is_upvalue);
    colour(*row);
    if (variable.has_parts) {
      row->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
      row->setExpanded(opened_.contains(names_to(row)));
    }
  }
  if (const std::size_t left = variables.total - first - variables.page.size();
      !variables.page.empty() && left > 0) {
    auto* more = new QTreeWidgetItem(&parent, {tr("%1 more…").arg(left)});
    more->setData(0, more_role, true);
  }
}

void VariableTree::open(QTreeWidgetItem* item) {
  opened_.insert(names_to(item));
  if (item->childCount() == 0) {
    add_page(*item, 0);
  }
}

void VariableTree::activate(QTreeWidgetItem* item) {
  // A click may be an activation too, and the row has gone by then.
  if (item != nullptr && item->data(0, more_role).toBool() && debugging_->pause()) {
    QTreeWidgetItem* parent = item->parent() != nullptr ? item->parent() : invisibleRootItem();
    delete item;
    add_page(*parent, static_cast<std::size_t>(parent->childCount()));
  }
}

void VariableTree::colour(QTreeWidgetItem& item) const {
  const Theme& theme = theme_of(palette());
  item.setForeground(0, item.data(0, upvalue_role).toBool() ? theme.muted : theme.text);
  switch (static_cast<Variable::Kind>(item.data(0, kind_role).toInt())) {
    case Variable::Kind::number:
      item.setForeground(1, theme.bad);  // As the editor has them.
      break;
    case Variable::Kind::text:
      item.setForeground(1, theme.good);
      break;
    case Variable::Kind::entity:
      item.setForeground(1, theme.accent);
      break;
    case Variable::Kind::other:
      break;
  }
}

void VariableTree::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) {
    for (QTreeWidgetItemIterator item(this); *item != nullptr; ++item) {
      colour(**item);
    }
  }
  DebugTree::changeEvent(event);
}

}  // namespace elsewhen::ide
