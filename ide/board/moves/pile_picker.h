#pragma once

#include "move_picker.h"

namespace elsewhen::ide {

/// Makes moves, and picks of moves in steps, from the cards and piles of a card table.
class PilePicker {
public:
  explicit PilePicker(MovePicker& picker) : picker_(&picker) {}

  /// What the rules say to a click on it. None if it is not among the choices.
  std::optional<Verdict> verdict_on(const EntityId& entity) const;
  bool is_chosen(const EntityId& entity) const;
  /// Returns whether that made a move, or went on with one, or called one off.
  bool press(const EntityId& entity) const;
  /// Lets the board's aim say why not, where only the rules can tell.
  void point_at(const std::optional<EntityId>& entity) const;

private:
  /// Among the picks of the step at hand.
  std::optional<std::size_t> index_of(const EntityId& entity) const;

  MovePicker* picker_;
};

}  // namespace elsewhen::ide
