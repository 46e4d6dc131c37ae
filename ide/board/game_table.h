#pragma once

#include "card_face.h"
#include "step_tool.h"

namespace elsewhen::ide {

class CloseUp;
class HandView;
class PromptBar;
class ResultView;
class Scoreboard;

/// The column beside the board: the players, and under them the hand or the result. It also keeps
/// the prompt bar up to date. Both stay hidden for a game that has no use for them.
class GameTable : public QWidget {
public:
  /// Large cards are shown over `panel`.
  GameTable(Cursor& cursor, StepPicker& picker, StepTool& tool, BoardView& view, QWidget& panel);

  QWidget* prompt_bar() const;
  /// Shows the board's frame and the picker's state.
  void refresh();
  /// Takes the width that the board leaves in a panel of that size.
  void fit_into(QSize panel);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  void show_piece(const std::optional<EntityId>& thing);
  void show_card(const CardFace* face, const QWidget* card);

  Cursor* cursor_;
  StepPicker* picker_;
  BoardView* view_;
  Art art_;
  Scoreboard* scoreboard_;
  HandView* hand_;
  ResultView* result_;
  PromptBar* prompt_;
  CloseUp* close_up_;
  std::optional<EntityId> pointed_at_;
};

}  // namespace elsewhen::ide
