#include "console_input.h"

#include <algorithm>

#include "ide/controls.h"
#include "ide/theme.h"

#include "row_choice.h"

namespace elsewhen::ide {

ConsoleInput::ConsoleInput() {
  setFont(code_font());
  setTabChangesFocus(true);
  setLineWrapMode(NoWrap);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setAccessibleName(tr("Lua to run"));
  setPlaceholderText(tr("Return runs · Shift+Return adds a line · Up recalls"));
  connect(this, &QPlainTextEdit::blockCountChanged, this, &ConsoleInput::fit_height);
  fit_height();
}

void ConsoleInput::fit_height() {
  constexpr int most_lines = 5;
  const int lines = std::min(blockCount(), most_lines);
  setVerticalScrollBarPolicy(blockCount() > most_lines ? Qt::ScrollBarAsNeeded
                                                       : Qt::ScrollBarAlwaysOff);
  setFixedHeight(lines * (fontMetrics().lineSpacing() + 1) +
                 2 * static_cast<int>(document()->documentMargin()) + 2);
}

void ConsoleInput::set_code(const QString& code) {
  setPlainText(code);
  moveCursor(QTextCursor::End);
}

void ConsoleInput::enter() {
  const QString code = toPlainText().trimmed();
  if (code.isEmpty()) {
    return;
  }
  earlier_.removeAll(code);
  earlier_ << code;
  recalled_ = earlier_.size();
  clear();
  Q_EMIT entered(code);
}

void ConsoleInput::recall(qsizetype index) {
  if (index < 0 || index > earlier_.size()) {
    return;
  }
  if (recalled_ == earlier_.size()) {
    draft_ = toPlainText();
  }
  recalled_ = index;
  set_code(earlier_.value(index, draft_));
}

void ConsoleInput::keyPressEvent(QKeyEvent* event) {
  const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
  const int line = textCursor().blockNumber();
  if (is_return(event->key()) && shifted) {
    insertPlainText("\n");
  } else if (is_return(event->key())) {
    enter();
  } else if (event->key() == Qt::Key_Up && !shifted && line == 0) {
    recall(recalled_ - 1);
  } else if (event->key() == Qt::Key_Down && !shifted && line == blockCount() - 1) {
    recall(recalled_ + 1);
  } else {
    QPlainTextEdit::keyPressEvent(event);
  }
}

}  // namespace elsewhen::ide
