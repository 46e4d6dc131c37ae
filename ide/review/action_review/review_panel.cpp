#include "ide/review_panel.h"

#include <algorithm>

#include <QMenu>
#include <QScopedValueRollback>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/debugging.h"
#include "ide/icons.h"
#include "ide/reviews.h"
#include "ide/text.h"

#include "alternatives_bar.h"
#include "filter_bar.h"
#include "mistake_notice.h"
#include "notes/notes_view.h"
#include "review_view.h"
#include "turns/nearby_turns.h"

namespace elsewhen::ide {
namespace {

/// The row that was chosen here. A moment alone cannot tell a move from its last change.
struct Choice {
  ReviewSpot spot;
  Moment moment;
  std::size_t effect = 0;
  int top = 0;  ///< Where it was in the view, and where it should stay.
};

/// The row for the cursor, where none was chosen. `told` is the frame's turn.
ReviewSpot spot_of(const Frame& frame, const ToldTurn& told, std::size_t selected_effect) {
  const TurnRecord& record = *told.record;
  const Tick tick = frame.moment.tick;
  if (selected_effect != 0) {
    return {ReviewSpot::Kind::effect, record.turn, selected_effect};
  }
  std::size_t move = 1;
  while (move <= record.moves.size() && told.end_of_move(move) < tick) {
    ++move;
  }
  if (move > record.moves.size() || tick == Tick(0)) {
    return {.turn = record.turn};
  }
  if (told.end_of_move(move) == tick) {
    return {ReviewSpot::Kind::move, record.turn, move};
  }
  return {ReviewSpot::Kind::change, record.turn, static_cast<std::size_t>(frame.tick().number)};
}

std::shared_ptr<const ToldTurn> tell_own_turn(const Frame& frame, const Document& document) {
  ToldTurn told = tell_turn(frame.game->look, *frame.world, frame.turn);
  if (frame.viewer) {
    add_true_ticks(told, frame.true_ticks, document.moves(frame.moment.branch, frame.moment.turn));
  }
  return std::make_shared<const ToldTurn>(std::move(told));
}

/// Takes the cursor to the end of what a row stands for, on the branch that it is on.
void go_to_spot(Cursor& cursor, const ToldTurn& told, const ReviewSpot& spot) {
  const TurnRecord& record = *told.record;
  if (spot.kind == ReviewSpot::Kind::effect) {
    cursor.go_to_effect(record, spot.number,
                        told.true_ticks ? told.true_ticks->effects : std::vector<Tick>());
    return;
  }
  Moment moment = cursor.document().end_of_turn(cursor.moment().branch, spot.turn);
  Selection selection = cursor.selection();
  selection.effect = 0;
  if (spot.kind == ReviewSpot::Kind::move) {
    moment.tick = told.end_of_move(spot.number);
  } else if (spot.kind == ReviewSpot::Kind::change) {
    moment.tick = told.after_change(spot.number);
    const Change& change = record.changes[spot.number - 1];
    const Effect& maker = record.effects[change.effect - 1];
    selection = {change.entity, change.key, change.effect, maker.card, maker.rule};
  }
  cursor.step_to(moment);
  cursor.select(selection);
}

}  // namespace

struct ReviewPanel::Parts {
  ReviewModel* model;
  ReviewView* view;
  NearbyTurns* nearby;
  NotesView* notes;
  AlternativesBar* alternatives;
  FilterBar* filters;

  std::shared_ptr<const ToldTurn> told{};  ///< The turn of the model's frame.
  NearbyTurns::Turns neighbours{};
  std::optional<Choice> choice{};
  bool following = false;  ///< While the view is brought into line with the cursor.
};

ReviewPanel::ReviewPanel(Cursor& cursor, QWidget* parent) : QWidget(parent), cursor_(&cursor) {
  auto* model = new ReviewModel(cursor, this);
  parts_ = std::make_unique<Parts>(
      Parts{model, new ReviewView(*model), new NearbyTurns(cursor.document(), this),
            new NotesView(cursor, this), new AlternativesBar(cursor, this), new FilterBar(cursor)});
  add_comment_button();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->setSizeConstraint(QLayout::SetNoConstraint);
  column->addWidget(parts_->filters);
  column->addWidget(parts_->view, 1);
  column->addWidget(new MistakeNotice(cursor));
  column->addWidget(parts_->notes);
  column->addWidget(parts_->alternatives);
  setMinimumSize(160, 120);

  connect(&cursor, &Cursor::frame_changed, this, &ReviewPanel::catch_up);
  connect(&cursor.document(), &Document::notes_changed, this, &ReviewPanel::catch_up);
  connect(&cursor.document(), &Document::history_changed, this, &ReviewPanel::catch_up);
  connect(&cursor.reviews(), &Reviews::changed, this, [this] {
    parts_->view->doItemsLayout();
    catch_up();
  });
  connect(parts_->filters, &FilterBar::changed, this, &ReviewPanel::apply_filter);
  connect(&cursor, &Cursor::viewer_changed, this, [this] { parts_->choice.reset(); });
  connect(parts_->nearby, &NearbyTurns::grew, this, &ReviewPanel::show_rows);
  connect(&cursor, &Cursor::selection_changed, this, &ReviewPanel::follow_cursor);
  connect(parts_->view->selectionModel(), &QItemSelectionModel::currentChanged, this,
          &ReviewPanel::pick);
  connect(parts_->view, &QTreeView::activated, this, &ReviewPanel::activate);
  connect(parts_->view, &QWidget::customContextMenuRequested, this, &ReviewPanel::offer_menu);
}

ReviewPanel::~ReviewPanel() = default;

void ReviewPanel::add_comment_button() {
  const Document& document = cursor_->document();
  QToolButton* comment = tool_button(icons::comment(), {}, tr("Comment on this moment"));
  comment->setObjectName("add_comment");
  if (document.is_read_only()) {
    comment->setEnabled(false);
    comment->setToolTip(as_typed(document.read_only_reason()));
  }
  connect(comment, &QToolButton::clicked, parts_->notes, &NotesView::add_comment);
  parts_->filters->add(comment);
}

QString ReviewPanel::comments() const {
  return parts_->notes->plain_text();
}

bool ReviewPanel::is_dimmed(const QModelIndex& row) const {
  return row.isValid() && parts_->model->is_ahead(row);
}

void ReviewPanel::showEvent(QShowEvent* /*event*/) {
  catch_up();
}

void ReviewPanel::hideEvent(QHideEvent* /*event*/) {
  parts_->model->clear();
}

void ReviewPanel::resizeEvent(QResizeEvent* /*event*/) {
  parts_->notes->limit_height(height() * 9 / 20);
}

void ReviewPanel::catch_up() {
  if (!isVisible() || !cursor_->frame()) {
    return;
  }
  parts_->filters->list_choices(*cursor_->frame());
  parts_->notes->refresh();
  parts_->alternatives->refresh();
  layout()->activate();
  show_rows();
}

void ReviewPanel::show_rows() {
  const FramePointer& frame = cursor_->frame();
  if (!isVisible() || !frame) {
    return;
  }
  ReviewModel& model = *parts_->model;
  const NearbyTurns::Turns neighbours = parts_->nearby->around(*frame);
  if (model.frame() && model.frame()->turn == frame->turn && neighbours == parts_->neighbours) {
    if (model.frame() != frame) {
      model.move_within_turn(frame);
      parts_->view->viewport()->update();
      follow_cursor();
    }
    return;
  }
  parts_->neighbours = neighbours;
  if (!parts_->told || parts_->told->record != frame->turn) {
    parts_->told = tell_own_turn(*frame, cursor_->document());
  }
  NearbyTurns::Turns turns = neighbours;
  turns.push_back(parts_->told);
  model.show(frame, std::move(turns), parts_->filters->filter());
  unfold_turns();
  centre_on_cursor();
}

void ReviewPanel::unfold_turns() {
  constexpr int most_rows_of_a_brief_turn = 200;
  const ReviewModel& model = *parts_->model;
  const Frame& frame = *model.frame();
  for (int row = 0; row < model.rowCount(); ++row) {
    const QModelIndex turn = model.index(row, 0);
    const bool is_current = model.outline(turn).told() == parts_->told;
    if (model.outline(turn).is_brief()) {
      parts_->filters->offer_in_full();
      // A neighbour only lists its moves.
      int rows_left = is_current ? most_rows_of_a_brief_turn : 1;
      parts_->view->unfold_briefly(turn, rows_left);
    } else {
      const bool with_changes =
          is_current && frame.moment.turn != Turn(0) && is_short(frame.turn->moves);
      parts_->view->unfold(turn, with_changes);
    }
  }
}

QModelIndex ReviewPanel::row_at_cursor() {
  std::optional<Choice>& choice = parts_->choice;
  if (choice &&
      (choice->moment != cursor_->moment() || choice->effect != cursor_->selection().effect)) {
    choice.reset();
  }
  if (choice) {
    return parts_->model->reveal(choice->spot);
  }
  const Frame& frame = *parts_->model->frame();
  const std::size_t effect = frame.moment == cursor_->moment() ? cursor_->selection().effect : 0;
  return parts_->model->reveal(spot_of(frame, *parts_->told, effect));
}

void ReviewPanel::centre_on_cursor() {
  if (parts_->following) {
    return;
  }
  const QScopedValueRollback following(parts_->following, true);
  const QModelIndex row = row_at_cursor();
  if (!row.isValid()) {
    return;
  }
  ReviewModel& model = *parts_->model;
  ReviewView& view = *parts_->view;
  view.open_at(row);
  if (const std::optional<Choice>& choice = parts_->choice) {
    view.scroll_row_to(row, choice->top);
  } else if (model.outline(row).is_brief()) {
    // As much of the turn as fits, from its heading on.
    view.scroll_row_to(model.reveal({.turn = model.frame()->moment.turn}), view.height() / 8);
  } else {
    view.scroll_row_to(row, view.height() / 4);
  }
  view.scrollTo(row);
}

void ReviewPanel::follow_cursor() {
  const FramePointer& frame = parts_->model->frame();
  if (!frame || parts_->following || frame != cursor_->frame() ||
      frame->moment != cursor_->moment()) {
    return;
  }
  const QScopedValueRollback following(parts_->following, true);
  ReviewView& view = *parts_->view;
  const QModelIndex row = row_at_cursor();
  if (!row.isValid() || row == view.currentIndex()) {
    return;
  }
  view.open_at(row);
  constexpr int children_in_sight = 4;
  if (const int children = parts_->model->rowCount(row); children > 0) {
    view.scrollTo(parts_->model->index(std::min(children, children_in_sight) - 1, 0, row));
  }
  view.scrollTo(row);
}

void ReviewPanel::apply_filter() {
  parts_->model->clear();
  show_rows();
}

void ReviewPanel::pick(const QModelIndex& row) {
  if (parts_->following || !row.isValid()) {
    return;
  }
  const QScopedValueRollback following(parts_->following, true);
  const ReviewSpot spot = parts_->model->spot(row);
  const std::shared_ptr<const ToldTurn> told = parts_->model->outline(row).told();
  const std::size_t effect = parts_->model->effect(row);
  parts_->view->scrollTo(row);
  const Frame& frame = *parts_->model->frame();
  const bool is_outdated =
      frame.moment.branch != cursor_->moment().branch || frame.viewer != cursor_->viewer();
  if (spot.kind != ReviewSpot::Kind::page && !is_outdated) {
    go_to_spot(*cursor_, *told, spot);
    parts_->choice = {spot, cursor_->moment(), effect, parts_->view->visualRect(row).top()};
  }
}

void ReviewPanel::activate(const QModelIndex& row) {
  ReviewModel& model = *parts_->model;
  if (model.spot(row).kind != ReviewSpot::Kind::page) {
    pick(row);
    return;
  }
  const QScopedValueRollback following(parts_->following, true);
  const bool earlier = row.row() == 0;
  const QModelIndex above = model.turn_page(row);
  const QModelIndex edge = model.index(earlier ? model.rowCount(above) - 1 : 0, 0, above);
  parts_->view->setCurrentIndex(edge);
  parts_->view->scrollTo(edge, earlier ? QTreeView::PositionAtBottom : QTreeView::PositionAtTop);
}

void ReviewPanel::offer_menu(QPoint at) {
  const QModelIndex row = parts_->view->indexAt(at);
  const std::size_t number = row.isValid() ? parts_->model->effect(row) : 0;
  if (number == 0) {
    return;
  }
  const TurnRecord& record = parts_->model->outline(row).record();
  const Effect effect = record.effects[number - 1];
  const ReviewSpot& spot = parts_->model->spot(row);
  const EntityId piece = spot.kind == ReviewSpot::Kind::change
                             ? record.changes[spot.number - 1].entity
                             : effect.subject;
  const Frame& frame = *parts_->model->frame();
  const QString card = without_mnemonics(to_qt(frame.game->look.card(effect.card).title));

  auto* menu = new QMenu(this);
  menu->setObjectName("review_menu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto add = [&](const char* name, const QString& text, bool enabled, const auto& action) {
    QAction* item = menu->addAction(text, this, action);
    item->setObjectName(name);
    item->setEnabled(enabled);
  };
  add("show_card", tr("Show the card “%1”").arg(card),
      !effect.rule.empty() && frame.game->card(CardKind::action, effect.card) != nullptr,
      [this, effect] { Q_EMIT cursor_->card_wanted(effect.card); });
  add("show_source", tr("Show the source %1").arg(without_mnemonics(to_qt(effect.source))),
      !effect.source.empty(), [this, effect] { show_source(*cursor_, effect.source); });
  add("debug_effect", tr("Debug this effect"), !effect.source.empty() && !frame.viewer,
      [this, number, end = Moment{frame.moment.branch, record.turn, tick_after(record, number)}] {
        Debugging::of(cursor_->document()).debug_move(end, number);
      });
  menu->addSeparator();
  const Text bare = card_name(effect.card);
  add("only_card", tr("Only this card"), parts_->filters->lists_card(bare),
      [this, bare] { parts_->filters->choose_card(bare); });
  add("only_piece",
      tr("Only %1").arg(without_mnemonics(to_qt(frame.game->look.title(*frame.world, piece)))),
      true, [this, piece] { parts_->filters->choose_piece(piece); });
  menu->popup(parts_->view->viewport()->mapToGlobal(at));
}

}  // namespace elsewhen::ide
