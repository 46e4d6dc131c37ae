#pragma once

#include <optional>
#include <vector>

#include <QWidget>

#include "ide/cursor.h"

class QPlainTextEdit;
class QTextBrowser;
class QUrl;

namespace elsewhen::ide {

/// The notes on the move that the cursor is in, and the field in which a comment is written.
class NotesView : public QWidget {
  Q_OBJECT

public:
  /// It takes its width from the parent.
  NotesView(Cursor& cursor, QWidget* parent);

  /// Catches up with the frame and the notes. It hides itself while it has nothing to show.
  void refresh();
  /// It is as tall as its words, up to this.
  void limit_height(int height);
  /// Opens the field for a new comment on the frame's moment.
  void add_comment();
  QString plain_text() const;

  bool eventFilter(QObject* watched, QEvent* event) override;

protected:
  void changeEvent(QEvent* event) override;

private:
  QWidget* make_form();
  void set_text();
  void fit();
  void follow(const QUrl& link);
  void write(const Note& note);
  void keep_written();
  void close_field();

  Cursor* cursor_;
  QTextBrowser* text_;
  QPlainTextEdit* field_;
  QWidget* form_;
  std::vector<Note> notes_;
  QString shown_html_;
  /// The note in the field. It has no id if it is new.
  std::optional<Note> written_;
  int tallest_ = 0;
};

}  // namespace elsewhen::ide
