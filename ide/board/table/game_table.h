#pragma once

#include "ide/art.h"

#include "cards/card_face.h"
#include "moves/move_picker.h"

namespace elsewhen::ide {

class CloseUp;
class HandView;
class PileView;
class PromptBar;
class ResultView;
class Scoreboard;

/// The column beside the board: the players, and under them the hand or the result. It also keeps
/// the card table and the prompt bar up to date, and the banner in which the players lie where the
/// board needs the column's width. Each stays hidden for a game that has no use for it.
class GameTable : public QWidget {
public:
  /// Large cards are shown over `panel`.
  GameTable(Cursor& cursor, MovePicker& picker, BoardView& view, QWidget& panel);

  QWidget* banner() const { return banner_; }
  PileView& piles() const { return *piles_; }
  QWidget* prompt_bar() const;
  /// Shows the board's frame and the picker's state.
  void refresh();
  /// Takes the width that the board leaves in a panel of that size.
  void fit_into(QSize panel);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  void seat_players(bool in_banner);
  void show_piece(const std::optional<EntityId>& thing);
  QPoint corner_for_close_up(const EntityId& thing) const;
  void show_card(const CardFace* face, const QWidget* card);

  Cursor* cursor_;
  BoardView* view_;
  Art art_;
  Scoreboard* scoreboard_;
  HandView* hand_;
  ResultView* result_;
  PromptBar* prompt_;
  CloseUp* close_up_;
  PileView* piles_;
  QWidget* banner_;
  bool has_had_a_hand_ = false;
  std::optional<EntityId> pointed_at_;
};

}  // namespace elsewhen::ide
