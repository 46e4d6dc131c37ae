#pragma once

#include <QObject>

#include "ide/cursor.h"

namespace elsewhen::ide {

class DebugPane;
class Debugging;
class FilePane;

/// Joins the files to the debugger: their breakpoints, the line that is paused, and bots' scripts.
class CodeDebugging : public QObject {
  Q_OBJECT

public:
  /// The pane of the files owns it.
  CodeDebugging(Cursor& cursor, FilePane& files, DebugPane& pause);

  /// In the file on show. A new one moves down to the next line that can pause.
  void toggle_breakpoint(int line);
  /// Says why, if the file cannot be read.
  void open_bot(const QString& path);
  /// Asks for the file.
  void choose_bot();

Q_SIGNALS:
  /// Just before a paused frame's file is shown.
  void about_to_show(const QString& file);

private:
  void follow_edit();
  void show_marks();
  void show_frame();
  bool add_bot(const QString& path);

  Cursor* cursor_;
  Debugging* debugging_;
  FilePane* files_;
  DebugPane* pause_;
  /// The file that has the line of the frame that is chosen.
  QString paused_file_;
};

}  // namespace elsewhen::ide
