#pragma once

#include <QFrame>

#include "ide/cursor.h"

class QLabel;
class QPushButton;

namespace elsewhen::ide {

class QuestionView;

/// A line over the board that says why no move can be made, with the ways on: the game limits
/// rewinding, somebody else is being asked, or a question has been put aside.
class BoardNotice : public QFrame {
public:
  BoardNotice(Cursor& cursor, QuestionView& question, QWidget& parent);

  /// Keeps to the lower edge of its parent, where the prompt bar has nothing to offer meanwhile.
  void follow_parent();

private:
  void refresh();

  Cursor* cursor_;
  QuestionView* question_;
  QLabel* text_;
  QPushButton* answer_;
  QPushButton* present_;
  QPushButton* fork_;
};

}  // namespace elsewhen::ide
