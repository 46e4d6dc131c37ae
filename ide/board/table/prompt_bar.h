#pragma once

#include <functional>

#include "ide/controls.h"

#include "moves/move_picker.h"
#include "moves/step_picker.h"

class QComboBox;
class QPushButton;

namespace elsewhen::ide {

class TurnClock;

/// The strip under the board: what to choose next, the picks and moves that need buttons, the turn
/// clock, and the end of the turn.
class PromptBar : public Bar {
public:
  PromptBar(Cursor& cursor, MovePicker& moves, BoardView& view);

  void refresh();

private:
  struct Button {
    QString name;
    QString title;
    Verdict verdict{};
    std::function<void()> press{};
    bool is_on = false;
    bool is_main = false;
  };

  const Frame& frame() const;
  void show_prompt();
  QString prompt() const;
  QString prompt_for(const StepOffer& step) const;
  /// The prompt while no move is begun.
  QString invitation() const;
  std::vector<Button> openings() const;
  std::vector<Button> held_moves() const;
  /// The picks of the step at hand that need buttons, or at a card table the moves that do.
  std::vector<Button> values() const;
  void show_buttons();
  void show_list();
  void dress(QPushButton& control, const Button& button) const;
  /// Null unless it is legal now.
  const LegalMove* ending_move() const;
  void show_end_turn();
  void end_turn();
  void play(const LegalMove& move) const;

  Cursor* cursor_;
  MovePicker* moves_;
  StepPicker* steps_;
  BoardView* view_;
  QLabel* prompt_;
  QHBoxLayout* row_;
  std::vector<Button> buttons_;
  std::vector<QPushButton*> controls_;
  /// The values of a step that has too many for buttons.
  std::vector<Button> listed_;
  QComboBox* list_;
  QToolButton* back_;
  TurnClock* clock_;
  QPushButton* end_turn_;
};

}  // namespace elsewhen::ide
