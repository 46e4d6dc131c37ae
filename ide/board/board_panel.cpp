#include "ide/board_panel.h"

#include <QKeyEvent>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include "ide/controls.h"
#include "ide/icons.h"

#include "cards/pile_view.h"
#include "editor/map_editor.h"
#include "moves/journey_tool.h"
#include "moves/move_picker.h"
#include "moves/playability.h"
#include "moves/step_picker.h"
#include "table/board_notice.h"
#include "table/game_table.h"
#include "table/hot_seat.h"
#include "table/move_strip.h"
#include "table/question_view.h"
#include "view/frame_marks.h"
#include "view/stage.h"

namespace elsewhen::ide {

BoardPanel::BoardPanel(Cursor& cursor, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      middle_(new QWidget(this)),
      view_(new BoardView(cursor.document().problems(), middle_)),
      picker_(new MovePicker(cursor, *view_, this)),
      journeys_(new JourneyTool(cursor, *picker_, *view_, this)),
      strip_(new MoveStrip(cursor, *picker_)),
      table_(new GameTable(cursor, *picker_, *view_, *this)),
      editor_(new MapEditor(cursor, *view_, this)),
      question_(new QuestionView(cursor, *middle_)),
      notice_(new BoardNotice(cursor, *question_, *this)),
      edit_map_(tool_button(line_icon("M4 20L5 15L16 4L20 8L9 19ZM13.5 6.5L17.5 10.5"),
                            tr("Edit map"), {})),
      invitation_(new QPushButton(tr("Draw a map"))) {
  setObjectName("board_panel");
  setFocusProxy(view_);
  arrange_parts();
  place_invitation();

  connect(invitation_, &QPushButton::clicked, edit_map_, &QToolButton::click);
  connect(edit_map_, &QToolButton::toggled, this, &BoardPanel::set_editing);
  connect(view_, &BoardView::chosen, this,
          [this](const std::optional<EntityId>& entity) { cursor_->select_entity(entity); });
  connect(view_, &BoardView::pointed_at, strip_, &MoveStrip::show_pointed);
  connect(&cursor, &Cursor::frame_changed, this, &BoardPanel::show_frame);
  connect(&cursor, &Cursor::selection_changed, this, &BoardPanel::show_marks);
  connect(&cursor.document(), &Document::notes_changed, this, &BoardPanel::show_marks);
  connect(&cursor, &Cursor::offer_changed, this, &BoardPanel::take_offer);
  connect(&picker_->steps(), &StepPicker::changed, this, &BoardPanel::leave_effect);
  set_editing(false);
}

QWidget* BoardPanel::make_bar() {
  auto* bar = new Bar;
  bar->add(strip_, 1);
  bar->add(new HotSeat(*cursor_));
  const auto add_button = [&](const char* name, const char* icon, const QString& tip, auto action) {
    QToolButton* button = tool_button(line_icon(icon), {}, tip);
    button->setObjectName(name);
    connect(button, &QToolButton::clicked, view_, action);
    bar->add(button);
    camera_buttons_.push_back(button);
  };
  add_button("flip", "M8 19V5M4.5 8.5L8 5L11.5 8.5M16 5V19M12.5 15.5L16 19L19.5 15.5",
             tr("Flip the board (F)"), &BoardView::flip);
  add_button("fit", "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15",
             tr("Fit the board to the panel (0)"), &BoardView::fit);
  edit_map_->setObjectName("edit_map");
  edit_map_->setCheckable(true);
  bar->add(edit_map_);
  return bar;
}

void BoardPanel::arrange_parts() {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(0);
  grid->addWidget(make_bar(), 0, 0, 1, 3);
  grid->addWidget(editor_->bar(), 1, 0, 1, 3);
  grid->addWidget(table_->banner(), 2, 0, 1, 3);
  grid->addWidget(editor_->palette(), 3, 0);
  grid->addWidget(middle_, 3, 1);
  grid->addWidget(table_, 3, 2);
  grid->addWidget(table_->prompt_bar(), 4, 0, 1, 3);
  grid->setRowStretch(3, 1);
  grid->setColumnStretch(1, 1);
  auto* column = new QVBoxLayout(middle_);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(view_, 3);
  column->addWidget(&table_->piles(), 2);
  table_->piles().lower();
  middle_->installEventFilter(this);
}

void BoardPanel::place_invitation() {
  // It sits just below the words that an empty board shows.
  invitation_->setObjectName("draw_map");
  invitation_->setProperty("role", "primary");
  auto* middle = new QVBoxLayout(view_);
  middle->setSizeConstraint(QLayout::SetNoConstraint);
  middle->setContentsMargins(0, 110, 0, 0);
  middle->addWidget(invitation_, 0, Qt::AlignCenter);
  invitation_->hide();
}

void BoardPanel::take_offer() {
  if (isVisible() && cursor_->offer()) {
    show_world();
    picker_->take_offer();
    strip_->refresh();
    show_marks();
  } else {
    question_->refresh();
  }
}

void BoardPanel::leave_effect() {
  // A move is made in the present, and not at the effect that was being looked at.
  Selection selection = cursor_->selection();
  if (picker_->steps().is_busy() && selection.effect != 0) {
    selection.effect = 0;
    cursor_->select(selection);
  }
}

QString BoardPanel::reason() const {
  return view_->aim().reason;
}

void BoardPanel::set_design(bool design) {
  design_ = design;
  edit_map_->setVisible(design);
  offer_editing();
}

void BoardPanel::offer_editing() {
  const QString frozen = why_frozen(*cursor_);
  const bool may_edit = design_ && frozen.isEmpty();
  edit_map_->setEnabled(may_edit);
  edit_map_->setChecked(may_edit && edit_map_->isChecked());
  edit_map_->setToolTip(
      as_typed(frozen.isEmpty() ? tr("Add, move and delete places, portals and things") : frozen));
  invitation_->setVisible(may_edit && !edit_map_->isChecked() && view_->frame() &&
                          view_->stage().map().places.empty());
}

void BoardPanel::set_editing(bool editing) {
  view_->set_tool(editing ? static_cast<BoardTool*>(editor_) : journeys_);
  show_marks();
  editor_->set_active(editing);
  offer_editing();
}

std::shared_ptr<const World> BoardPanel::world_to_show() const {
  const Frame& frame = *cursor_->frame();
  const std::optional<Offer>& offer = cursor_->offer();
  const bool previews = offer && offer->preview && cursor_->selection().effect == 0 &&
                        frame.tick() == frame.turn->last_tick() && !edit_map_->isChecked();
  return previews ? offer->preview : frame.world;
}

void BoardPanel::show_world() {
  const FramePointer& shown = view_->frame();
  if (shown && shown->moment == cursor_->frame()->moment && shown->world != world_to_show()) {
    Frame frame = *cursor_->frame();
    frame.world = world_to_show();
    view_->show_frame(std::make_shared<const Frame>(std::move(frame)));
  }
}

void BoardPanel::show_frame() {
  if (!isVisible() || !cursor_->frame()) {
    return;
  }
  view_->show_frame(cursor_->frame());
  show_world();
  picker_->take_offer();
  strip_->show_pointed({});
  strip_->refresh();
  editor_->refresh();
  offer_editing();
  show_marks();
}

void BoardPanel::show_marks() {
  const FramePointer& frame = cursor_->frame();
  if (!isVisible() || !frame) {
    return;
  }
  const World* before = view_->frame() ? view_->frame()->world.get() : nullptr;
  show_world();
  if (before != nullptr && before != view_->frame()->world.get()) {
    table_->refresh();
  } else {
    table_->piles().refresh();
  }
  share_room();
  question_->refresh();
  const Selection& selection = cursor_->selection();
  BoardMarks marks{.last_move = last_move_of(*frame), .selected = selection.entity};
  marks.signs = cursor_->document().notes_at(frame->moment);
  std::erase_if(marks.signs, [](const Note& note) { return note.kind != note_kinds::mark; });
  if (selection.effect != 0 && frame->moment == cursor_->moment()) {
    mark_effect(*frame, selection.effect, marks);
  }
  if (const FramePointer& shown = view_->frame(); shown && selection.entity) {
    marks.route = planned_route(*shown->world, *selection.entity);
  }
  view_->set_marks(std::move(marks));
}

void BoardPanel::share_room() {
  PileView& piles = table_->piles();
  const bool is_editing = edit_map_->isChecked();
  const bool has_board = is_editing || piles.is_empty() || !view_->stage().map().places.empty();
  view_->setVisible(has_board);
  piles.setVisible(!piles.is_empty() && !is_editing);
  setFocusProxy(has_board ? view_ : piles.widget());
  for (QToolButton* button : camera_buttons_) {
    button->setVisible(has_board);
  }
}

bool BoardPanel::eventFilter(QObject* /*receiver*/, QEvent* event) {
  if (event->type() == QEvent::Resize) {
    question_->setGeometry(middle_->rect());
  }
  return false;
}

void BoardPanel::resizeEvent(QResizeEvent* /*event*/) {
  table_->fit_into(size());
  notice_->follow_parent();
}

void BoardPanel::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && question_->isVisible()) {
    question_->put_aside(true);
  } else if (event->key() != Qt::Key_Escape || !picker_->back()) {
    QWidget::keyPressEvent(event);
  }
}

void BoardPanel::showEvent(QShowEvent* /*event*/) {
  show_frame();
}

void BoardPanel::hideEvent(QHideEvent* /*event*/) {
  picker_->steps().set_openings({});
  view_->show_frame(nullptr);
}

}  // namespace elsewhen::ide
