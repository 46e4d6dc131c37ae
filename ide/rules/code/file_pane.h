#pragma once

#include <map>
#include <memory>
#include <optional>

#include <QStackedWidget>

#include "ide/cursor.h"

#include "editor/vocabulary.h"
#include "files/card_code.h"
#include "files/file_buffers.h"

class QComboBox;

namespace elsewhen::ide {

class CodeEditor;
class Hint;

/// The files that the Code panel can show, and the editor that shows one of them. They are the
/// buffers of the rules at the cursor, and scripts that are only read: a bot's, or the version of a
/// file that is running.
class FilePane : public QStackedWidget {
  Q_OBJECT

public:
  /// It lists the files in the chooser, which it does not own.
  FilePane(Cursor& cursor, QComboBox& chooser);

  CodeEditor& editor() const { return *editor_; }
  /// After changing them, call catch_up_later().
  FileBuffers& buffers() { return buffers_; }
  /// Null if the file on show is only read, or there is none.
  FileBuffer* buffer_on_show();
  /// What there is to say about the file on show, as a sentence. It may be empty.
  QString remark();

  /// Takes the rules of the cursor's frame. It does so by itself for each new frame.
  void follow_frame();
  /// Takes them again, even if they are the same, and forgets the error.
  void start_afresh();
  /// Brings the chooser and the editor into line with the files. While the pane is hidden, that is
  /// put off until someone calls this.
  void catch_up();
  void catch_up_later() { is_behind_ = true; }

  /// Shows a file at once, in place of any line that waits for its frame. An unknown file leaves
  /// the one on show.
  void open_now(const QString& file);
  /// Line 0 leaves the place in the file as it is. Says so if there is no such file.
  void show_line(const QString& file, int line);
  /// Takes the file on show back to what the rules have. That can be undone.
  void revert();
  /// Marks the problem's line, and goes there.
  void lead_to(const Problem& problem);

  // Scripts that are only read.

  /// The debugger's name for the file on show.
  QString script_on_show() const;
  void add_script(const QString& path, const QString& text);
  /// Returns the name under which that very text of a running script can be opened.
  QString admit_running(const QString& script, const QString& text);
  void dismiss_running_copies();

Q_SIGNALS:
  /// The buffers have been brought up to this version.
  void rebased(const elsewhen::RuleSource& source);
  /// The chooser has been filled anew.
  void listed();
  /// The editor has been given a file, which may be the same again.
  void opened();
  /// remark(), or what could be applied or reverted, may be different.
  void changed();

private:
  struct ReadOnlyFile {
    QString script;  ///< Its name for the debugger.
    QString text;
  };

  void follow_problems();
  const Vocabulary& vocabulary();
  bool has_file(const QString& file) const;
  void list_files();
  void open(const QString& file);
  void mark(const Problem& problem);
  void show_typing();

  Cursor* cursor_;
  QComboBox* chooser_;
  Hint* hint_;
  CodeEditor* editor_;
  FileBuffers buffers_;
  /// By the names that they are listed under.
  std::map<QString, ReadOnlyFile> read_only_;
  /// It is read when it is first needed.
  std::optional<Vocabulary> vocabulary_;
  bool is_behind_ = true;
  /// The version that the buffers were last brought up to. Null if they are due again.
  std::shared_ptr<const GameInfo> game_;
  /// A line that was asked for before its frame had come.
  std::optional<SourceLine> wanted_;
  std::optional<Problem> error_;
};

}  // namespace elsewhen::ide
