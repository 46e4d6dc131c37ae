#include "debug_commands.h"

#include <QMenu>

#include "elsewhen/standings.h"

#include "ide/debugging.h"

namespace elsewhen::ide {

DebugCommands::DebugCommands(Cursor& cursor, QMenu& menu, QObject* parent)
    : QObject(parent), cursor_(&cursor), debugging_(&Debugging::of(cursor.document())) {
  const auto command = [&](const char* name, const QString& text, const QKeySequence& keys,
                           const auto& run) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, run);
    menu.addAction(action);
    return action;
  };
  const auto add_step = [&](const char* name, const QString& text, const QKeySequence& keys,
                            Debugger::Step step) {
    steps_.push_back(command(name, text, keys, [this, step] { debugging_->resume(step); }));
  };
  menu.addSeparator()->setParent(this);
  move_again_ = command("debug_move", tr("Debug this move again"), Qt::CTRL | Qt::Key_F5, [this] {
    debugging_->debug_move(cursor_->moment(), cursor_->selection().effect);
  });
  legal_moves_ = command("debug_legal_moves", tr("Debug the legal moves here"),
                         Qt::CTRL | Qt::SHIFT | Qt::Key_F5,
                         [this] { debugging_->debug_legal_moves(cursor_->moment()); });
  pause_ = command("pause_script", tr("Pause at the next line of Lua"), Qt::Key_F6,
                   [this](bool wanted) { debugging_->request_pause(wanted); });
  on_failure_ = command("pause_on_failure", tr("Pause where a card or bot fails"), {},
                        [this](bool pauses) { debugging_->pause_on_failure(pauses); });
  clear_ = command("clear_breakpoints", tr("Remove all breakpoints"),
                   Qt::CTRL | Qt::SHIFT | Qt::Key_F9, [this] { debugging_->clear_breakpoints(); });
  pause_->setCheckable(true);
  on_failure_->setCheckable(true);
  menu.addSeparator()->setParent(this);
  add_step("continue", tr("Continue"), Qt::Key_F5, Debugger::Step::none);
  add_step("step_over", tr("Step over"), Qt::Key_F10, Debugger::Step::over);
  add_step("step_into", tr("Step into"), Qt::Key_F11, Debugger::Step::into);
  add_step("step_out", tr("Step out"), Qt::SHIFT | Qt::Key_F11, Debugger::Step::out);

  connect(debugging_, &Debugging::said, &cursor, &Cursor::said);
  connect(debugging_, &Debugging::changed, this, &DebugCommands::refresh);
  connect(debugging_, &Debugging::breakpoints_changed, this, &DebugCommands::refresh);
  connect(&cursor, &Cursor::frame_changed, this, &DebugCommands::refresh);
  connect(&cursor, &Cursor::viewer_changed, this, &DebugCommands::refresh);
  refresh();
}

void DebugCommands::refresh() {
  for (QAction* step : steps_) {
    step->setEnabled(debugging_->pause().has_value());
  }
  const FramePointer& frame = cursor_->frame();
  // A view numbers its effects in its own way, and hides the code.
  const bool can_start =
      frame && frame->game->playable && !cursor_->viewer() && !debugging_->is_active();
  move_again_->setEnabled(can_start);
  legal_moves_->setEnabled(can_start && player_to_move(*frame->world));
  pause_->setEnabled(!debugging_->pause());
  pause_->setChecked(debugging_->debugger()->is_pause_requested());
  on_failure_->setChecked(debugging_->pauses_on_failure());
  clear_->setEnabled(!debugging_->files_with_breakpoints().isEmpty());
}

}  // namespace elsewhen::ide
