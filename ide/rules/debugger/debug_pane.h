#pragma once

#include <cstddef>
#include <vector>

#include <QWidget>

#include "ide/cursor.h"
#include "ide/debugging.h"

class QLabel;

namespace elsewhen::ide {

class DebugTree;
class VariableTree;

/// Why a script has paused, the ways to go on, its stack and the variables of one frame. It shows
/// only while something is being debugged.
class DebugPane : public QWidget {
  Q_OBJECT

public:
  explicit DebugPane(Cursor& cursor);

  /// The frame that is chosen. Null unless a script is paused.
  const StackFrame* frame() const;
  bool is_innermost() const { return frame_ == 0; }

Q_SIGNALS:
  /// By the user, or by a new pause.
  void frame_chosen();

private:
  QWidget* build_bar();
  void follow_state();
  void show_pause();
  void choose_frame(std::size_t frame);

  Cursor* cursor_;
  Debugging* debugging_;
  QLabel* heading_;
  QLabel* failure_;
  DebugTree* stack_;
  VariableTree* variables_;
  std::vector<QWidget*> needing_a_pause_;
  std::size_t frame_ = 0;
};

}  // namespace elsewhen::ide
