#include "code_debugging.h"

#include <set>
#include <utility>

#include <QApplication>
#include <QFileInfo>

#include "elsewhen/error.h"
#include "elsewhen/text_file.h"

#include "ide/debugging.h"
#include "ide/path_dialog.h"
#include "ide/text.h"

#include "debugger/debug_pane.h"
#include "editor/code_editor.h"
#include "file_pane.h"

namespace elsewhen::ide {

CodeDebugging::CodeDebugging(Cursor& cursor, FilePane& files, DebugPane& pause)
    : QObject(&files),
      cursor_(&cursor),
      debugging_(&Debugging::of(cursor.document())),
      files_(&files),
      pause_(&pause) {
  connect(&files.editor(), &CodeEditor::margin_clicked, this, &CodeDebugging::toggle_breakpoint);
  // Queued, as replacing text is a removal and then an insertion. Following the removal alone would
  // move the breakpoints off lines that come straight back.
  connect(&files.editor(), &CodeEditor::edited, this, &CodeDebugging::follow_edit,
          Qt::QueuedConnection);
  connect(files_, &FilePane::opened, this, &CodeDebugging::show_marks);
  connect(debugging_, &Debugging::breakpoints_changed, this, &CodeDebugging::show_marks);
  connect(debugging_, &Debugging::changed, this, [this] {
    show_marks();
    if (!debugging_->is_active()) {
      files_->dismiss_running_copies();
    }
  });
  connect(pause_, &DebugPane::frame_chosen, this, &CodeDebugging::show_frame);
  for (const QString& file : debugging_->files_with_breakpoints()) {
    if (QFileInfo(file).isAbsolute() && QFileInfo(file).isFile()) {
      add_bot(file);
    }
  }
}

void CodeDebugging::follow_edit() {
  // Key by key, breakpoints can follow a line that comes to be all different.
  const QString file = files_->script_on_show();
  if (debugging_->files_with_breakpoints().contains(file)) {
    const QString text = files_->editor().text();
    debugging_->set_breakpoints(file, text, debugging_->breakpoints(file, text));
  }
}

void CodeDebugging::toggle_breakpoint(int line) {
  const QString file = files_->script_on_show();
  if (file.isEmpty() || is_data_file(file.toStdString())) {
    return;
  }
  const QString text = files_->editor().text();
  std::set<int> lines = debugging_->breakpoints(file, text);
  if (lines.erase(line) == 0) {
    const bool is_bot = files_->buffers().find(file) == nullptr || file.startsWith("bots/");
    const std::set<int> pausing =
        lines_that_pause(text.toStdString(), {line}, is_bot ? ScriptKind::bot : ScriptKind::game);
    if (pausing.empty()) {
      Q_EMIT cursor_->said(tr("From line %1 on there is no code that runs in play.").arg(line));
      return;
    }
    if (const int moved = *pausing.begin(); lines.erase(moved) == 0) {
      lines.insert(moved);
      if (moved != line) {
        Q_EMIT cursor_->said(
            tr("The breakpoint is on line %1, the next with code that runs in play.").arg(moved));
      }
    }
  }
  debugging_->set_breakpoints(file, text, std::move(lines));
}

void CodeDebugging::show_marks() {
  CodeEditor& editor = files_->editor();
  const QString file = files_->script_on_show();
  editor.marks().mark_breakpoints(debugging_->files_with_breakpoints().contains(file)
                                      ? debugging_->breakpoints(file, editor.text())
                                      : std::set<int>{});
  const StackFrame* frame = pause_->frame();
  const bool is_here = frame != nullptr && editor.file() == paused_file_;
  editor.marks().mark_pause(is_here ? frame->line : 0, pause_->is_innermost());
}

void CodeDebugging::show_frame() {
  const StackFrame* frame = pause_->frame();
  if (frame == nullptr) {
    return;
  }
  const int line = frame->line;
  paused_file_ = files_->admit_running(to_qt(frame->file), to_qt(*frame->text));
  Q_EMIT about_to_show(paused_file_);
  files_->open_now(paused_file_);
  // The debugger's pane may just have taken some of the editor's room.
  QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
  files_->editor().reveal_line(line);
}

bool CodeDebugging::add_bot(const QString& path) {
  try {
    files_->add_script(path, to_qt(decode_text(read_bytes(to_path(path)))));
    return true;
  } catch (const Error& error) {
    Q_EMIT cursor_->said(QString::fromUtf8(error.what()));
    return false;
  }
}

void CodeDebugging::open_bot(const QString& path) {
  if (const QString whole = QFileInfo(path).absoluteFilePath(); add_bot(whole)) {
    files_->open_now(whole);
  }
}

void CodeDebugging::choose_bot() {
  const FileQuestion question{.title = tr("Open a bot's script"),
                              .filters = {tr("Lua (*.lua)"), tr("All files (*)")},
                              .folder = to_qt(cursor_->document().game_folder().value_or(""))};
  ask_for_file(files_, question, [this](const QString& file) { open_bot(file); });
}

}  // namespace elsewhen::ide
