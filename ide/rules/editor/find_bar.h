#pragma once

#include "ide/controls.h"

#include "code_editor.h"

class QLineEdit;

namespace elsewhen::ide {

/// Finds text in the file on show, as it is typed.
class FindBar : public Bar {
  Q_OBJECT

public:
  explicit FindBar(CodeEditor& editor);

  void start();
  void find(CodeEditor::Search search);

protected:
  void keyPressEvent(QKeyEvent* event) override;

private:
  void finish();

  CodeEditor* editor_;
  QLineEdit* field_;
  QLabel* verdict_;
};

}  // namespace elsewhen::ide
