#include "transport.h"

#include <algorithm>
#include <limits>

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

#include "elsewhen/standings.h"

#include "ide/debugging.h"
#include "ide/icons.h"
#include "ide/reviews.h"
#include "ide/viewing.h"

#include "debug_commands.h"
#include "moment_field.h"
#include "seat_menu.h"

namespace elsewhen::ide {
namespace {

using Route = std::optional<Moment> (*)(const Cursor&, Way);

std::optional<Moment> move_beside(const Cursor& cursor, Way way) {
  const auto route = cursor.viewer() ? next_seen_move : next_move;
  return route(cursor.document(), cursor.moment(), way);
}

std::optional<Moment> turn_beside(const Cursor& cursor, Way way) {
  return next_turn(cursor.document(), cursor.moment(), way);
}

}  // namespace

Transport::Transport(Cursor& cursor, QMenu& go_menu, QMenu& play_menu, QWidget* parent)
    : QToolBar(tr("Time"), parent),
      cursor_(&cursor),
      moment_(new MomentField(cursor)),
      speed_(new QComboBox),
      turns_(new QSpinBox) {
  setObjectName("transport");
  setMovable(false);
  setIconSize({18, 18});
  toggleViewAction()->setVisible(false);
  add_go_commands(go_menu);
  add_play_commands(play_menu);
  new DebugCommands(cursor, play_menu, this);
  add_widgets();
  addWidget(new SeatMenu(cursor, play_menu));
  add_review_commands(go_menu, play_menu);

  connect(&playback_, &QTimer::timeout, this, &Transport::play_next);
  connect(&cursor, &Cursor::moment_changed, this, &Transport::refresh);
  connect(&cursor, &Cursor::frame_changed, this, &Transport::refresh);
  connect(&cursor, &Cursor::viewer_changed, this, &Transport::refresh);
  connect(&cursor.seats(), &Seats::thinker_changed, this, &Transport::refresh);
  connect(&cursor.reviews().run(), &ReviewRun::changed, this, &Transport::refresh);
  for (const auto signal :
       {&Document::history_changed, &Document::notes_changed, &Document::activity_changed}) {
    connect(&cursor.document(), signal, this, &Transport::refresh);
  }
  connect(&cursor.document().problems(), &Problems::reported, this,
          [this] { play_->setChecked(false); });
  refresh();
}

QAction* Transport::command(QMenu& menu, const char* name, const QString& text,
                            const QList<QKeySequence>& keys, const std::function<void()>& run,
                            const QIcon& icon) {
  auto* made = new QAction(icon, text, this);
  made->setObjectName(name);
  made->setShortcuts(keys);
  made->setIconVisibleInMenu(false);
  made->setToolTip(
      tr("%1 (%2)").arg(made->iconText(), made->shortcut().toString(QKeySequence::NativeText)));
  if (run) {
    connect(made, &QAction::triggered, this, run);
  }
  menu.addAction(made);
  return made;
}

void Transport::add_go_commands(QMenu& menu) {
  const auto along = [this](Route route, Way way) {
    return [this, route, way] {
      if (const std::optional<Moment> next = route(*cursor_, way)) {
        cursor_->step_to(*next);
      }
    };
  };
  const auto to_turn = [this](Turn turn) {
    return [this, turn] {
      cursor_->go(cursor_->document().end_of_turn(cursor_->moment().branch, turn));
    };
  };
  const auto separate = [&] { menu.addSeparator()->setParent(this); };
  previous_ = command(menu, "previous", tr("Previous move"), {Qt::Key_Up, QKeySequence::Undo},
                      along(move_beside, Way::back), icons::previous());
  next_ = command(menu, "next", tr("Next move"), {Qt::Key_Down}, along(move_beside, Way::on),
                  icons::next());
  command(menu, "previous_effect", tr("Previous effect"), {Qt::SHIFT | Qt::Key_Up},
          [this] { cursor_->step_effect(Way::back); });
  command(menu, "next_effect", tr("Next effect"), {Qt::SHIFT | Qt::Key_Down},
          [this] { cursor_->step_effect(Way::on); });
  command(menu, "previous_turn", tr("Previous turn"), {Qt::Key_PageUp},
          along(turn_beside, Way::back));
  command(menu, "next_turn", tr("Next turn"), {Qt::Key_PageDown}, along(turn_beside, Way::on));
  first_ =
      command(menu, "first", tr("The set-up"), {Qt::Key_Home}, to_turn(Turn(0)), icons::first());
  last_ = command(menu, "last", tr("The end of the branch"), {Qt::Key_End},
                  to_turn(Turn(std::numeric_limits<std::int64_t>::max())), icons::last());
  separate();
  command(menu, "previous_branch", tr("Previous sibling branch"), {Qt::Key_Left},
          along(next_sibling, Way::back));
  command(menu, "next_branch", tr("Next sibling branch"), {Qt::Key_Right},
          along(next_sibling, Way::on));
  command(menu, "previous_fork", tr("Previous fork"), {Qt::CTRL | Qt::Key_Up},
          along(next_fork, Way::back));
  command(menu, "next_fork", tr("Next fork"), {Qt::CTRL | Qt::Key_Down}, along(next_fork, Way::on));
  command(menu, "played_line", tr("The line really played"), {Qt::Key_M},
          [this] { cursor_->go(on_played_line(cursor_->document(), cursor_->moment())); });
  separate();
  back_ = command(
      menu, "back", tr("Back to where I was"), {Qt::ALT | Qt::Key_Left},
      [this] { cursor_->go_back(); }, icons::back());
  command(menu, "go_to", tr("Go to a moment…"), {Qt::CTRL | Qt::Key_G},
          [this] { moment_->begin_typing(); });
  command(menu, "why", tr("Why has it this value?"), {Qt::Key_W}, [this] { ask_why(); });
}

void Transport::add_play_commands(QMenu& menu) {
  play_ = command(menu, "play", tr("Play or pause"), {Qt::Key_Space}, {}, icons::play());
  play_->setCheckable(true);
  connect(play_, &QAction::toggled, this, &Transport::play_or_pause);
  step_rule_ = command(
      menu, "step_rule", tr("Step one rule"), {Qt::Key_F10}, [this] { cursor_->step_rule(); },
      icons::step());
  step_rule_->setIconText(tr("Step rule"));
  run_ = command(
      menu, "run", tr("Run turns from here"), {Qt::Key_F5}, [this] { run_turns(); }, icons::run());
  run_->setIconText(tr("Run"));
  run_->setToolTip(
      tr("Run that many turns from here, with random players in the seats that have no bot (F5)"));
  stop_ = command(
      menu, "stop", tr("Stop"), {Qt::SHIFT | Qt::Key_F5}, [this] { stop_everything(); },
      icons::stop());
  menu.addSeparator()->setParent(this);
  fork_ = command(
      menu, "fork", tr("Fork here"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F}, [this] { fork_here(); },
      icons::branch());
  bookmark_ = command(
      menu, "bookmark", tr("Bookmark this moment"), {Qt::CTRL | Qt::Key_B},
      [this] { toggle_bookmark(); }, icons::bookmark());
  bookmark_->setCheckable(true);
}

void Transport::add_review_commands(QMenu& go_menu, QMenu& play_menu) {
  Reviews& reviews = cursor_->reviews();
  go_menu.addSeparator()->setParent(this);
  command(go_menu, "to_next_mistake", tr("Next mistake"), {Qt::Key_B},
          [&reviews] { reviews.go_to_mistake(Way::on); });
  command(go_menu, "to_previous_mistake", tr("Previous mistake"), {Qt::SHIFT | Qt::Key_B},
          [&reviews] { reviews.go_to_mistake(Way::back); });
  command(go_menu, "to_better_line", tr("The better line"), {Qt::Key_L},
          [&reviews] { reviews.enter_better_line(); });
  command(play_menu, "review_line", tr("Review this line"), {Qt::CTRL | Qt::Key_R},
          [&reviews] { reviews.start(); });
  command(play_menu, "retry_mistake", tr("Retry this mistake"), {Qt::Key_R},
          [&reviews] { reviews.retry(); });
}

void Transport::add_widgets() {
  addActions({first_, previous_, play_, next_, last_});
  for (const int per_second : {1, 2, 5, 10, 30}) {
    speed_->addItem(tr("%1/s").arg(per_second), 1000 / per_second);
  }
  speed_->setObjectName("speed");
  speed_->setCurrentIndex(1);
  speed_->setToolTip(tr("Moves a second, when playing"));
  speed_->setFocusPolicy(Qt::TabFocus);
  connect(speed_, &QComboBox::currentIndexChanged, this,
          [this] { playback_.setInterval(speed_->currentData().toInt()); });
  addWidget(speed_);

  addSeparator();
  addWidget(moment_);
  addActions({back_, bookmark_, fork_});

  addSeparator();
  for (QAction* labelled : {step_rule_, run_}) {
    addAction(labelled);
    qobject_cast<QToolButton*>(widgetForAction(labelled))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  }
  turns_->setObjectName("turns");
  turns_->setRange(1, 1'000'000);
  turns_->setFixedWidth(84);
  turns_->setValue(10);
  turns_->setSuffix(tr(" turns"));
  turns_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  turns_->setToolTip(tr("How many turns to run"));
  turns_->setFocusPolicy(Qt::ClickFocus);
  connect(run_, &QAction::triggered, turns_, &QSpinBox::clearFocus);
  connect(turns_->findChild<QLineEdit*>(), &QLineEdit::returnPressed, run_, &QAction::trigger);
  addWidget(turns_);
  addAction(stop_);
}

void Transport::play_or_pause(bool playing) {
  play_->setIcon(playing ? icons::pause() : icons::play());
  if (playing) {
    playback_.start(speed_->currentData().toInt());
    play_next();
  } else {
    playback_.stop();
  }
}

void Transport::play_next() {
  const FramePointer& frame = cursor_->frame();
  const Document& document = cursor_->document();
  if (!frame || frame->moment != cursor_->moment()) {
    return;  // The board has not caught up.
  }
  if (const std::optional<Moment> next = move_beside(*cursor_, Way::on)) {
    cursor_->step_to(*next);
  } else if (!document.doing().isEmpty()) {
    return;
  } else if (run_->isEnabled() && !player_to_move(*frame->world)) {
    cursor_->run(1);  // A simulation goes on; a game waits for its players.
  } else {
    play_->setChecked(false);
  }
}

void Transport::run_turns() {
  turns_->interpretText();
  cursor_->run(turns_->value());
}

void Transport::stop_everything() {
  play_->setChecked(false);
  cursor_->document().stop();
  cursor_->reviews().run().stop();
  cursor_->seats().set_paused(cursor_->seats().has_bots());
}

void Transport::fork_here() {
  cursor_->act(tr("Forking"), [](Match& match, const Moment& at, const Watch& /*watch*/) {
    return match.fork(at, "");
  });
}

void Transport::toggle_bookmark() {
  Document& document = cursor_->document();
  const std::vector<Note> notes = document.notes_at(cursor_->moment());
  const auto mark = std::ranges::find(notes, note_kinds::bookmark, &Note::kind);
  if (mark != notes.end()) {
    document.remove_note(mark->id);
    return;
  }
  const QString name = cursor_->name(cursor_->moment());
  document.add_note({.moment = cursor_->moment(),
                     .kind = std::string(note_kinds::bookmark),
                     .text = name.toStdString()});
  Q_EMIT cursor_->said(tr("Bookmarked %1.").arg(name));
}

void Transport::ask_why() {
  const Selection& selection = cursor_->selection();
  if (selection.entity && !selection.key.empty()) {
    Q_EMIT cursor_->why_wanted(*selection.entity, selection.key);
  } else if (selection.entity && cursor_->frame()) {
    const bool is_thing = cursor_->frame()->world->is(*selection.entity, kinds::thing);
    Q_EMIT cursor_->why_wanted(*selection.entity, is_thing ? keys::location : keys::kind);
  } else {
    Q_EMIT cursor_->said(
        tr("Select a value first: in the inspector, on the board or in a query's rows."));
  }
}

void Transport::refresh() {
  const Document& document = cursor_->document();
  const FramePointer& frame = cursor_->frame();
  const bool can_write = !document.is_read_only() && frame && frame->game->playable;
  const bool is_debugging = Debugging::of(document).is_active();
  const bool can_play_on =
      can_write && !is_debugging && !(has_finished(*frame->world) && frame->turn->is_over());
  run_->setEnabled(can_play_on);
  step_rule_->setEnabled(can_play_on && !cursor_->viewer());
  fork_->setEnabled(can_write);
  stop_->setEnabled(!document.doing().isEmpty() || document.is_reading() || is_debugging ||
                    cursor_->seats().thinker() || cursor_->reviews().run().is_running());
  back_->setEnabled(cursor_->can_go_back());
  bookmark_->setEnabled(!document.is_read_only());
  const std::vector<Note> notes = document.notes_at(cursor_->moment());
  bookmark_->setChecked(std::ranges::count(notes, note_kinds::bookmark, &Note::kind) > 0);
}

}  // namespace elsewhen::ide
