#pragma once

#include <functional>
#include <memory>

#include <QStringList>
#include <QWidget>

#include "line_marks.h"

class QsciScintilla;

namespace elsewhen::ide {

/// A Lua editor. Each file that it has shown keeps its place and what can be undone. Lines count
/// from 1.
class CodeEditor : public QWidget {
  Q_OBJECT

public:
  /// Each is given the line up to the caret.
  struct Prompter {
    std::function<QStringList(const QString& before)> completions;
    std::function<QString(const QString& before)> signature;
  };

  /// `name` is the object name of the widget that takes the keys.
  explicit CodeEditor(const char* name);
  ~CodeEditor() override;

  /// For reading a few lines: no margins, no caret, and long lines wrap.
  void make_excerpt();
  void set_read_only(bool read_only);
  void set_prompter(Prompter prompter) { prompter_ = std::move(prompter); }

  /// Shows that text as that file. This is no edit, and emits nothing.
  void open(const QString& file, const QString& text);
  const QString& file() const { return file_; }
  QString text() const;

  // These are edits, and can be undone.
  void replace_text(const QString& text);
  /// Inserts at an index into text(), and selects the first `word` in what was inserted.
  void insert(qsizetype index, const QString& text, const QString& word);

  int line() const;
  /// Puts the caret there, scrolls to it and marks it, until the next edit.
  void show_line(int line);
  /// Puts the caret there, and scrolls only if the line is not well in sight.
  void reveal_line(int line);
  LineMarks& marks() { return marks_; }

  enum class Search : std::uint8_t { from_here, next, previous };
  /// Goes round the end, and ignores case. Returns whether there is a match.
  bool find(const QString& text, Search search);

  bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
  /// Replacing text emits it twice, and at the first the old text is only gone.
  void edited();
  void margin_clicked(int line);

protected:
  void changeEvent(QEvent* event) override;
  void showEvent(QShowEvent* event) override;

private:
  struct Files;
  enum class Occasion : std::uint8_t { typing, request };

  void set_up_document();
  void set_colours();
  void fit_margin();
  void centre_caret();
  void prompt(Occasion occasion);

  QsciScintilla* view_;
  LineMarks marks_;
  std::unique_ptr<Files> files_;
  QString file_;
  Prompter prompter_;
  bool is_excerpt_ = false;
  bool is_read_only_ = false;
  bool is_opening_ = false;
  bool centres_when_shown_ = false;
};

}  // namespace elsewhen::ide
