#include "find_bar.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "ide/controls.h"
#include "ide/icons.h"

namespace elsewhen::ide {

using Search = CodeEditor::Search;

FindBar::FindBar(CodeEditor& editor)
    : editor_(&editor), field_(new QLineEdit), verdict_(plain_label({}, "muted")) {
  field_->setObjectName("find_text");
  field_->setPlaceholderText(tr("Find in this file"));
  field_->setAccessibleName(field_->placeholderText());
  field_->setMaximumWidth(280);
  connect(field_, &QLineEdit::textChanged, this, [this] { find(Search::from_here); });
  verdict_->setObjectName("find_verdict");
  const auto add_button = [this](const char* name, const QIcon& icon, const QString& tooltip,
                                 const auto& run) {
    QToolButton* button = tool_button(icon, {}, tooltip);
    button->setObjectName(name);
    connect(button, &QToolButton::clicked, this, run);
    add(button);
  };
  add(field_, 2);
  add_button("find_previous", line_icon("M6 15L12 9L18 15"), tr("Previous match (Shift+Enter)"),
             [this] { find(Search::previous); });
  add_button("find_next", line_icon("M6 9L12 15L18 9"), tr("Next match (Enter)"),
             [this] { find(Search::next); });
  add(verdict_, 1);
  add_button("find_close", icons::close(), tr("Close (Esc)"), [this] { finish(); });
  hide();
}

void FindBar::start() {
  show();
  field_->setFocus();
  field_->selectAll();
}

void FindBar::finish() {
  editor_->setFocus();
  hide();
}

void FindBar::find(Search search) {
  const QString text = field_->text();
  if (text.isEmpty() || !editor_->find(text, search)) {
    verdict_->setText(text.isEmpty() ? QString() : tr("No match"));
    return;
  }
  const qsizetype matches = editor_->text().count(text, Qt::CaseInsensitive);
  verdict_->setText(matches == 1 ? tr("1 match") : tr("%1 matches").arg(matches));
}

void FindBar::keyPressEvent(QKeyEvent* event) {
  if (is_return(event->key())) {
    find(event->modifiers().testFlag(Qt::ShiftModifier) ? Search::previous : Search::next);
  } else if (event->key() == Qt::Key_Escape) {
    finish();
  } else {
    event->ignore();
  }
}

}  // namespace elsewhen::ide
