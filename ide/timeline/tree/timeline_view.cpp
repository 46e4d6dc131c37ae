#include "ide/timeline_view.h"

#include <algorithm>
#include <utility>

#include <QContextMenuEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include "ide/controls.h"
#include "ide/reviews.h"
#include "ide/theme.h"

#include "branch_relatives.h"
#include "caption.h"
#include "surveyor.h"
#include "tree_layout.h"
#include "tree_menu.h"
#include "tree_painter.h"

namespace elsewhen::ide {
namespace {

using Kind = TreeRow::Kind;

/// The room that a node's label is given before the tree scrolls sideways.
constexpr int label_room = 110;

}  // namespace

TimelineView::TimelineView(Cursor& cursor, QWidget* parent)
    : QAbstractScrollArea(parent),
      cursor_(&cursor),
      surveyor_(new Surveyor(cursor.document(), this)),
      glossary_(new Glossary(cursor, this)),
      choices_(std::make_unique<TreeChoices>()),
      layout_(std::make_unique<TreeLayout>(cursor.document(), surveyor_->outline(), *choices_,
                                           cursor.moment())) {
  setObjectName("timeline");
  setAccessibleName(tr("Timeline"));
  setMinimumSize(80, 60);
  viewport()->setMouseTracking(true);
  connect(&cursor, &Cursor::moment_changed, this, &TimelineView::follow_cursor);
  connect(&cursor.document(), &Document::history_changed, this, &TimelineView::catch_up);
  connect(&cursor.document(), &Document::notes_changed, this, &TimelineView::catch_up);
  connect(&cursor, &Cursor::viewer_changed, this, &TimelineView::catch_up);
  connect(&cursor.reviews(), &Reviews::changed, this, &TimelineView::catch_up);
  connect(surveyor_, &Surveyor::outline_changed, this, [this] {
    veiled_.reset();
    catch_up();
  });
  connect(glossary_, &Glossary::grew, this, [this] { viewport()->update(); });
}

TimelineView::~TimelineView() = default;

TreeMetrics TimelineView::metrics() const {
  const int for_lanes = width() - label_room - 30;
  return {.size = viewport()->size(),
          .scrolled = {horizontalScrollBar()->value(), verticalScrollBar()->value()},
          .row_height = std::max(fontMetrics().height() + 7, 22),
          .lane_width = std::clamp(for_lanes / std::max(layout_->last_lane(), 1), 12, 22)};
}

std::optional<int> TimelineView::row_at(QPoint point) const {
  const int row = metrics().row_at(point.y());
  return row >= 0 && row < layout_->row_count() ? std::optional(row) : std::nullopt;
}

std::optional<int> TimelineView::cursor_row() const {
  return layout_->row_of(layout_->place_of(cursor_->moment()));
}

std::optional<QPoint> TimelineView::position_of_row(int row) const {
  const TreeMetrics where = metrics();
  const QPoint point(where.x_of(layout_->limb(layout_->row(row).branch).lane), where.y_of(row));
  return viewport()->rect().contains(point) ? std::optional(point) : std::nullopt;
}

std::optional<QPoint> TimelineView::position_of(const Moment& moment) const {
  const TreeRow place = layout_->place_of(moment);
  const std::optional<int> row = layout_->row_of(place);
  if (!row || layout_->row(*row).kind != place.kind || layout_->row(*row).branch != place.branch) {
    return std::nullopt;
  }
  return position_of_row(*row);
}

std::optional<QPoint> TimelineView::handle_of(BranchId branch) const {
  const Limb* limb = layout_->find_limb(branch);
  return limb != nullptr ? position_of_row(limb->head_row) : std::nullopt;
}

QString TimelineView::text_at(QPoint point) const {
  const std::optional<int> row = row_at(point);
  if (!row) {
    return {};
  }
  const Caption caption = caption_of(*layout_, *glossary_, layout_->row(*row));
  QStringList parts{caption.turn,  caption.text + caption.glyphs, caption.result,
                    caption.aside, caption.bookmark.value_or(""), caption.comments};
  parts.removeAll(QString());
  return parts.join(' ');
}

QString TimelineView::description_at(QPoint point) const {
  const std::optional<int> row = row_at(point);
  return row ? describe(*layout_, *glossary_, layout_->row(*row)) : QString();
}

std::optional<Moment> TimelineView::meeting_of(const Moment& moment) const {
  const TreeRow place = layout_->place_of(moment);
  return layout_->find_limb(place.branch) != nullptr
             ? caption_of(*layout_, *glossary_, place).meeting
             : std::nullopt;
}

void TimelineView::show_made_by(MadeBy made_by, bool shown) {
  if (shown) {
    choices_->left_out.erase(made_by);
  } else {
    choices_->left_out.insert(made_by);
  }
  catch_up();
}

void TimelineView::show_hidden(bool shown) {
  choices_->shows_hidden = shown;
  catch_up();
}

void TimelineView::catch_up() {
  if (!isVisible()) {
    return;
  }
  surveyor_->catch_up(root_of(cursor_->document(), cursor_->moment().branch));
  lay_out();
}

void TimelineView::follow_cursor() {
  if (!isVisible()) {
    return;
  }
  const Moment now = cursor_->moment();
  holds_cursor_ = true;
  const bool unfolded = unfold_way_to(now);
  if (std::exchange(followed_, now.branch) != now.branch || unfolded) {
    catch_up();
  } else {
    rearrange([&] { layout_->move_cursor(now.time()); });
  }
}

/// Returns whether any branch had been folded.
bool TimelineView::unfold_way_to(const Moment& moment) {
  const Document& document = cursor_->document();
  const std::size_t before = choices_->folded.size();
  for (const Branch* branch = &document.branch(layout_->place_of(moment).branch); branch != nullptr;
       branch = branch->fork ? &document.branch(branch->fork->parent) : nullptr) {
    if (const auto chosen = choices_->folded.find(branch->id);
        chosen != choices_->folded.end() && chosen->second) {
      choices_->folded.erase(chosen);
    }
  }
  return choices_->folded.size() != before;
}

void TimelineView::lay_out() {
  followed_ = cursor_->moment().branch;
  choices_->concealed.clear();
  for (const Branch& branch : cursor_->document().branches()) {
    if (cursor_->reviews().conceals(branch.id)) {
      choices_->concealed.insert(branch.id);
    }
  }
  if (cursor_->viewer() && !veiled_) {
    veiled_ = std::make_shared<const Outline>(surveyor_->outline()->veiled());
  }
  rearrange([this] {
    layout_ = std::make_unique<TreeLayout>(cursor_->document(),
                                           cursor_->viewer() ? veiled_ : surveyor_->outline(),
                                           *choices_, cursor_->moment());
  });
}

void TimelineView::gloss_rows_in_view() {
  const TreeMetrics where = metrics();
  const int last = std::min(where.row_at(where.size.height()), layout_->row_count() - 1);
  std::set<Glossary::Page> pages;
  // The row above tells whether the first in view begins a phase.
  for (int index = std::max(where.row_at(0) - 1, 0); index <= last; ++index) {
    if (const TreeRow row = layout_->row(index); row.kind == Kind::node) {
      pages.emplace(row.branch, layout_->strand(row.branch).nodes[row.nodes.first].end.turn);
    }
  }
  glossary_->want(std::move(pages));
}

/// The row at the top stays where it is, whatever comes or goes above it.
void TimelineView::rearrange(const std::function<void()>& change) {
  const bool held = holds_cursor_;
  const TreeMetrics before = metrics();
  const int top = before.row_at(0);
  const bool is_scrolled = before.scrolled.y() > 0 && top < layout_->row_count();
  const TreeRow anchor = is_scrolled ? layout_->row(top) : TreeRow();
  change();
  hovered_.reset();
  fit_scroll_bars();
  if (is_scrolled) {
    const int moved = layout_->row_of(anchor).value_or(top) - top;
    verticalScrollBar()->setValue(before.scrolled.y() + moved * before.row_height);
  }
  if (const std::optional<int> row = cursor_row(); row && held) {
    scroll_to(*row);
  }
  holds_cursor_ = held;
  viewport()->update();
}

void TimelineView::fit_scroll_bars() {
  const TreeMetrics where = metrics();
  const int height = layout_->row_count() * where.row_height + 2 * TreeMetrics::margin;
  const int width = where.x_of(layout_->last_lane()) + where.scrolled.x() + label_room;
  verticalScrollBar()->setRange(0, std::max(0, height - where.size.height()));
  verticalScrollBar()->setPageStep(where.size.height());
  verticalScrollBar()->setSingleStep(where.row_height);
  horizontalScrollBar()->setRange(0, std::max(0, width - where.size.width()));
  horizontalScrollBar()->setPageStep(where.size.width());
  horizontalScrollBar()->setSingleStep(where.lane_width);
}

void TimelineView::scroll_to(int row) {
  const TreeMetrics where = metrics();
  const int height = where.size.height();
  const int y = where.y_of(row);
  const int margin = std::min(where.row_height * 5 / 2, height / 2);
  // A step keeps a few rows in view ahead, and a jump lands in the middle.
  const bool is_far = y < -where.row_height || y > height + where.row_height;
  const int wanted = is_far ? height / 2 : std::clamp(y, margin, height - margin);
  verticalScrollBar()->setValue(where.scrolled.y() + y - wanted);
  scroll_sideways_to(row);
}

void TimelineView::scroll_sideways_to(int row) {
  const TreeMetrics where = metrics();
  const int x = where.x_of(layout_->limb(layout_->row(row).branch).lane);
  const int rightmost = std::max(where.size.width() - label_room, 15);
  const int wanted = std::clamp(x, std::min(rightmost, 15 + 2 * where.lane_width), rightmost);
  horizontalScrollBar()->setValue(where.scrolled.x() + x - wanted);
}

void TimelineView::scrollContentsBy(int /*dx*/, int dy) {
  if (dy != 0) {
    const std::optional<int> here = cursor_row();
    const int y = here ? metrics().y_of(*here) : -1;
    holds_cursor_ = y >= 0 && y < viewport()->height();
    hovered_.reset();
    if (const std::optional<int> middle = row_at(viewport()->rect().center())) {
      scroll_sideways_to(*middle);
    }
  }
  viewport()->update();
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
  rearrange([] {});
}

void TimelineView::showEvent(QShowEvent* /*event*/) {
  followed_.reset();
  follow_cursor();
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  const Theme& theme = theme_of(palette());
  painter.fillRect(viewport()->rect(), theme.panel);
  const std::optional<int> here = cursor_row();
  gloss_rows_in_view();
  paint_tree(painter, *layout_, *glossary_, metrics(), theme, {here, hovered_, hasFocus()});

  if (const int rows = layout_->row_count(); rows > 0 && rows <= 2 && !layout_->limbs()[0].folded) {
    const QRect below = viewport()->rect().adjusted(0, metrics().top_of(rows), 0, 0);
    painter.setFont(font());
    paint_hint(painter, below, palette(), tr("Nothing has happened yet"),
               tr("Make a move or run the game. Acting in the past grows a new branch."));
  }
}

bool TimelineView::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Leave) {
    hover(std::nullopt);
  } else if (const auto* help = dynamic_cast<QHelpEvent*>(event)) {
    const QString text = description_at(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : as_typed(text), viewport());
    return true;
  }
  return QAbstractScrollArea::viewportEvent(event);
}

void TimelineView::hover(std::optional<int> row) {
  if (std::exchange(hovered_, row) != row) {
    viewport()->update();
  }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
  hover(row_at(event->pos()));
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
  const std::optional<int> index = row_at(event->pos());
  if (!index || event->button() != Qt::LeftButton) {
    return;
  }
  const TreeRow row = layout_->row(*index);
  const Limb& limb = layout_->limb(row.branch);
  const bool on_handle = std::abs(event->pos().x() - metrics().x_of(limb.lane)) <= 9;
  if (row.kind == Kind::stretch) {
    toggle_stretch(row);
  } else if (row.kind == Kind::head && on_handle && (limb.nodes > 0 || limb.descendants > 0)) {
    toggle_branch(row.branch);
  } else {
    cursor_->go(layout_->moment_at(*index));
  }
}

void TimelineView::toggle_branch(BranchId branch) {
  const Limb* limb = layout_->find_limb(branch);
  choices_->folded[branch] = limb != nullptr && !limb->folded;
  holds_cursor_ = false;
  lay_out();
}

void TimelineView::toggle_stretch(const TreeRow& row) {
  if (const NodeRange* run = layout_->run_of(row)) {
    if (const std::pair key(row.branch, run->first); choices_->open_runs.erase(key) == 0) {
      choices_->open_runs.insert(key);
    }
    holds_cursor_ = false;
    lay_out();
  }
}

QMenu* TimelineView::menu_for(int row, const Moment& moment) {
  const TreeRow subject = layout_->row(row);
  auto* menu = new TreeMenu(*cursor_, this);
  if (subject.kind == Kind::node) {
    menu->add_note_items(moment, notes_of(*layout_, subject));
  }
  if (subject.kind != Kind::stretch) {
    menu->add_comparison_items(moment, caption_of(*layout_, *glossary_, subject).meeting);
  }
  menu->addSeparator();
  if (const NodeRange* run = layout_->run_of(subject)) {
    const bool is_open = choices_->open_runs.contains({subject.branch, run->first});
    menu->add("fold_turns", is_open ? tr("Fold the quiet turns") : tr("Unfold the quiet turns"),
              Qt::Key_T, [this, subject] { toggle_stretch(subject); });
  }
  menu->add("fold",
            layout_->limb(subject.branch).folded ? tr("Unfold the branch") : tr("Fold the branch"),
            Qt::Key_F, [this, subject] { toggle_branch(subject.branch); });
  menu->add_branch_items(subject.branch);
  return menu;
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
  const std::optional<int> here = cursor_row();
  const bool by_mouse = event->reason() == QContextMenuEvent::Mouse;
  const std::optional<int> row = by_mouse ? row_at(event->pos()) : here;
  if (row) {
    const QPoint at = by_mouse ? event->pos() : position_of_row(*row).value_or(QPoint());
    menu_for(*row, row == here ? cursor_->moment() : layout_->moment_at(*row))
        ->popup(viewport()->mapToGlobal(at));
  }
}

/// A key does what the item with that key would do in the menu of the cursor's row.
void TimelineView::keyPressEvent(QKeyEvent* event) {
  const std::optional<int> row = cursor_row();
  if (row && !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
    const std::unique_ptr<QMenu> menu(menu_for(*row, cursor_->moment()));
    for (QAction* action : menu->actions()) {
      if (event->key() == 0 || action->shortcut() != QKeySequence(event->key())) {
        continue;
      }
      if (action->isEnabled()) {
        action->trigger();
      } else {
        Q_EMIT cursor_->said(cursor_->document().read_only_reason());
      }
      holds_cursor_ = true;
      catch_up();
      return;
    }
  }
  QAbstractScrollArea::keyPressEvent(event);
}

}  // namespace elsewhen::ide
