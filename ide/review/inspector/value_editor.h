#pragma once

#include <QWidget>

#include "ide/cursor.h"

class QLineEdit;

namespace elsewhen::ide {

/// Edits a number, a text, an entity, a list or a map, and gives back a value of the same type.
/// What is typed stays until Enter or Escape, as an edit is a record and cannot be taken back.
class ValueEditor : public QWidget {
  Q_OBJECT

public:
  ValueEditor(Cursor& cursor, Value value, QWidget* parent);

Q_SIGNALS:
  void entered(const elsewhen::Value& value);
  /// Also when the value that was entered is the one that it had.
  void cancelled();

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  QWidget* make_slider();
  void enter();
  void finish(const Value& value);

  Cursor* cursor_;
  Value value_;
  QLineEdit* field_;
};

}  // namespace elsewhen::ide
