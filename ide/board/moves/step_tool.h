#pragma once

#include "ide/board_view.h"

#include "step_picker.h"

namespace elsewhen::ide {

/// Puts a move in steps on a board: lights up its picks, prices them, and takes clicks and drags.
class StepTool : public QObject, public BoardTool {
public:
  StepTool(Cursor& cursor, StepPicker& picker, BoardView& view, QObject* parent);

  /// Whether a move is under way, or could start at the spot.
  bool takes(const BoardSpot& spot) const;
  /// Whether a click there would be a legal pick of the step at hand.
  bool is_pick_at(const BoardSpot& spot) const;
  /// Shows why something that is not on the board cannot be chosen.
  void refuse(const Verdict& verdict);

  bool click(const BoardSpot& spot) override;
  void hover(const BoardSpot& spot) override;
  Grip grip(BoardSpot& spot) override;
  void drop(Grip grip, const BoardSpot& from, const BoardSpot& to) override;
  bool cancel() override { return picker_->cancel(); }
  bool back() override { return picker_->back(); }

private:
  const Frame& frame() const;
  bool is_at(const Value& pick, const BoardSpot& spot) const;
  std::vector<StepPicker::Start> starts_at(const BoardSpot& spot) const;
  /// Among the picks of the step at hand.
  std::optional<std::size_t> pick_at(const BoardSpot& spot) const;
  bool is_held_at(const BoardSpot& spot) const;
  bool take_up(const BoardSpot& spot, IfWhole if_whole);
  void choose_at(const BoardSpot& spot);
  BoardAim lighting() const;
  void show();
  void show_verdict(const Verdict& verdict);
  void ask_why_not();

  Cursor* cursor_;
  StepPicker* picker_;
  BoardView* view_;
  BoardSpot hovered_;
};

}  // namespace elsewhen::ide
