#include "moment_field.h"

#include <algorithm>

#include <QAction>

#include "elsewhen/branch_names.h"
#include "elsewhen/error.h"

#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {

MomentField::MomentField(Cursor& cursor) : cursor_(&cursor) {
  setObjectName("moment");
  setFont(code_font());
  setFixedWidth(165);
  setFocusPolicy(Qt::ClickFocus);
  setToolTip(tr("Where you are. Type a turn, a branch, or branch@turn.tick to go there (Ctrl+G)"));
  QAction* give_up = addAction(QString(), Qt::Key_Escape, this, [this] {
    clearFocus();
    show_moment();
  });
  give_up->setShortcutContext(Qt::WidgetShortcut);

  connect(this, &QLineEdit::returnPressed, this, &MomentField::go_to_typed);
  for (const auto signal :
       {&Cursor::moment_changed, &Cursor::frame_changed, &Cursor::viewer_changed}) {
    connect(&cursor, signal, this, &MomentField::show_moment);
  }
  for (const auto signal : {&Document::history_changed, &Document::activity_changed}) {
    connect(&cursor.document(), signal, this, &MomentField::show_moment);
  }
  show_moment();
}

void MomentField::begin_typing() {
  setFocus();
  selectAll();
}

void MomentField::show_moment() {
  if (!hasFocus()) {
    setText(cursor_->name(cursor_->moment()));
  }
}

void MomentField::go_to_typed() {
  const Document& document = cursor_->document();
  QString typed = text().trimmed();
  const bool names_a_branch = std::ranges::any_of(
      document.branches(),
      [&typed](const Branch& branch) { return to_qt(branch.label.name) == typed; });
  if (bool is_number = false; typed.toDouble(&is_number) >= 0 && is_number && !names_a_branch) {
    typed = to_qt(document.branch(cursor_->moment().branch).label.name) + "@" + typed;
  }
  if (const std::string whole = typed.toStdString();
      cursor_->viewer() && without_tick(whole) != whole) {
    Q_EMIT cursor_->said(tr("Ticks count hidden changes too, so a view goes by whole turns."));
    return;
  }
  try {
    const Moment wanted = document.find(typed);
    clearFocus();
    cursor_->go(wanted);
    show_moment();
  } catch (const Error& error) {
    Q_EMIT cursor_->said(QString::fromUtf8(error.what()));
    selectAll();
  }
}

}  // namespace elsewhen::ide
