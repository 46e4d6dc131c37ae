#pragma once

#include <functional>

#include <QObject>

#include "ide/cursor.h"

#include "decks/spot.h"

class QAction;
class QMenu;
class QWidget;

namespace elsewhen::ide {

class RuleCommands;

/// The menus of the table of rules. Each is made for one spot, and goes when it closes.
class RuleMenus : public QObject {
  Q_OBJECT

public:
  /// The panel owns it, and its menus.
  RuleMenus(Cursor& cursor, RuleCommands& commands, QWidget& panel);

  void open_menu(const Spot& spot, const QPoint& on_screen);
  /// The rules that a card can go to, or the cards that can go to a deck or a rule.
  void open_add_menu(const Spot& spot, const QPoint& on_screen);

Q_SIGNALS:
  void flip_wanted(const elsewhen::ide::Spot& card);
  void arguments_wanted(const elsewhen::ide::Spot& card);

private:
  QMenu* new_menu();
  QAction* add_item(QMenu& menu, const char* name, const QString& text, std::function<void()> run);
  /// An item that changes the decks. It is disabled, and says why, while they cannot be changed.
  void add_edit(QMenu& menu, const char* name, const QString& text, std::function<void()> run);
  void list_additions(QMenu& menu, const Spot& spot);
  void list_card_commands(QMenu& menu, const Spot& spot);
  void list_rule_commands(QMenu& menu, const Spot& spot);

  Cursor* cursor_;
  RuleCommands* commands_;
  QWidget* panel_;
};

}  // namespace elsewhen::ide
