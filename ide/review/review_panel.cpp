#include "ide/review_panel.h"

#include <algorithm>

#include <QComboBox>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QVBoxLayout>

#include "elsewhen/standings.h"

#include "ide/icons.h"
#include "ide/text.h"

#include "alternatives_bar.h"
#include "entity_picker.h"
#include "neighbourhood.h"
#include "notes_view.h"
#include "review_view.h"

namespace elsewhen::ide {
namespace {

constexpr int player_role = Qt::UserRole;
constexpr int card_role = Qt::UserRole + 1;

/// The row that was chosen here. A moment alone cannot tell a move from its last change.
struct Choice {
  Spot spot;
  Moment moment;
  std::size_t effect = 0;
  int top = 0;  ///< Where it was in the view, and where it should stay.
};

Spot spot_of(const Frame& frame, const Selection& selection) {
  const TurnRecord& record = *frame.turn;
  const Tick tick = frame.moment.tick;
  if (selection.effect != 0) {
    return {Spot::Kind::effect, record.turn, selection.effect};
  }
  const auto move = std::ranges::lower_bound(record.moves, tick, {}, &Move::last_tick);
  if (move == record.moves.end() || tick == Tick(0)) {
    return {.turn = record.turn};
  }
  if (move->last_tick == tick) {
    return {Spot::Kind::move, record.turn,
            static_cast<std::size_t>(move - record.moves.begin()) + 1};
  }
  return {Spot::Kind::change, record.turn, static_cast<std::size_t>(tick.number)};
}

}  // namespace

struct ReviewPanel::Parts {
  ReviewModel* model;
  ReviewView* view;
  Neighbourhood* neighbourhood;
  NotesView* notes;
  AlternativesBar* alternatives;
  QComboBox* filters;
  EntityPicker* piece;
  QToolButton* in_full;

  ReviewFilter filter{};
  Neighbourhood::Chapters neighbours{};
  std::shared_ptr<const GameInfo> listed_game{};
  std::vector<EntityId> listed_players{};
  std::optional<Choice> choice{};
  bool following = false;  ///< While the view is brought into line with the cursor.
};

ReviewPanel::ReviewPanel(Cursor& cursor, QWidget* parent) : QWidget(parent), cursor_(&cursor) {
  auto* model = new ReviewModel(this);
  parts_ = std::make_unique<Parts>(Parts{
      model, new ReviewView(*model), new Neighbourhood(cursor.document(), this),
      new NotesView(cursor, this), new AlternativesBar(cursor, this), new QComboBox,
      new EntityPicker(cursor),
      tool_button(line_icon("M4 6H20M9 12H20M14 18H20"), {}, tr("List every effect and change"))});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->setSizeConstraint(QLayout::SetNoConstraint);
  column->addWidget(make_bar());
  column->addWidget(parts_->view, 1);
  column->addWidget(parts_->notes);
  column->addWidget(parts_->alternatives);
  setMinimumSize(160, 120);

  connect(&cursor, &Cursor::frame_changed, this, &ReviewPanel::catch_up);
  connect(&cursor.document(), &Document::notes_changed, this, &ReviewPanel::catch_up);
  connect(&cursor.document(), &Document::history_changed, this, &ReviewPanel::catch_up);
  connect(parts_->neighbourhood, &Neighbourhood::grew, this, &ReviewPanel::show_rows);
  connect(&cursor, &Cursor::selection_changed, this, [this] { reveal_cursor(false); });
  connect(parts_->view->selectionModel(), &QItemSelectionModel::currentChanged, this,
          &ReviewPanel::pick);
  connect(parts_->view, &QTreeView::activated, this, &ReviewPanel::activate);
  connect(parts_->view, &QWidget::customContextMenuRequested, this, &ReviewPanel::offer_menu);
}

ReviewPanel::~ReviewPanel() = default;

QWidget* ReviewPanel::make_bar() {
  QComboBox* filters = parts_->filters;
  filters->setObjectName("review_filter");
  filters->setToolTip(tr("Show only what one player or one card did"));
  filters->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  filters->setMinimumContentsLength(4);
  filters->setFocusPolicy(Qt::TabFocus);
  connect(filters, &QComboBox::currentIndexChanged, this, &ReviewPanel::apply_filter);

  EntityPicker* piece = parts_->piece;
  piece->setObjectName("review_piece");
  piece->setPlaceholderText(tr("Any piece"));
  piece->setToolTip(tr("Show only what concerns one piece or place"));
  piece->setClearButtonEnabled(true);
  connect(piece, &EntityPicker::picked, this, [this](const EntityId& entity) {
    parts_->filter.piece = entity;
    apply_filter();
  });
  connect(piece, &QLineEdit::textChanged, this, [this] {
    if (std::exchange(parts_->filter.piece, std::nullopt)) {
      apply_filter();
    }
  });

  const Document& document = cursor_->document();
  QToolButton* comment = tool_button(icons::comment(), {}, tr("Comment on this moment"));
  comment->setObjectName("add_comment");
  if (document.is_read_only()) {
    comment->setEnabled(false);
    comment->setToolTip(as_typed(document.read_only_reason()));
  }
  connect(comment, &QToolButton::clicked, parts_->notes, &NotesView::add_comment);

  QToolButton* in_full = parts_->in_full;
  in_full->setObjectName("review_in_full");
  in_full->setCheckable(true);
  in_full->hide();
  connect(in_full, &QToolButton::toggled, this, [this](bool wanted) {
    parts_->filter.in_full = wanted;
    apply_filter();
  });

  auto* bar = new Bar;
  bar->add(filters, 1);
  bar->add(piece, 1);
  bar->add(in_full);
  bar->add(comment);
  return bar;
}

QString ReviewPanel::comments() const {
  return parts_->notes->findChild<QTextBrowser*>()->toPlainText();
}

bool ReviewPanel::is_dimmed(const QModelIndex& row) const {
  return row.isValid() && parts_->model->is_ahead(row);
}

void ReviewPanel::showEvent(QShowEvent* /*event*/) {
  catch_up();
}

void ReviewPanel::hideEvent(QHideEvent* /*event*/) {
  parts_->model->show(nullptr, {}, {});
}

void ReviewPanel::resizeEvent(QResizeEvent* /*event*/) {
  parts_->notes->limit_height(height() * 9 / 20);
}

void ReviewPanel::catch_up() {
  if (!isVisible() || !cursor_->frame()) {
    return;
  }
  list_filters();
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
  const Neighbourhood::Chapters neighbours = parts_->neighbourhood->around(*frame);
  if (model.frame() && model.frame()->turn == frame->turn && neighbours == parts_->neighbours) {
    if (model.frame() != frame) {
      model.move_within_turn(frame);
      parts_->view->viewport()->update();
      reveal_cursor(false);
    }
    return;
  }
  parts_->neighbours = neighbours;
  model.show(frame, neighbours, parts_->filter);
  for (int row = 0; row < model.rowCount(); ++row) {
    const QModelIndex turn = model.index(row, 0);
    const bool is_current = model.record(turn) == frame->turn;
    if (model.is_brief(turn)) {
      parts_->in_full->show();
      // A neighbour only lists its moves.
      int rows_left = is_current ? 200 : 1;
      parts_->view->unfold_briefly(turn, rows_left);
    } else {
      parts_->view->unfold(
          turn, is_current && frame->moment.turn != Turn(0) && is_short(frame->turn->moves));
    }
  }
  reveal_cursor(true);
}

void ReviewPanel::reveal_cursor(bool centre) {
  const FramePointer& frame = parts_->model->frame();
  if (!frame || parts_->following ||
      (!centre && (frame->moment != cursor_->moment() || frame != cursor_->frame()))) {
    return;
  }
  const QScopedValueRollback following(parts_->following, true);
  const Selection selection =
      frame->moment == cursor_->moment() ? cursor_->selection() : Selection();
  std::optional<Choice>& choice = parts_->choice;
  if (choice &&
      (choice->moment != cursor_->moment() || choice->effect != cursor_->selection().effect)) {
    choice.reset();
  }
  ReviewView& view = *parts_->view;
  const QModelIndex row = parts_->model->reveal(choice ? choice->spot : spot_of(*frame, selection));
  if (!row.isValid() || (row == view.currentIndex() && !centre)) {
    return;
  }
  for (QModelIndex above = row; above.isValid(); above = above.parent()) {
    view.expand(above);
  }
  view.setCurrentIndex(row);
  QScrollBar& bar = *view.verticalScrollBar();
  const int top = view.visualRect(row).top();
  if (centre && !choice && parts_->model->is_brief(row)) {
    // As much of the turn as fits, from its heading on.
    const QModelIndex turn = parts_->model->reveal({.turn = frame->moment.turn});
    bar.setValue(bar.value() + view.visualRect(turn).top() - view.height() / 8);
  } else if (centre) {
    bar.setValue(bar.value() + top - (choice ? choice->top : view.height() / 4));
  } else if (const int rows = parts_->model->rowCount(row); rows > 0) {
    view.scrollTo(parts_->model->index(std::min(rows - 1, 3), 0, row));
  }
  view.scrollTo(row);
}

void ReviewPanel::list_filters() {
  const Frame& frame = *cursor_->frame();
  const std::vector<EntityId> players = players_of(*frame.world);
  if (frame.game == parts_->listed_game && players == parts_->listed_players) {
    return;
  }
  parts_->listed_game = frame.game;
  parts_->listed_players = players;
  QComboBox& filters = *parts_->filters;
  const QSignalBlocker quiet(filters);
  filters.clear();
  filters.addItem(tr("Everything"));
  const auto add = [&filters](const QString& text, int role, const Text& name, bool chosen) {
    filters.addItem(text);
    filters.setItemData(filters.count() - 1, to_qt(name), role);
    if (chosen) {
      filters.setCurrentIndex(filters.count() - 1);
    }
  };
  const Look& look = frame.game->look;
  ReviewFilter& filter = parts_->filter;
  for (const EntityId& player : players) {
    add(tr("Player: %1").arg(to_qt(look.title(*frame.world, player))), player_role, player.name(),
        filter.player == player);
  }
  for (const Card& card : frame.game->cards) {
    if (card.kind == CardKind::action) {
      add(tr("Card: %1").arg(to_qt(look.card(card.name).title)), card_role, card.name,
          filter.card == card.name);
    }
  }
  filters.view()->setMinimumWidth(filters.view()->sizeHintForColumn(0) + 24);
  if (filters.currentIndex() == 0) {
    filter = {.piece = filter.piece, .in_full = filter.in_full};
  }
}

void ReviewPanel::apply_filter() {
  const QVariant player = parts_->filters->currentData(player_role);
  parts_->filter.player =
      player.isValid() ? std::optional(EntityId(player.toString().toStdString())) : std::nullopt;
  parts_->filter.card = parts_->filters->currentData(card_role).toString().toStdString();
  parts_->model->show(nullptr, {}, {});
  show_rows();
}

void ReviewPanel::pick(const QModelIndex& row) {
  if (parts_->following || !row.isValid()) {
    return;
  }
  const QScopedValueRollback following(parts_->following, true);
  const Spot spot = parts_->model->spot(row);
  const std::shared_ptr<const TurnRecord> record = parts_->model->record(row);
  const std::size_t effect = parts_->model->effect(row);
  parts_->view->scrollTo(row);
  Moment moment{parts_->model->frame()->moment.branch, spot.turn, record->last_tick()};
  Selection selection = cursor_->selection();
  selection.effect = 0;
  if (spot.kind == Spot::Kind::page || moment.branch != cursor_->moment().branch) {
    return;
  }
  if (spot.kind == Spot::Kind::effect) {
    cursor_->go_to_effect(*record, effect);
  } else {
    if (spot.kind == Spot::Kind::move) {
      moment.tick = record->moves[spot.number - 1].last_tick;
    } else if (spot.kind == Spot::Kind::change) {
      moment.tick = Tick(static_cast<std::int64_t>(spot.number));
      const Change& change = record->change_at(moment.tick);
      const Effect& maker = record->effects[effect - 1];
      selection = {change.entity, change.key, effect, maker.card, maker.rule};
    }
    cursor_->step_to(moment);
    cursor_->select(selection);
  }
  parts_->choice = {spot, cursor_->moment(), effect, parts_->view->visualRect(row).top()};
}

void ReviewPanel::activate(const QModelIndex& row) {
  ReviewModel& model = *parts_->model;
  if (model.spot(row).kind != Spot::Kind::page) {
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
  const TurnRecord& record = *parts_->model->record(row);
  const Effect effect = record.effects[number - 1];
  const Spot& spot = parts_->model->spot(row);
  const EntityId piece =
      spot.kind == Spot::Kind::change ? record.changes[spot.number - 1].entity : effect.subject;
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
  menu->addSeparator();
  const int listed = parts_->filters->findData(to_qt(card_name(effect.card)), card_role);
  add("only_card", tr("Only this card"), listed > 0,
      [this, listed] { parts_->filters->setCurrentIndex(listed); });
  add("only_piece",
      tr("Only %1").arg(without_mnemonics(to_qt(frame.game->look.title(*frame.world, piece)))),
      true, [this, piece] {
        parts_->piece->setText(to_qt(piece));
        Q_EMIT parts_->piece->picked(piece);
      });
  menu->popup(parts_->view->viewport()->mapToGlobal(at));
}

}  // namespace elsewhen::ide
