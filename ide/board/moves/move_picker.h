#pragma once

#include <optional>
#include <string>
#include <vector>

#include <QObject>

#include "step_picker.h"
#include "step_tool.h"

namespace elsewhen::ide {

/// Turns clicks and drags on a board into the legal moves, and finds out why others are not. Moves
/// in steps it hands to its step tool.
class MovePicker : public QObject, public BoardTool {
  Q_OBJECT

public:
  MovePicker(Cursor& cursor, BoardView& view, QObject* parent);

  /// Puts down whatever was picked up, and reads the cursor's offer.
  void take_offer();
  /// The legal moves that cannot be made on the board, and have no button of their own.
  const std::vector<LegalMove>& moves_without_gesture() const { return without_gesture_; }
  /// Whether those belong in the prompt bar, as at a card table, and not above the board.
  bool prompts_for_moves() const;
  StepPicker& steps() const { return *steps_; }
  StepTool& step_tool() const { return *step_tool_; }
  /// The one on the board, which may be a preview.
  const Frame& frame() const;
  const std::optional<EntityId>& picked() const { return picked_; }
  /// A legal one if a click on it would pick it up, or make a move that is not in steps.
  std::optional<Verdict> verdict_on(const EntityId& entity) const;
  /// Whether some move, legal or not, begins with the thing.
  bool can_move(const EntityId& thing) const;
  /// Whether what has been taken up may go there.
  bool is_target(const BoardSpot& spot) const;
  /// Makes the move if it is legal, goes on from it if it is a beginning, or else shows why not.
  void play_typed(const QString& notation);

  bool click(const BoardSpot& spot) override;
  void hover(const BoardSpot& spot) override;
  Grip grip(BoardSpot& spot) override;
  void drop(Grip grip, const BoardSpot& from, const BoardSpot& to) override;
  bool cancel() override;
  bool back() override;

Q_SIGNALS:
  void typed_move_accepted();

private:
  struct Choice {
    LegalMove move;
    Gesture gesture;
  };

  bool is_for_steps(const BoardSpot& spot) const;
  /// The moves that take what is picked, or nothing, to the spot.
  std::vector<const Choice*> moves_to(const BoardSpot& spot) const;
  std::optional<EntityId> piece_at(const BoardSpot& spot) const;
  void pick(const std::optional<EntityId>& piece);
  /// Whether some legal move begins by picking the thing up.
  bool carries(const EntityId& thing) const;
  bool play_at(const BoardSpot& spot);
  void ask_which(const std::vector<const Choice*>& moves, const BoardSpot& spot);
  /// Whether the user could take the spot for a target, and so should hear why it is none.
  bool might_be_meant(const BoardSpot& spot) const;
  /// `begun` is the beginning of a move in steps, if the notation is one.
  void take_typed(const std::string& notation, const Verdict& verdict,
                  const std::optional<Decision>& begun);
  void ask_why_not(const EntityId& target);
  void show_reason(const std::optional<EntityId>& target, const Verdict& verdict);

  Cursor* cursor_;
  BoardView* view_;
  std::vector<Choice> choices_;
  StepPicker* steps_;
  StepTool* step_tool_;
  std::vector<LegalMove> without_gesture_;
  std::optional<EntityId> picked_;
  std::optional<EntityId> hovered_;
  /// Counts what has been pointed at, so that a late answer can be told from the one that is due.
  int request_ = 0;
};

}  // namespace elsewhen::ide
