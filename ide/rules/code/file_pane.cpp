#include "file_pane.h"

#include <utility>

#include <QComboBox>

#include "ide/controls.h"
#include "ide/text.h"

#include "editor/code_editor.h"
#include "write_lock.h"

namespace elsewhen::ide {

FilePane::FilePane(Cursor& cursor, QComboBox& chooser)
    : cursor_(&cursor),
      chooser_(&chooser),
      hint_(new Hint(tr("Opening the match"), {})),
      editor_(new CodeEditor("code")) {
  addWidget(hint_);
  addWidget(editor_);
  editor_->set_prompter({[this](const QString& before) {
                           return vocabulary().completions(before, *cursor_->frame());
                         },
                         [this](const QString& before) { return vocabulary().signature(before); }});
  connect(editor_, &CodeEditor::edited, this, [this] {
    if (FileBuffer* buffer = buffer_on_show()) {
      buffer->text = editor_->text();
      show_typing();
    }
  });
  connect(chooser_, &QComboBox::currentIndexChanged, this,
          [this] { open(chooser_->currentData().toString()); });
  connect(cursor_, &Cursor::frame_changed, this, &FilePane::follow_frame);
  connect(cursor_, &Cursor::source_wanted, this, &FilePane::show_line);
  follow_problems();
}

void FilePane::follow_problems() {
  const Problems* problems = &cursor_->document().problems();
  connect(problems, &Problems::reported, this, [this](const Problem& problem) {
    // Its line would mean nothing in a text that has been typed in since.
    const FileBuffer* buffer = buffers_.find(problem.file);
    if (buffer != nullptr && !buffer->is_typed_in()) {
      mark(problem);
    }
  });
  connect(problems, &Problems::changed, this, [this, problems] {
    if (error_ && problems->all().empty()) {
      error_.reset();
      open(editor_->file());
    }
  });
}

const Vocabulary& FilePane::vocabulary() {
  return vocabulary_ ? *vocabulary_ : vocabulary_.emplace();
}

FileBuffer* FilePane::buffer_on_show() {
  return buffers_.find(editor_->file());
}

bool FilePane::has_file(const QString& file) const {
  return buffers_.all().contains(file) || read_only_.contains(file);
}

QString FilePane::remark() {
  const FileBuffer* buffer = buffer_on_show();
  if (buffer == nullptr && read_only_.contains(editor_->file())) {
    return script_on_show() == editor_->file()
               ? tr("This file is no part of the rules, and cannot be changed here.")
               : tr("This is the version that is running, which is not the one in the editor.");
  }
  if (error_) {
    return error_->text;
  }
  QString lock = write_lock(*cursor_);
  if (lock.isEmpty() && buffer != nullptr && buffer->is_typed_in() &&
      buffer->base != buffer->in_rules) {
    return tr("Your text started from another version of this file than the one at the cursor.");
  }
  return lock;
}

void FilePane::follow_frame() {
  const FramePointer& frame = cursor_->frame();
  if (!frame) {
    return;
  }
  if (frame->game != game_) {
    if (game_) {
      error_.reset();
    }
    game_ = frame->game;
    buffers_.rebase(game_->source);
    Q_EMIT rebased(game_->source);
    catch_up_later();
  }
  if (isVisible()) {
    catch_up();
  }
  if (wanted_ && frame->moment == cursor_->moment()) {
    const auto [file, line] = std::exchange(wanted_, std::nullopt).value();
    show_line(file, line);
  }
}

void FilePane::start_afresh() {
  game_ = nullptr;
  error_.reset();
  // Until the frame with the new version has come, the old one would only flash by.
  if (cursor_->frame()->moment == cursor_->moment()) {
    follow_frame();
  }
}

void FilePane::catch_up() {
  if (!cursor_->frame() || !std::exchange(is_behind_, false)) {
    return;
  }
  list_files();
  Q_EMIT listed();
  hint_->set(tr("No Lua to show"), tr("This game is written in C++, or its rules cannot be read."));
  setCurrentWidget(chooser_->count() > 0 ? static_cast<QWidget*>(editor_) : hint_);
  open(has_file(editor_->file()) ? editor_->file() : chooser_->itemData(0).toString());
}

void FilePane::list_files() {
  const QString entry = to_qt(cursor_->frame()->game->source.entry);
  const QSignalBlocker quiet(chooser_);
  chooser_->clear();
  for (const auto& [file, buffer] : buffers_.all()) {
    chooser_->insertItem(file == entry ? 0 : chooser_->count(), file, file);
  }
  std::erase_if(read_only_,
                [this](const auto& named) { return buffers_.all().contains(named.first); });
  for (const auto& [name, file] : read_only_) {
    chooser_->addItem(name.section('/', -1), name);
    chooser_->setItemData(chooser_->count() - 1, as_typed(name), Qt::ToolTipRole);
  }
}

void FilePane::open(const QString& file) {
  if (has_file(file)) {
    const FileBuffer* buffer = buffers_.find(file);
    editor_->set_read_only(buffer == nullptr || !write_lock(*cursor_).isEmpty());
    editor_->open(file, buffer != nullptr ? buffer->text : read_only_.at(file).text);
    Q_EMIT opened();
    const QSignalBlocker quiet(chooser_);
    chooser_->setCurrentIndex(chooser_->findData(file));
    if (error_ && error_->file == file) {
      editor_->marks().mark_error(error_->line, error_->text.section(": ", 1));
    } else {
      editor_->marks().mark_error(0, {});
    }
  }
  show_typing();
}

void FilePane::open_now(const QString& file) {
  wanted_.reset();
  catch_up();
  open(file);
}

void FilePane::show_typing() {
  for (int index = 0; index < chooser_->count(); ++index) {
    const QString file = chooser_->itemData(index).toString();
    if (const FileBuffer* buffer = buffers_.find(file)) {
      chooser_->setItemText(index, buffer->is_typed_in() ? "● " + file : file);
    }
  }
  Q_EMIT changed();
}

void FilePane::show_line(const QString& file, int line) {
  // The frame that is on its way may bring another version.
  if (!cursor_->frame() || cursor_->frame()->moment != cursor_->moment()) {
    wanted_ = SourceLine{file, line};
    if (!has_file(file)) {
      return;
    }
  }
  catch_up();
  if (!has_file(file)) {
    Q_EMIT cursor_->said(tr("%1 is not among the Lua files of these rules.").arg(file));
    return;
  }
  open(file);
  if (line > 0) {
    editor_->show_line(line);
  }
}

void FilePane::revert() {
  if (FileBuffer* buffer = buffer_on_show()) {
    buffer->base = buffer->in_rules.value_or(buffer->base);
    error_.reset();
    editor_->replace_text(buffer->base);
    open(editor_->file());
  }
}

void FilePane::mark(const Problem& problem) {
  error_ = problem;
  catch_up_later();
  if (isVisible()) {
    catch_up();
  }
}

void FilePane::lead_to(const Problem& problem) {
  mark(problem);
  if (buffers_.find(problem.file) != nullptr) {
    show_line(problem.file, problem.line);
  }
}

QString FilePane::script_on_show() const {
  const auto found = read_only_.find(editor_->file());
  return found != read_only_.end() ? found->second.script : editor_->file();
}

void FilePane::add_script(const QString& path, const QString& text) {
  read_only_[path] = {path, text};
  catch_up_later();
}

QString FilePane::admit_running(const QString& script, const QString& text) {
  const FileBuffer* buffer = buffers_.find(script);
  if (buffer != nullptr && buffer->text == text) {
    return script;
  }
  // A bot may know its files by less than the whole paths that they were opened by.
  for (const auto& [name, file] : read_only_) {
    if (name.endsWith('/' + script) && file.text == text) {
      return name;
    }
  }
  QString name = buffer != nullptr ? tr("%1 (running)").arg(script) : script;
  const auto known = read_only_.find(name);
  if (known == read_only_.end() || known->second.text != text) {
    read_only_[name] = {script, text};
    catch_up_later();
  }
  return name;
}

void FilePane::dismiss_running_copies() {
  const QString script = script_on_show();
  const auto is_copy = [](const auto& named) { return named.first != named.second.script; };
  if (std::erase_if(read_only_, is_copy) > 0) {
    catch_up_later();
    catch_up();
    open(script);
  }
}

}  // namespace elsewhen::ide
