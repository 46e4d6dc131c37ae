#pragma once

#include <QToolButton>

#include "ide/cursor.h"

class QMenu;

namespace elsewhen::ide {

/// The tool bar's "View as": it says whose view is on show, and lists all whose view could be.
class ViewChoice : public QToolButton {
  Q_OBJECT

public:
  /// Its commands are added to the menu, and go when it does.
  ViewChoice(Cursor& cursor, QMenu& view_menu);

private:
  void list_viewers();
  void view_as_next_player();
  void refresh();

  Cursor* cursor_;
  QAction* everything_;
};

}  // namespace elsewhen::ide
