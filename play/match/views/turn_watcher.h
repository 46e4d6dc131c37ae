#pragma once

#include <cstddef>

#include "elsewhen/viewpoint.h"

#include "sight.h"

namespace elsewhen {

class SeenStep;

/// Goes through turns step by step, and notes how one viewer's picture changes.
class TurnWatcher {
public:
  /// Starts before the set-up.
  TurnWatcher(RuleShelf& shelf, EntityId viewer);
  /// Starts from the world at the end of a turn.
  TurnWatcher(RuleShelf& shelf, EntityId viewer, World truth, Turn ended);

  /// Takes more of the turn that it last took, or the next turn. The result is all that the viewer
  /// has seen of that turn, and is valid until the next call.
  const SeenTurn& watch(TurnRecord record);

private:
  void join_passing_of_play();
  void watch_move(std::size_t number);
  void watch_step(Move& move, std::size_t first, std::size_t last);
  void redact(Move& move, const SeenStep& step) const;

  RuleShelf* shelf_;
  EntityId viewer_;
  TurnRecord record_;
  World truth_;
  Sight sight_;
  std::size_t ticks_done_ = 0;
  SeenTurn seen_;
};

}  // namespace elsewhen
