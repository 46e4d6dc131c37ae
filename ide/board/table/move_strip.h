#pragma once

#include <array>

#include <QWidget>

#include "ide/cursor.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace elsewhen::ide {

class MovePicker;

/// Says whose move it is, or the result, and offers the moves that need no board.
class MoveStrip : public QWidget {
  Q_OBJECT

public:
  MoveStrip(Cursor& cursor, MovePicker& picker);

  /// Shows the cursor's frame and the picker's moves.
  void refresh();
  void show_pointed(const QString& name);

private:
  void add_move_buttons(QLayout& row);
  void add_move_list(QLayout& row);
  void add_typed_move(QLayout& row);
  void show_status(const Frame& frame);
  void show_moves(const std::vector<LegalMove>& legal);

  Cursor* cursor_;
  MovePicker* picker_;
  QLabel* colour_;
  QLabel* status_;
  QLabel* round_;
  QLabel* pointed_;
  std::array<QPushButton*, 4> buttons_{};
  QComboBox* list_;
  QLineEdit* typed_;
  /// The notations of those on offer, and what their buttons say.
  QStringList notations_;
  QStringList titles_;
};

}  // namespace elsewhen::ide
