#pragma once

#include <QTimer>
#include <QWidget>

#include "ide/cursor.h"

#include "cards/card_faces.h"
#include "table_scene.h"

class QScrollBar;

namespace elsewhen::ide {

class CardBack;
class RuleCommands;
class RuleMenus;

/// The painted table of rules and stock. `rules_table.cpp` keeps it up with the cursor, and
/// `rules_table_input.cpp` reads the mouse and the keys.
class RulesTable : public QWidget {
  Q_OBJECT

public:
  RulesTable(Cursor& cursor, RuleCommands& commands, RuleMenus& menus);

  /// Takes in the cursor's frame and selection. It does so by itself while it is visible.
  void catch_up();
  const TableScene& scene() const { return scene_; }
  /// Scrolls it into view. Empty if it is not on the table.
  QRect reveal(const Spot& spot);

  /// Leaves only the cards in the stock that hold all the words.
  void search(const QString& words);
  /// Leaves only the rules that hold all the words, and any that is selected afterwards.
  void filter(const QString& words);
  void focus_stock();

Q_SIGNALS:
  /// A card that is wanted does not suit the stock's search, which should be cleared.
  void search_in_the_way();

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

private:
  void count_runs(const std::shared_ptr<const TurnRecord>& turn);
  void arrange();
  void seek_selection();
  void follow_selection();
  void show_card(const Text& card);
  void choose(const Spot& spot);
  void flip(const Spot& spot);
  void edit_arguments(const Spot& spot);

  void carry_to(QPoint point);
  void scroll_at_edge();
  void let_go(const Carry& carry, Qt::KeyboardModifiers modifiers);
  void drop_carry();
  void click(const Spot& spot, QPoint point);
  void open(const Spot& spot);
  void step_choice(QPoint way, Qt::KeyboardModifiers modifiers);

  Cursor* cursor_;
  RuleCommands* commands_;
  RuleMenus* menus_;
  TableScene scene_;
  CardFaces faces_;
  QScrollBar* rules_bar_;
  QScrollBar* stock_bar_;
  CardBack* back_ = nullptr;
  std::weak_ptr<const Frame> shown_frame_;
  std::weak_ptr<const TurnRecord> counted_turn_;
  /// Whether the selection has yet to be found on the table.
  bool seeks_selection_ = true;
  /// The rule that stays on the table whatever the filter says, as it is being worked on.
  Text kept_;
  Spot pressed_;
  QPoint pressed_at_;
  QTimer edge_timer_;
};

}  // namespace elsewhen::ide
