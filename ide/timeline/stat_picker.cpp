#include "stat_picker.h"

#include <algorithm>
#include <iterator>

#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>

#include "ide/controls.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// Names and keys may both hold dots. It splits where a stat is, or else after an entity, or else
/// at the last dot, since the entity may live at another time.
qsizetype split_point(const World& world, const QString& text) {
  qsizetype best = text.lastIndexOf('.');
  for (qsizetype dot = text.indexOf('.'); dot >= 0; dot = text.indexOf('.', dot + 1)) {
    const EntityId entity(text.left(dot).toStdString());
    if (!world.get(entity, text.mid(dot + 1).toStdString()).is_nil()) {
      return dot;
    }
    best = world.exists(entity) ? dot : best;
  }
  return best;
}

}  // namespace

StatPicker::StatPicker(Cursor& cursor, StatKinds kinds, const QString& prompt)
    : cursor_(&cursor), kinds_(kinds) {
  setEditable(true);
  setInsertPolicy(NoInsert);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(5);
  setMaximumWidth(230);
  setProperty("keeps_keys", true);
  setAccessibleName(prompt);
  setToolTip(tr("Choose a stat, or type any as entity.key"));
  lineEdit()->setPlaceholderText(prompt);
  completer()->setCompletionMode(QCompleter::PopupCompletion);
  completer()->setFilterMode(Qt::MatchContains);
  connect(this, &QComboBox::textActivated, this, &StatPicker::pick);
}

void StatPicker::showPopup() {
  refill();
  QComboBox::showPopup();
}

void StatPicker::focusInEvent(QFocusEvent* event) {
  if (event->reason() != Qt::PopupFocusReason) {
    refill();
  }
  QComboBox::focusInEvent(event);
}

void StatPicker::keyPressEvent(QKeyEvent* event) {
  if (is_return(event->key())) {
    pick(currentText());
  } else if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) {
    showPopup();
  } else {
    QComboBox::keyPressEvent(event);
  }
}

void StatPicker::refill() {
  const FramePointer& frame = cursor_->frame();
  if (!frame) {
    return;
  }
  QStringList names;
  const auto offer = [&names](const std::vector<StatName>& stats) {
    std::ranges::transform(stats, std::back_inserter(names), name_of);
  };
  offer(frame->game->look.charts());
  if (const std::optional<EntityId>& selected = cursor_->selection().entity) {
    offer(stats_of(*frame->world, *selected, kinds_));
  }
  offer(common_stats(*frame->world, kinds_));
  names.removeDuplicates();

  const QString text = currentText();
  clear();
  addItems(names);
  setCurrentIndex(findText(text));
  setEditText(text);
}

void StatPicker::pick(const QString& typed) {
  const QString text = typed.trimmed();
  if (!cursor_->frame() || text.isEmpty()) {
    return;
  }
  const qsizetype dot = split_point(*cursor_->frame()->world, text);
  if (dot <= 0 || dot + 1 == text.size()) {
    Q_EMIT cursor_->said(tr("'%1' names no stat. Write it as entity.key.").arg(text));
    return;
  }
  Q_EMIT picked(EntityId(text.left(dot).toStdString()), text.mid(dot + 1).toStdString());
}

}  // namespace elsewhen::ide
