#include "new_stat_form.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

#include "elsewhen/error.h"
#include "elsewhen/stats.h"
#include "elsewhen/value_text.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "engine_stats.h"
#include "selected_entity.h"

namespace elsewhen::ide {

NewStatForm::NewStatForm(Cursor& cursor, QWidget* parent)
    : Bar(parent), cursor_(&cursor), key_(new QLineEdit), value_(new QLineEdit) {
  key_->setObjectName("new_stat_key");
  key_->setPlaceholderText(tr("Name"));
  key_->setAccessibleName(tr("The new stat's name"));
  value_->setObjectName("new_stat_value");
  value_->setPlaceholderText(tr("3, true, text, @entity"));
  value_->setToolTip(tr("A number, true or false, text, @name for an entity, or JSON"));
  QToolButton* done = tool_button(line_icon("M5 13L10 18L19 7"), {}, tr("Add it (Enter)"));
  done->setObjectName("new_stat_done");
  connect(done, &QToolButton::clicked, this, &NewStatForm::enter);
  QToolButton* cancel = tool_button(icons::close(), {}, tr("Cancel (Escape)"));
  cancel->setObjectName("new_stat_cancel");
  connect(cancel, &QToolButton::clicked, this, &QWidget::hide);
  add(key_, 1);
  add(value_, 2);
  add(done);
  add(cancel);
  hide();
}

void NewStatForm::open() {
  key_->clear();
  value_->clear();
  show();
  key_->setFocus();
}

QString NewStatForm::refusal(const Assignment& stat) const {
  if (stat.key.empty() || value_->text().isEmpty() || stat.value.is_nil()) {
    return tr("A stat needs a name and a value.");
  }
  if (is_set_by_engine(stat.key) || stat.key == keys::name) {
    return tr("Only the engine sets %1. Choose another name.").arg(to_qt(stat.key));
  }
  if (!cursor_->frame()->world->get(stat.entity, stat.key).is_nil()) {
    return tr("%1 has the stat %2 already.").arg(to_qt(stat.entity), to_qt(stat.key));
  }
  return {};
}

void NewStatForm::enter() {
  try {
    const Assignment stat{selected_entity(*cursor_), key_->text().trimmed().toStdString(),
                          value_from_text(value_->text().toStdString())};
    if (const QString reason = refusal(stat); !reason.isEmpty()) {
      Q_EMIT cursor_->said(reason);
      return;
    }
    hide();
    cursor_->edit({stat});
    cursor_->select_entity(stat.entity, stat.key);
  } catch (const Error& failure) {
    Q_EMIT cursor_->said(tr("A stat cannot hold that: %1.").arg(to_qt(failure.cause())));
  }
}

void NewStatForm::keyPressEvent(QKeyEvent* event) {
  const bool enters = is_return(event->key());
  if (event->key() == Qt::Key_Escape) {
    hide();
  } else if (enters && key_->hasFocus() && value_->text().isEmpty()) {
    value_->setFocus();
  } else if (enters) {
    enter();
  } else {
    Bar::keyPressEvent(event);
  }
}

}  // namespace elsewhen::ide
