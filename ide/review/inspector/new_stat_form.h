#pragma once

#include "ide/controls.h"
#include "ide/cursor.h"

class QLineEdit;

namespace elsewhen::ide {

/// Asks for the name and the value of a stat to give the selected entity. It is hidden until then.
class NewStatForm : public Bar {
  Q_OBJECT

public:
  NewStatForm(Cursor& cursor, QWidget* parent);

  void open();

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  void enter();
  /// Why the stat cannot be added, as a sentence. Empty if it can.
  QString refusal(const Assignment& stat) const;

  Cursor* cursor_;
  QLineEdit* key_;
  QLineEdit* value_;
};

}  // namespace elsewhen::ide
