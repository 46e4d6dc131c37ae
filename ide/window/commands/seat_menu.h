#pragma once

#include <QTimer>
#include <QToolButton>

#include "ide/cursor.h"

class QMenu;

namespace elsewhen::ide {

/// The tool bar's "Seats": it gives each seat to a person or a bot, and shows when one is thinking.
class SeatMenu : public QToolButton {
  Q_OBJECT

public:
  /// Its commands are added to the menu, and go when it does.
  SeatMenu(Cursor& cursor, QMenu& play_menu);

private:
  void list_seats();
  void list_bots(QMenu& menu, const EntityId& player);
  void ask_for_rating(const EntityId& player);
  void ask_for_script(const EntityId& player);
  void ask_for_name(const EntityId& player);
  void refresh();

  Cursor* cursor_;
  QMenu* seats_;
  QAction* pause_;
  QTimer spinning_;
  std::size_t spin_ = 0;
};

}  // namespace elsewhen::ide
