#include "ide/calendar_view.h"

#include <algorithm>

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTimer>
#include <QToolTip>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "calendar_painter.h"
#include "calendar_values.h"
#include "chart_plot.h"

namespace elsewhen::ide {
namespace {

QString cell_text(const Value& value) {
  if (value.is(ValueType::real)) {
    return short_number(value.as_real());
  }
  return value.is_nil() ? "–" : to_qt(to_label(value)).left(200).simplified();
}

}  // namespace

CalendarView::CalendarView(Cursor& cursor, QWidget* parent)
    : QAbstractScrollArea(parent),
      cursor_(&cursor),
      values_(new CalendarValues(cursor, this)),
      scroller_(new QTimer(this)) {
  setObjectName("calendar");
  setAccessibleName(tr("Calendar"));
  setProperty("keeps_keys", true);
  setFocusPolicy(Qt::TabFocus);
  setMinimumSize(140, 60);
  viewport()->setMouseTracking(true);
  scroller_->setInterval(std::chrono::milliseconds(30));
  connect(scroller_, &QTimer::timeout, this, &CalendarView::scroll_under_drag);
  connect(values_, &CalendarValues::arrived, this, [this] { viewport()->update(); });
  connect(values_, &CalendarValues::plans_changed, this, &CalendarView::follow_cursor);
  connect(&cursor, &Cursor::frame_changed, this, &CalendarView::fetch_plans);
  connect(&cursor, &Cursor::viewer_changed, this, &CalendarView::catch_up);
  connect(&cursor, &Cursor::moment_changed, this, &CalendarView::follow_cursor);
  connect(&cursor.document(), &Document::history_changed, this, &CalendarView::catch_up);
}

void CalendarView::set_columns(const std::vector<CalendarColumn>& columns) {
  if (columns != columns_) {
    columns_ = columns;
    current_ = std::min(current_, std::max<std::size_t>(columns.size(), 1) - 1);
    fetch_plans();
    follow_cursor();
  }
}

void CalendarView::set_current_column(std::size_t column) {
  current_ = column;
  const CalendarGrid cells = grid();
  const QRect heading = cells.heading(column);
  const int past_right = std::max(heading.right() + 1 - cells.size.width(), 0);
  horizontalScrollBar()->setValue(cells.scrolled_x +
                                  std::min(past_right, heading.left() - cells.gutter));
  viewport()->update();
}

BranchId CalendarView::branch_of(std::size_t column) const {
  return columns_.at(column).branch.value_or(cursor_->moment().branch);
}

CalendarGrid CalendarView::grid() const {
  const Document& document = cursor_->document();
  Turn last = document.branch(cursor_->moment().branch).tip.turn;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    last = std::max(last, document.branch(branch_of(column)).tip.turn);
  }
  constexpr std::int64_t farthest_plan = 1'000'000;
  last = std::clamp(values_->horizon(), last, Turn(last.number + farthest_plan));
  const int digit = fontMetrics().horizontalAdvance('0');
  const int gutter =
      28 + digit * std::max(3, static_cast<int>(QString::number(last.number).size()));
  const int share = (viewport()->width() - gutter) / std::max(static_cast<int>(columns_.size()), 1);
  return {.size = viewport()->size(),
          .row_height = fontMetrics().height() + 4,
          .gutter = gutter,
          .column_width = std::clamp(share, 17 * digit, 30 * digit),
          .columns = columns_.size(),
          .scrolled_x = horizontalScrollBar()->value(),
          .top = Turn(verticalScrollBar()->value()),
          .last = last};
}

std::optional<QPoint> CalendarView::position_of(Turn turn, std::size_t column) const {
  const CalendarGrid cells = grid();
  if (!cells.shows(turn) || column >= columns_.size()) {
    return std::nullopt;
  }
  const QPoint middle = cells.cell(turn, column).center();
  const bool in_view = middle.x() >= cells.gutter && viewport()->rect().contains(middle);
  return in_view ? std::optional(middle) : std::nullopt;
}

std::optional<QPoint> CalendarView::now_handle() const {
  const CalendarGrid cells = grid();
  const Turn now = cursor_->moment().turn;
  if (!cells.shows(now)) {
    return std::nullopt;
  }
  return QPoint(cells.gutter / 2, cells.top_of(now) + cells.row_height / 2);
}

QPoint CalendarView::remover_of(std::size_t column) const {
  return grid().remover(column).center();
}

QString CalendarView::text_of(Turn turn, std::size_t column) const {
  const auto cell = values_->cell({columns_.at(column).stat, branch_of(column)}, turn);
  const std::optional<StatPoint> plan = plan_for(turn, column);
  if (!is_played(turn, column)) {
    return plan ? cell_text(plan->value) : QString();
  }
  if (cell && plan && plan->turn == turn && plan->value != cell->value) {
    return tr("%1, not %2").arg(cell_text(cell->value), cell_text(plan->value));
  }
  return cell ? cell_text(cell->value) : QString();
}

QString CalendarView::description_of(Turn turn, std::size_t column) const {
  const auto in_full = [](const Value& value) { return to_qt(to_string(value)).left(600); };
  QStringList lines;
  if (const auto cell = values_->cell({columns_.at(column).stat, branch_of(column)}, turn)) {
    lines << (cell->changed ? in_full(cell->before) + " → " : "") + in_full(cell->value);
  }
  if (const std::optional<StatPoint> plan = plan_for(turn, column); plan && plan->turn >= Turn(0)) {
    lines << tr("Planned for turn %1: %2").arg(plan->turn.number).arg(in_full(plan->value));
  }
  return lines.join('\n');
}

std::optional<StatPoint> CalendarView::plan_for(Turn turn, std::size_t column) const {
  return branch_of(column) == cursor_->moment().branch
             ? values_->planned(columns_.at(column).stat, turn)
             : std::nullopt;
}

bool CalendarView::is_planned(Turn turn, std::size_t column) const {
  const std::optional<StatPoint> plan = plan_for(turn, column);
  return plan && plan->turn == turn;
}

bool CalendarView::is_played(Turn turn, std::size_t column) const {
  return turn <= cursor_->document().branch(branch_of(column)).tip.turn;
}

bool CalendarView::stands_out(Turn turn, std::size_t column) const {
  const auto cell = values_->cell({columns_.at(column).stat, branch_of(column)}, turn);
  return cell && cell->changed;
}

void CalendarView::catch_up() {
  if (!isVisible()) {
    return;
  }
  const CalendarGrid cells = grid();
  const int rows = columns_.empty() ? 0 : static_cast<int>(cells.last.number) + 1;
  const int width = cells.gutter + static_cast<int>(columns_.size()) * cells.column_width;
  verticalScrollBar()->setRange(0, std::max(0, rows - cells.whole_rows()));
  verticalScrollBar()->setPageStep(cells.whole_rows());
  horizontalScrollBar()->setRange(0, std::max(0, width - cells.size.width()));
  horizontalScrollBar()->setPageStep(cells.size.width());
  horizontalScrollBar()->setSingleStep(cells.column_width / 4);
  fetch();
}

void CalendarView::follow_cursor() {
  if (!isVisible()) {
    return;
  }
  catch_up();
  if (!drag_) {
    const int rows = grid().whole_rows();
    const int top = verticalScrollBar()->value();
    const int row = static_cast<int>(cursor_->moment().turn.number) - top;
    const int margin = rows > 3 ? 1 : 0;
    int wanted = row < -1 || row > rows ? rows / 2 : std::clamp(row, margin, rows - 1 - margin);
    // As much of what is planned as fits comes into view below the now-line.
    if (const std::int64_t ahead = values_->horizon().number - cursor_->moment().turn.number;
        ahead > 0) {
      wanted = static_cast<int>(std::clamp<std::int64_t>(rows - 1 - ahead, 0, wanted));
    }
    verticalScrollBar()->setValue(top + row - wanted);
  }
}

void CalendarView::fetch() {
  const CalendarGrid cells = grid();
  std::vector<CalendarValues::Source> sources;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (cells.shows(column)) {
      sources.emplace_back(columns_[column].stat, branch_of(column));
    }
  }
  values_->want(sources, cells.top, cells.bottom());
  viewport()->update();
}

void CalendarView::fetch_plans() {
  if (!isVisible()) {
    return;
  }
  std::vector<StatName> stats;
  for (const CalendarColumn& column : columns_) {
    if (std::ranges::count(stats, column.stat) == 0) {
      stats.push_back(column.stat);
    }
  }
  values_->want_plans(stats);
}

void CalendarView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  const Theme& theme = theme_of(palette());
  painter.fillRect(viewport()->rect(), theme.panel);
  if (!columns_.empty()) {
    paint_calendar(painter, *this, grid(), *cursor_);
  } else if (cursor_->frame()) {
    paint_hint(painter, viewport()->rect(), palette(), tr("No stats to follow yet"),
               tr("Select something on the board to see its stats turn by turn, or add a stat "
                  "above."));
  }
  if (hasFocus()) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(theme.accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(viewport()->rect().adjusted(0, 0, -1, -1));
  }
}

void CalendarView::resizeEvent(QResizeEvent* /*event*/) {
  follow_cursor();
}

void CalendarView::showEvent(QShowEvent* /*event*/) {
  fetch_plans();
  follow_cursor();
  set_current_column(current_);
}

void CalendarView::scrollContentsBy(int /*dx*/, int /*dy*/) {
  fetch();
}

bool CalendarView::viewportEvent(QEvent* event) {
  const auto* help = dynamic_cast<QHelpEvent*>(event);
  if (help == nullptr) {
    return QAbstractScrollArea::viewportEvent(event);
  }
  const CalendarGrid cells = grid();
  const std::optional<std::size_t> column = cells.column_at(help->pos().x());
  QString text;
  if (!column) {
    text = columns_.empty() ? QString() : tr("Drag the now-line to travel");
  } else if (cells.remover(*column).contains(help->pos())) {
    text = tr("Remove this column (Delete)");
  } else if (help->pos().y() < cells.heading_height()) {
    text = heading_of(columns_[*column], cursor_->document());
  } else {
    text = description_of(cells.turn_at(help->pos().y()), *column);
  }
  QToolTip::showText(help->globalPos(), as_typed(text), viewport());
  return true;
}

bool CalendarView::is_on_now_line(QPoint point) const {
  const std::optional<QPoint> handle = now_handle();
  return handle && std::abs(point.y() - handle->y() - grid().row_height / 2) <= 2;
}

void CalendarView::choose_column(std::size_t column) {
  current_ = column;
  viewport()->update();
  const StatName stat = columns_.at(column).stat;
  cursor_->select_entity(stat.entity, stat.key);
}

void CalendarView::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || columns_.empty()) {
    return;
  }
  const CalendarGrid cells = grid();
  const QPoint at = event->pos();
  const std::optional<std::size_t> column = cells.column_at(at.x());
  if (at.y() < cells.heading_height()) {
    if (column && cells.remover(*column).contains(at)) {
      Q_EMIT removal_wanted(*column);
    } else if (column) {
      choose_column(*column);
    }
    return;
  }
  if (is_on_now_line(at)) {
    drag_ = {at.y(), cells.row_height / 2, cursor_->moment().branch};
    return;
  }
  const BranchId branch = column ? branch_of(*column) : cursor_->moment().branch;
  const Turn turn(cells.top.number + (at.y() - cells.heading_height()) / cells.row_height);
  drag_ = {at.y(), 0, branch};
  cursor_->go(cursor_->document().end_of_turn(branch, turn));
  if (column) {
    choose_column(*column);
  }
}

void CalendarView::mouseMoveEvent(QMouseEvent* event) {
  const CalendarGrid cells = grid();
  if (!drag_) {
    const bool can_drag =
        !columns_.empty() && (is_on_now_line(event->pos()) || event->pos().x() < cells.gutter);
    viewport()->setCursor(can_drag ? Qt::SizeVerCursor : Qt::ArrowCursor);
    return;
  }
  drag_->y = event->pos().y();
  drag_on();
  if (!scroller_->isActive()) {
    scroller_->start();
  }
}

void CalendarView::mouseReleaseEvent(QMouseEvent* /*event*/) {
  drag_.reset();
  scroller_->stop();
}

void CalendarView::drag_on() {
  const Drag& drag = drag_.value();
  const Turn turn = grid().turn_at(drag.y - drag.grip);
  if (const Moment end = cursor_->document().end_of_turn(drag.branch, turn);
      end.turn != cursor_->moment().turn) {
    cursor_->step_to(end);
  }
}

/// The farther past the edge the mouse is, the faster it goes.
void CalendarView::scroll_under_drag() {
  const CalendarGrid cells = grid();
  const int y = drag_.value().y;
  const int past = y - std::clamp(y, cells.heading_height(),
                                  std::max(cells.heading_height(), cells.size.height() - 4));
  if (past != 0) {
    const int rows = 1 + past * past / 400;
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (past < 0 ? -rows : rows));
    drag_on();
  }
}

void CalendarView::keyPressEvent(QKeyEvent* event) {
  const CalendarGrid cells = grid();
  const Moment now = cursor_->moment();
  const auto travel = [&](std::int64_t turns) {
    cursor_->step_to(cursor_->document().end_of_turn(now.branch, Turn(now.turn.number + turns)));
  };
  const auto move_to_column = [this](std::size_t column) {
    if (column < columns_.size()) {
      set_current_column(column);
      choose_column(column);
    }
  };
  switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
      travel(event->key() == Qt::Key_Up ? -1 : 1);
      break;
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
      travel(event->key() == Qt::Key_PageUp ? -cells.whole_rows() : cells.whole_rows());
      break;
    case Qt::Key_Home:
    case Qt::Key_End:
      travel(event->key() == Qt::Key_Home ? -cells.last.number : cells.last.number);
      break;
    case Qt::Key_Left:
    case Qt::Key_Right:
      move_to_column(event->key() == Qt::Key_Left ? current_ - 1 : current_ + 1);
      break;
    case Qt::Key_Return:
    case Qt::Key_Space:
      if (!columns_.empty()) {
        cursor_->go(cursor_->document().end_of_turn(branch_of(current_), now.turn));
        choose_column(current_);
      }
      break;
    case Qt::Key_Delete:
      if (!columns_.empty()) {
        Q_EMIT removal_wanted(current_);
      }
      break;
    default:
      event->ignore();
  }
}

}  // namespace elsewhen::ide
