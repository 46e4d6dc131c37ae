#pragma once

#include <QLineEdit>

#include "ide/cursor.h"

namespace elsewhen::ide {

/// Says where the cursor is, and sends it to a moment that is typed.
class MomentField : public QLineEdit {
  Q_OBJECT

public:
  explicit MomentField(Cursor& cursor);

  /// Takes the keyboard, with the text selected.
  void begin_typing();

private:
  /// It leaves alone what is being typed.
  void show_moment();
  void go_to_typed();

  Cursor* cursor_;
};

}  // namespace elsewhen::ide
