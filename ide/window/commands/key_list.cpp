#include "key_list.h"

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>

#include "ide/controls.h"

namespace elsewhen::ide {
namespace {

/// The keys that work while a panel has the focus. A line without a key is a heading.
void add_panel_keys(QFormLayout& column) {
  for (const auto& [what, key] : std::initializer_list<std::pair<QString, QString>>{
           {QObject::tr("On the board"), {}},
           {QObject::tr("Take the arrows; pick, put down"), "Enter"},
           {QObject::tr("Give the arrows back"), "Esc"},
           {QObject::tr("Zoom, fit, flip"), "+  -  0  F"},
           {QObject::tr("In the timeline"), {}},
           {QObject::tr("Fold the branch, the quiet turns"), "F  T"},
           {QObject::tr("Bookmark, comment"), "K  C"},
           {QObject::tr("Rename, hide, compare"), "F2  H  D"},
           {QObject::tr("In the rules"), {}},
           {QObject::tr("Add, remove, flip a card"), "A  Del  Enter"},
           {QObject::tr("Reorder"), "Shift+Left  Shift+Right"},
           {QObject::tr("In the code and in SQL"), {}},
           {QObject::tr("Apply, or run the query"), "Ctrl+Enter"}}) {
    if (key.isEmpty()) {
      column.addRow(plain_label(what, "heading"));
    } else {
      column.addRow(plain_label(what), plain_label(key, "muted"));
    }
  }
}

}  // namespace

void show_keys(const QList<QMenu*>& menus, QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("keys");
  dialog->setWindowTitle(QObject::tr("Keys"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* columns = new QHBoxLayout(dialog);
  columns->setContentsMargins(20, 16, 20, 20);
  columns->setSpacing(32);
  const auto add_column = [columns] {
    auto* added = new QFormLayout;
    added->setHorizontalSpacing(16);
    added->setVerticalSpacing(6);
    columns->addLayout(added);
    return added;
  };
  constexpr int most_rows = 24;
  QFormLayout* column = nullptr;
  for (const QMenu* menu : menus) {
    QList<QAction*> keyed = menu->actions();
    keyed.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
    if (keyed.isEmpty()) {
      continue;
    }
    if (column == nullptr || column->rowCount() + keyed.size() > most_rows) {
      column = add_column();
    }
    column->addRow(plain_label(menu->title().remove('&'), "heading"));
    for (const QAction* action : keyed) {
      column->addRow(
          plain_label(action->text().remove('&').remove(u'…')),
          plain_label(QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText)
                          .replace("; ", QObject::tr(" or ")),
                      "muted"));
    }
  }
  add_panel_keys(*add_column());
  dialog->show();
}

}  // namespace elsewhen::ide
