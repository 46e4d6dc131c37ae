#include "stats_view.h"

#include <algorithm>
#include <utility>

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/viewing.h"

#include "engine_stats.h"
#include "selected_entity.h"
#include "stat_cells.h"
#include "value_editor.h"

namespace elsewhen::ide {

QString why_not_editable(const Cursor& cursor) {
  if (cursor.document().is_read_only()) {
    return cursor.document().read_only_reason();
  }
  if (!cursor.frame() || !cursor.frame()->game->playable) {
    return QObject::tr("The rules of this game are not loaded, so it can only be viewed.");
  }
  return view_lock(cursor);
}

StatsView::StatsView(Cursor& cursor) : cursor_(&cursor), model_(new StatsModel(this)) {
  setObjectName("stats");
  setAccessibleName(tr("Stats"));
  setProperty("keeps_keys", true);
  setModel(model_);
  setItemDelegate(new StatCells(*this, *model_));
  setShowGrid(false);
  setTabKeyNavigation(false);
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setContextMenuPolicy(Qt::CustomContextMenu);
  horizontalHeader()->hide();
  horizontalHeader()->setStretchLastSection(true);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
  setMinimumSize(60, verticalHeader()->defaultSectionSize());
  connect(&cursor, &Cursor::viewer_changed, this, &StatsView::close_editor);
}

void StatsView::refresh() {
  if (!cursor_->frame()) {
    return;
  }
  const QScopedValueRollback following(following_, true);
  const Selection& selection = cursor_->selection();
  const EntityId before = model_->entity();
  ask_for_modifiers();
  model_->show(*cursor_->frame(), selection, modified_);
  const bool same_entity = before == model_->entity();
  if (!same_entity) {
    scrollToTop();
  }
  const QModelIndex chosen = model_->find(selection.key);
  const bool on_link = currentIndex().isValid() && same_entity &&
                       model_->row(currentIndex()).kind != StatRow::Kind::stat;
  if (chosen.isValid() ? chosen.row() != currentIndex().row() : !on_link) {
    setCurrentIndex(chosen);
  }
  if (edited_ != StatName{model_->entity(), selection.key}) {
    close_editor();
  }
  place_editor();
}

void StatsView::ask_for_modifiers() {
  const FramePointer& frame = cursor_->frame();
  const EntityId entity = selected_entity(*cursor_);
  const bool same_entity = std::exchange(asked_entity_, entity) == entity;
  const bool same_frame = std::exchange(asked_frame_, frame).lock() == frame;
  // Modifiers read the true world.
  const bool has_none = frame->game->modifiers.empty() || frame->viewer;
  if (!same_entity || has_none) {
    modified_.clear();
  }
  if ((same_entity && same_frame) || has_none) {
    return;
  }
  cursor_->document().read(this, "modifiers", [this, entity, at = frame->moment](Match& match) {
    return [this, entity, modified = modified_stats(match, at, entity)] {
      if (entity == asked_entity_ && isVisible()) {
        modified_ = modified;
        refresh();
      } else {
        asked_frame_.reset();
      }
    };
  });
}

void StatsView::show_bookkeeping(bool shown) {
  model_->list_bookkeeping(shown);
  refresh();
}

QRect StatsView::link_area(const QModelIndex& index) const {
  const StatRow& row = model_->row(index);
  const QRect cell = visualRect(index.siblingAtColumn(StatsModel::value_column));
  if (row.kind == StatRow::Kind::stat) {
    return row.value.is(ValueType::entity) ? StatCells::arrow_in(cell) : QRect();
  }
  return row.kind == StatRow::Kind::step ? QRect() : cell;
}

bool StatsView::may_edit(const Key& key) {
  const QModelIndex index = model_->find(key);
  if (!index.isValid()) {
    return false;
  }
  QString refusal = why_not_editable(*cursor_);
  if (model_->row(index).value.is_nil()) {
    refusal = tr("Only modifiers give %1 a value. Press + to store one.").arg(to_qt(key));
  } else if (is_set_by_engine(key)) {
    refusal = tr("Only the engine sets %1.").arg(to_qt(key));
  }
  if (!refusal.isEmpty()) {
    Q_EMIT cursor_->said(refusal);
  }
  return refusal.isEmpty();
}

void StatsView::edit_stat(const Key& key) {
  const StatName stat{model_->entity(), key};
  if (!may_edit(key)) {
    return;
  }
  const Value value = model_->row(model_->find(key)).value;
  close_editor();
  cursor_->select_entity(stat.entity, stat.key);
  if (value.is(ValueType::boolean)) {
    cursor_->edit({{stat.entity, stat.key, !value.is_true()}});
    return;
  }
  edited_ = stat;
  editor_ = new ValueEditor(*cursor_, value, viewport());
  connect(editor_, &ValueEditor::cancelled, this, &StatsView::close_editor);
  connect(editor_, &ValueEditor::entered, this, [this, stat](const Value& entered) {
    close_editor();
    cursor_->edit({{stat.entity, stat.key, entered}});
  });
  scrollTo(model_->find(stat.key));
  place_editor();
  editor_->show();
  editor_->setFocus();
}

void StatsView::remove_stat(const Key& key) {
  if (may_edit(key)) {
    cursor_->edit({{model_->entity(), key, nil}});
  }
}

void StatsView::place_editor() {
  const QModelIndex index = editor_ != nullptr ? model_->find(edited_.key) : QModelIndex();
  if (index.isValid()) {
    const Value& value = model_->row(index).value;
    QRect area = visualRect(index);
    if (value.is(ValueType::list) || value.is(ValueType::map)) {
      area.setLeft(0);
    }
    editor_->setGeometry(area);
  }
}

void StatsView::close_editor() {
  if (ValueEditor* editor = std::exchange(editor_, nullptr)) {
    if (editor->isAncestorOf(window()->focusWidget())) {
      setFocus();
    }
    editor->disconnect(this);
    editor->hide();
    editor->deleteLater();
  }
}

bool StatsView::edit(const QModelIndex& index, EditTrigger trigger, QEvent* /*event*/) {
  const bool wanted = trigger == AllEditTriggers || trigger == EditKeyPressed;
  if (!wanted || !index.isValid() || model_->row(index).kind != StatRow::Kind::stat) {
    return false;
  }
  edit_stat(Key(model_->row(index).key));
  return true;
}

void StatsView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  viewport()->update();
  if (!following_ && current.isValid()) {
    const StatRow& row = model_->row(current);
    cursor_->select_entity(model_->entity(),
                           row.kind == StatRow::Kind::stat ? Key(row.key) : Key());
  }
}

void StatsView::call_off(const EntityId& plan) {
  if (const QString refusal = why_not_editable(*cursor_); !refusal.isEmpty()) {
    Q_EMIT cursor_->said(refusal);
  } else {
    cursor_->edit({{plan, keys::kind, nil}});
  }
}

void StatsView::follow(const QModelIndex& index) {
  const StatRow row = model_->row(index);
  if (row.kind == StatRow::Kind::more) {
    model_->widen(row.key);
    refresh();
  } else if (row.kind == StatRow::Kind::call_off) {
    call_off(row.value.as_entity());
  } else {
    cursor_->select_entity(row.value.as_entity());
  }
}

bool StatsView::click(QPoint at) {
  const QModelIndex index = indexAt(at);
  if (!index.isValid()) {
    return false;
  }
  if (link_area(index).contains(at)) {
    follow(index);
    return true;
  }
  if (model_->row(index).value.is(ValueType::boolean) &&
      index.column() == StatsModel::value_column &&
      StatCells::toggle_in(visualRect(index)).adjusted(-4, -4, 4, 4).contains(at)) {
    return edit(index, EditKeyPressed, nullptr);
  }
  return false;
}

void StatsView::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || !click(event->pos())) {
    QTableView::mousePressEvent(event);
  }
}

void StatsView::mouseDoubleClickEvent(QMouseEvent* event) {
  // The first click has already flipped a toggle, or followed a link to other rows.
  const QModelIndex index = indexAt(event->pos());
  if (index.isValid() && !model_->row(index).value.is(ValueType::boolean) &&
      !link_area(index).contains(event->pos())) {
    edit(index, EditKeyPressed, event);
  }
}

void StatsView::keyPressEvent(QKeyEvent* event) {
  if (!currentIndex().isValid() || !take_key(currentIndex(), event->key())) {
    QTableView::keyPressEvent(event);
  }
}

bool StatsView::take_key(const QModelIndex& index, int key) {
  const StatRow::Kind kind = model_->row(index).kind;
  const bool is_stat = kind == StatRow::Kind::stat;
  const bool enters = is_return(key) || key == Qt::Key_Space;
  // An arrow key only looks around, so it calls no plan off.
  const bool follows =
      (key == Qt::Key_Right && kind != StatRow::Kind::call_off) || (enters && !is_stat);
  if (follows && !link_area(index).isNull()) {
    follow(index);
  } else if (is_stat && enters) {
    edit(index, EditKeyPressed, nullptr);
  } else if (is_stat && key == Qt::Key_Delete) {
    remove_stat(model_->row(index).key);
  } else {
    return false;
  }
  return true;
}

void StatsView::focusInEvent(QFocusEvent* /*event*/) {
  // Qt would make the first row current, and so select a stat that nobody chose.
  viewport()->update();
}

void StatsView::updateGeometries() {
  QTableView::updateGeometries();
  place_editor();
}

void StatsView::scrollContentsBy(int right, int down) {
  QTableView::scrollContentsBy(right, down);
  place_editor();
}

void StatsView::resizeEvent(QResizeEvent* event) {
  setColumnWidth(StatsModel::key_column, std::min(width() * 3 / 8, 180));
  QTableView::resizeEvent(event);
  if (event->size().height() < event->oldSize().height()) {
    scrollTo(currentIndex());
  }
}

void StatsView::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  if (model_->rowCount() > 0 || !cursor_->frame()) {
    return;
  }
  QPainter painter(viewport());
  if (cursor_->frame()->world->exists(model_->entity())) {
    paint_hint(painter, viewport()->rect(), palette(), tr("No stats"),
               tr("Click something on the board, find it by name, or add a stat with +."));
  } else if (cursor_->frame()->viewer) {
    paint_hint(painter, viewport()->rect(), palette(), tr("Not to be seen"),
               tr("It is hidden from this view, or does not exist at this moment."));
  } else {
    paint_hint(painter, viewport()->rect(), palette(), tr("Not here at this moment"),
               tr("It has not been made yet, or is gone. “Why?” leads to its end."));
  }
}

}  // namespace elsewhen::ide
