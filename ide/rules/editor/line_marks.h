#pragma once

#include <set>

#include <QString>

class QsciScintilla;

namespace elsewhen::ide {

struct Theme;

/// What a CodeEditor marks on the lines of the file on show, and in its margin. Lines count from 1,
/// and 0 stands for none. The marks are kept by the view, and move with their lines.
class LineMarks {
public:
  /// The view must outlive it.
  explicit LineMarks(QsciScintilla& view);

  /// To be called after the view's styles have been reset.
  void set_colours(const Theme& theme);

  /// The line that was jumped to.
  void mark_sought(int line);
  /// The text stands under the line.
  void mark_error(int line, const QString& text);
  int error_line() const;
  void mark_breakpoints(const std::set<int>& lines);
  std::set<int> breakpoints() const;
  /// The sign of a caller's line is hollow.
  void mark_pause(int line, bool is_innermost);
  int paused_line() const;

private:
  /// The first line after that one that has the marker.
  int next_with(int marker, int after = 0) const;

  QsciScintilla* view_;
};

}  // namespace elsewhen::ide
