#pragma once

#include <unordered_map>

#include <QScrollArea>

#include "ide/art.h"

#include "mats.h"
#include "moves/move_picker.h"
#include "moves/pile_picker.h"
#include "pile_layout.h"

class QLabel;

namespace elsewhen::ide {

class CloseUp;
class PileCard;

/// The card table: the piles of the board's frame, as hands, rows and stacks to play from.
class PileView : public QScrollArea {
public:
  PileView(Cursor& cursor, MovePicker& picker, BoardView& view, Art& art, CloseUp& close_up);

  void refresh();
  bool is_empty() const { return mats_.all.empty(); }

protected:
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* receiver, QEvent* event) override;

private:
  void arrange();
  PileCard& button(std::size_t index);
  void press(const TableCard& card);
  void select(const TableCard& card);
  void point_at(const PileCard* button);
  void paint_felt();
  /// Where the board is not there to say it.
  void show_reason();

  Cursor* cursor_;
  PilePicker picker_;
  BoardView* view_;
  Art* art_;
  CloseUp* close_up_;
  QLabel* reason_;
  Mats mats_;
  PileLayout layout_;
  std::vector<PileCard*> buttons_;
  /// The most cards that each row has had. It keeps room for them, so that the table lies still.
  std::unordered_map<EntityId, std::size_t> longest_;
};

}  // namespace elsewhen::ide
