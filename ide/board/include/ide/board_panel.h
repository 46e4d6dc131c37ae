#pragma once

#include <memory>
#include <vector>

#include <QWidget>

#include "ide/board_view.h"
#include "ide/cursor.h"

class QPushButton;
class QToolButton;

namespace elsewhen::ide {

class BoardNotice;
class GameTable;
class JourneyTool;
class MapEditor;
class MovePicker;
class MoveStrip;
class QuestionView;

/// The board at the cursor, on which moves are played and the map is edited. A game that needs them
/// also gets a card table, a hand, a scoreboard and a hot seat. While it is hidden it holds no
/// frame.
class BoardPanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit BoardPanel(Cursor& cursor, QWidget* parent = nullptr);

  BoardView& view() const { return *view_; }
  /// Why the move that is pointed at, or was just tried, is not legal. Empty if there is none.
  QString reason() const;
  /// Whether map editing is on offer. It is at first.
  void set_design(bool design);

  bool eventFilter(QObject* receiver, QEvent* event) override;

protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  QWidget* make_bar();
  void arrange_parts();
  void place_invitation();
  void take_offer();
  void leave_effect();
  /// The cursor's world, or else the one that the player to move will find.
  std::shared_ptr<const World> world_to_show() const;
  void show_world();
  void show_frame();
  void show_marks();
  /// Shows the board, the card table or both.
  void share_room();
  void set_editing(bool editing);
  void offer_editing();

  Cursor* cursor_;
  /// It holds the board and the card table, and the question over them.
  QWidget* middle_;
  BoardView* view_;
  MovePicker* picker_;
  JourneyTool* journeys_;
  MoveStrip* strip_;
  GameTable* table_;
  MapEditor* editor_;
  QuestionView* question_;
  BoardNotice* notice_;
  std::vector<QToolButton*> camera_buttons_;
  QToolButton* edit_map_;
  /// On an empty board, it leads to the map editor.
  QPushButton* invitation_;
  bool design_ = true;
};

}  // namespace elsewhen::ide
