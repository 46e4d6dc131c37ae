#pragma once

#include <functional>
#include <vector>

#include <QDialog>

#include "ide/cursor.h"

class QLineEdit;
class QListWidget;
class QMenu;

namespace elsewhen::ide {

class Workspace;

/// Finds any command, branch, bookmark, card, rule or entity by a few of its letters.
class Finder : public QDialog {
  Q_OBJECT

public:
  /// `workspace` is null while no match is on show. The dialog deletes itself when it closes.
  Finder(const QList<QMenu*>& menus, Workspace* workspace, QWidget* parent);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Entry {
    QString name;
    QString kind;
    std::function<void()> choose;
  };

  void add_commands(const QMenu& menu);
  void add_buttons(Workspace& workspace);
  void add_from(Cursor& cursor);
  void narrow();
  void choose();

  std::vector<Entry> entries_;
  QLineEdit* query_;
  QListWidget* found_;
};

}  // namespace elsewhen::ide
