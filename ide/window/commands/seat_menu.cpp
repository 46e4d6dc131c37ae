#include "seat_menu.h"

#include <algorithm>
#include <array>

#include <QInputDialog>
#include <QMenu>
#include <QPointer>

#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/path_dialog.h"
#include "ide/seats.h"
#include "ide/text.h"
#include "ide/viewing.h"

namespace elsewhen::ide {
namespace {

constexpr std::string_view rating_prefix = "rating:";

/// Three quarters of a ring, in each of its four turns.
constexpr auto spinner =
    std::to_array<const char*>({"M12 5A7 7 0 1 1 5 12", "M19 12A7 7 0 1 1 12 5",
                                "M12 19A7 7 0 1 1 19 12", "M5 12A7 7 0 1 1 12 19"});
constexpr const char* person_icon = "M12 4A3.5 3.5 0 1 0 12.01 4M5 20C5 12.5 19 12.5 19 20";
constexpr const char* bot_icon =
    "M5 9H19V19H5ZM12 9V5M9.5 13V14.5M14.5 13V14.5M2.5 13V15M21.5 13V15";

std::vector<std::string> scripts_of(const RuleSource& game) {
  std::vector<std::string> scripts;
  for (const auto& file : game.files) {
    const std::string& path = file.first;
    if (path.starts_with("bots/") && path.ends_with(".lua") && std::ranges::count(path, '/') == 1) {
      scripts.push_back(path);
    }
  }
  return scripts;
}

QString title_of_bot(const std::string& name) {
  if (name.empty()) {
    return QObject::tr("a person");
  }
  return is_script(name) ? to_qt(name).section('/', -1) : to_qt(name).left(40);
}

QInputDialog* input_dialog(const char* name, const QString& label, QWidget* parent) {
  auto* dialog = new QInputDialog(parent->window());
  dialog->setObjectName(name);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Seat a bot"));
  dialog->setLabelText(label);
  dialog->setOkButtonText(QObject::tr("Seat it"));
  return dialog;
}

}  // namespace

SeatMenu::SeatMenu(Cursor& cursor, QMenu& play_menu)
    : cursor_(&cursor), seats_(new QMenu(this)), pause_(new QAction(tr("Pause the bots"), this)) {
  setObjectName("seats");
  setAccessibleName(tr("Seats"));
  setText(tr("Seats ▾"));
  setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  setFocusPolicy(Qt::TabFocus);
  seats_->setObjectName("seats_menu");
  connect(this, &QToolButton::clicked, this, [this] {
    list_seats();
    seats_->popup(mapToGlobal(rect().bottomLeft()));
  });

  Seats& seats = cursor.seats();
  auto* open = new QAction(tr("Seats: play against bots, or watch them…"), this);
  connect(open, &QAction::triggered, this, &QToolButton::click);
  pause_->setObjectName("pause_bots");
  pause_->setShortcut(Qt::Key_P);
  pause_->setCheckable(true);
  connect(pause_, &QAction::triggered, &seats, &Seats::set_paused);
  play_menu.addSeparator()->setParent(this);
  play_menu.addActions({open, pause_});

  spinning_.setInterval(std::chrono::milliseconds(140));
  connect(&spinning_, &QTimer::timeout, this,
          [this] { setIcon(line_icon(spinner.at(++spin_ % spinner.size()))); });
  for (const auto signal : {&Seats::reseated, &Seats::paused_changed, &Seats::thinker_changed}) {
    connect(&seats, signal, this, &SeatMenu::refresh);
  }
  connect(&cursor, &Cursor::frame_changed, this, &SeatMenu::refresh);
  refresh();
}

void SeatMenu::list_seats() {
  qDeleteAll(seats_->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  seats_->clear();
  if (!cursor_->frame()) {
    return;
  }
  for (const EntityId& player : players_of(*cursor_->frame()->world)) {
    const std::string bot = cursor_->seats().bot_of(player);
    QMenu* menu = seats_->addMenu(
        line_icon(bot.empty() ? person_icon : bot_icon),
        without_mnemonics(viewer_title(*cursor_, player) + ": " + title_of_bot(bot).simplified()));
    menu->setObjectName("seat_" + to_qt(player));
    list_bots(*menu, player);
  }
  seats_->addSeparator();
  seats_->addAction(pause_);
}

void SeatMenu::list_bots(QMenu& menu, const EntityId& player) {
  const std::string now = cursor_->seats().bot_of(player);
  const auto add = [&](QMenu& list, const std::string& name, const QString& text) {
    QAction* item =
        list.addAction(text, this, [this, player, name] { cursor_->seats().seat(player, name); });
    item->setObjectName(name.empty() ? "person" : to_qt(name));
    item->setCheckable(true);
    item->setChecked(name == now);
  };
  const auto add_question = [&](const char* name, const QString& text, auto ask) {
    menu.addAction(text, this, [this, player, ask] { (this->*ask)(player); })->setObjectName(name);
  };
  add(menu, "", tr("A person"));
  menu.addSeparator();
  add(menu, "random", tr("random: any legal move"));
  add(menu, "mcts", tr("mcts: plays the match out many times"));
  add(menu, "search", tr("search: looks ahead by the game's evaluation"));
  QMenu* graded = menu.addMenu(tr("A level"));
  for (std::size_t number = 0; const Level& level : levels()) {
    ++number;
    add(*graded, "level:" + std::to_string(number),
        tr("Level %1, rated %2").arg(number).arg(level.rating));
  }
  add_question("rating", tr("A given rating…"), &SeatMenu::ask_for_rating);
  menu.addSeparator();
  for (const std::string& script : scripts_of(cursor_->frame()->game->source)) {
    add(menu, script, without_mnemonics(to_qt(script)));
  }
  add_question("script", tr("A Lua file…"), &SeatMenu::ask_for_script);
  add_question("typed", tr("Type a name…"), &SeatMenu::ask_for_name);
}

void SeatMenu::ask_for_rating(const EntityId& player) {
  const std::string now = cursor_->seats().bot_of(player);
  QInputDialog* dialog =
      input_dialog("rating_dialog", tr("The Elo rating to play at, where random has 400:"), this);
  dialog->setIntRange(0, 4000);
  dialog->setIntStep(50);
  dialog->setIntValue(now.starts_with(rating_prefix)
                          ? to_qt(now.substr(rating_prefix.size())).toInt()
                          : levels().at(levels().size() / 2).rating);
  connect(dialog, &QInputDialog::intValueSelected, this, [this, player](int rating) {
    cursor_->seats().seat(player, std::string(rating_prefix) + std::to_string(rating));
  });
  dialog->open();
}

void SeatMenu::ask_for_script(const EntityId& player) {
  const FileQuestion question{.title = tr("Seat a bot"),
                              .filters = {tr("Bots (*.lua)")},
                              .folder = to_qt(cursor_->document().game_folder().value_or("")),
                              .object_name = "script_dialog"};
  ask_for_file(window(), question,
               [seats = QPointer(&cursor_->seats()), player](const QString& path) {
                 if (seats) {
                   seats->seat(player, path.toStdString());
                 }
               });
}

void SeatMenu::ask_for_name(const EntityId& player) {
  QInputDialog* dialog =
      input_dialog("bot_name_dialog", tr("A bot as --players takes it, such as mcts:time=2"), this);
  dialog->setTextValue(to_qt(cursor_->seats().bot_of(player)));
  connect(dialog, &QInputDialog::textValueSelected, this, [this, player](const QString& name) {
    cursor_->seats().seat(player, name.trimmed().toStdString());
  });
  dialog->open();
}

void SeatMenu::refresh() {
  const Seats& seats = cursor_->seats();
  const FramePointer& frame = cursor_->frame();
  setEnabled(frame && frame->game->playable && !players_of(*frame->world).empty() &&
             !cursor_->document().is_read_only());
  pause_->setEnabled(seats.has_bots() || seats.is_paused());
  pause_->setChecked(seats.is_paused());
  if (const std::optional<EntityId>& thinker = seats.thinker()) {
    setToolTip(as_typed(tr("%1 is thinking. P pauses.").arg(viewer_title(*cursor_, *thinker))));
    if (!spinning_.isActive()) {
      setIcon(line_icon(spinner.at(spin_ % spinner.size())));
      spinning_.start();
    }
    return;
  }
  spinning_.stop();
  const bool rests = seats.has_bots() && seats.is_paused();
  const QString tip = rests ? tr("The bots are paused. P lets them play.")
                            : tr("Give each seat to a person or a bot");
  setToolTip(tip);
  setIcon(rests ? icons::pause() : line_icon(seats.has_bots() ? bot_icon : person_icon));
}

}  // namespace elsewhen::ide
