#pragma once

#include <memory>
#include <set>

#include <QWidget>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// The Lua and data files of the rules at the cursor, with the debugger's pane below them.
///
/// Applying an edit, or saving a file of the game in another editor, makes a new version of the
/// rules at the cursor. What is typed stays until it is applied or reverted, wherever the cursor
/// goes. It answers Cursor::source_wanted() and Cursor::new_card_wanted(), also while it is hidden.
class CodePanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit CodePanel(Cursor& cursor, QWidget* parent = nullptr);
  ~CodePanel() override;

  /// The file on show: its path inside the game, or a bot's whole path. Empty if there is none.
  QString file() const;
  QString text() const;
  /// As if the user had typed it over the whole file. A file that is only read stays as it is.
  void set_text(const QString& text);

  // Lines of the file on show. They count from 1, and 0 stands for none.

  /// That of the caret.
  int line() const;
  int error_line() const;
  int paused_line() const;
  std::set<int> breakpoints() const;

  /// Shows a script from outside the game, to set breakpoints in. If the file cannot be read, the
  /// cursor says why.
  void open_bot(const QString& path);

  /// Whether closing would lose something that was typed, in any file.
  bool has_unapplied_text() const;

protected:
  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  struct Parts;

  QWidget* make_bar();
  void bind_keys();
  void show_state();
  void list_cards();
  void jump_to_card(int index);
  void add_card(CardKind kind);
  void come_forward(const QString& file);

  Cursor* cursor_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace elsewhen::ide
