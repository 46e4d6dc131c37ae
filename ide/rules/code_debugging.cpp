#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QFileInfo>

#include "elsewhen/error.h"
#include "elsewhen/text_file.h"

#include "ide/code_panel.h"
#include "ide/debugging.h"
#include "ide/text.h"

#include "code_editor.h"
#include "debug_pane.h"
#include "sheets.h"

/// The Code panel's breakpoints, the line that is paused, and the files that it shows as guests.

namespace elsewhen::ide {

void CodePanel::listen_to_debugger() {
  connect(editor_, &CodeEditor::margin_clicked, this, &CodePanel::toggle_breakpoint);
  connect(editor_, &CodeEditor::edited, this, [this] {
    // Key by key, they can follow a line that comes to be all different.
    if (const QString file = script_on_show();
        debugging_->files_with_breakpoints().contains(file)) {
      const QString text = editor_->text();
      debugging_->set_breakpoints(file, text, debugging_->breakpoints(file, text));
    }
  });
  connect(debugging_, &Debugging::breakpoints_changed, this, &CodePanel::show_debug_marks);
  connect(debugging_, &Debugging::changed, this, [this] {
    show_debug_marks();
    if (!debugging_->is_active()) {
      dismiss_running_copies();
    }
  });
  connect(pane_, &DebugPane::frame_chosen, this, &CodePanel::show_frame);
  for (const QString& file : debugging_->files_with_breakpoints()) {
    if (QFileInfo(file).isAbsolute() && QFileInfo(file).isFile()) {
      add_bot(file);
    }
  }
}

QString CodePanel::script_on_show() const {
  const auto guest = guests_.find(editor_->file());
  return guest != guests_.end() ? guest->second.script : editor_->file();
}

std::set<int> CodePanel::breakpoints() const {
  return editor_->breakpoints();
}

int CodePanel::paused_line() const {
  return editor_->paused_line();
}

void CodePanel::toggle_breakpoint(int line) {
  const QString file = script_on_show();
  if (file.isEmpty() ||
      (is_code_or_data(file.toStdString()) && !file.endsWith(".lua", Qt::CaseInsensitive))) {
    return;
  }
  const QString text = editor_->text();
  std::set<int> lines = debugging_->breakpoints(file, text);
  if (lines.erase(line) == 0) {
    const bool is_bot = sheets_->find(file) == nullptr || file.startsWith("bots/");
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

void CodePanel::show_debug_marks() {
  const QString file = script_on_show();
  editor_->mark_breakpoints(debugging_->files_with_breakpoints().contains(file)
                                ? debugging_->breakpoints(file, editor_->text())
                                : std::set<int>{});
  const StackFrame* frame = pane_->frame();
  const bool is_here = frame != nullptr && editor_->file() == paused_file_;
  editor_->mark_pause(is_here ? frame->line : 0, pane_->is_innermost());
}

QString CodePanel::admit(const StackFrame& frame) {
  QString file = to_qt(frame.file);
  const QString text = to_qt(*frame.text);
  const Sheet* sheet = sheets_->find(file);
  if (sheet != nullptr && sheet->text == text) {
    return file;
  }
  // A bot may know its files by less than the whole paths that they were opened by.
  for (const auto& [name, guest] : guests_) {
    if (name.endsWith('/' + file) && guest.text == text) {
      return name;
    }
  }
  const QString name = sheet != nullptr ? tr("%1 (running)").arg(file) : file;
  const auto known = guests_.find(name);
  if (known == guests_.end() || known->second.text != text) {
    guests_[name] = {file, text};
    is_editor_behind_ = true;
  }
  return name;
}

void CodePanel::show_frame() {
  const StackFrame* frame = pane_->frame();
  if (frame == nullptr) {
    return;
  }
  const int line = frame->line;
  paused_file_ = admit(*frame);
  // Of the windows of one match, only the one in use comes to the code.
  const QWidget* active = QApplication::activeWindow();
  if (active == nullptr || active == window() || active->findChild<CodePanel*>() == nullptr) {
    Q_EMIT cursor_->source_wanted(paused_file_, 0);
  }
  wanted_.reset();
  catch_up();
  open(paused_file_);
  // The pane may just have taken some of the editor's room.
  QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
  editor_->reveal_line(line);
}

void CodePanel::dismiss_running_copies() {
  const QString script = script_on_show();
  const auto is_copy = [](const auto& entry) { return entry.first != entry.second.script; };
  if (std::erase_if(guests_, is_copy) > 0) {
    is_editor_behind_ = true;
    catch_up();
    open(script);
  }
}

bool CodePanel::add_bot(const QString& path) {
  try {
    guests_[path] = {path, to_qt(decode_text(read_bytes(to_path(path))))};
  } catch (const Error& error) {
    Q_EMIT cursor_->said(QString::fromUtf8(error.what()));
    return false;
  }
  is_editor_behind_ = true;
  return true;
}

void CodePanel::open_bot(const QString& path) {
  if (const QString whole = QFileInfo(path).absoluteFilePath(); add_bot(whole)) {
    catch_up();
    open(whole);
  }
}

void CodePanel::choose_bot() {
  auto* dialog = new QFileDialog(this, tr("Open a bot's script"),
                                 to_qt(cursor_->document().game_folder().value_or("")),
                                 tr("Lua (*.lua);;All files (*)"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, &CodePanel::open_bot);
  dialog->open();
}

}  // namespace elsewhen::ide
