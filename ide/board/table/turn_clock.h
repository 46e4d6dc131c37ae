#pragma once

#include <chrono>

#include <QElapsedTimer>
#include <QToolButton>

#include "ide/cursor.h"

class QTimer;

namespace elsewhen::ide {

/// Switches a game's turn clock on and off, and shows it. It runs only while a player is to move at
/// the tip of a branch, and makes the game's move for a time-out.
class TurnClock : public QToolButton {
public:
  explicit TurnClock(Cursor& cursor);

private:
  void follow_cursor();
  void count_down();
  void show_time();
  void time_out();

  Cursor* cursor_;
  QTimer* timer_;
  QElapsedTimer since_counted_;
  /// The turn that is being timed.
  std::optional<std::pair<BranchId, Turn>> turn_;
  std::chrono::duration<double> left_{};
  bool has_run_out_ = false;
};

}  // namespace elsewhen::ide
