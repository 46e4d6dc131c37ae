#include <QMenu>
#include <QStackedWidget>

#include "elsewhen/library.h"
#include "elsewhen/random_bytes.h"
#include "elsewhen/standings.h"

#include "ide/hosting.h"
#include "ide/library_page.h"
#include "ide/main_window.h"
#include "ide/text.h"
#include "ide/visit.h"

#include "opening.h"
#include "status_line.h"
#include "table_dialogs.h"
#include "transport.h"
#include "workspace.h"

/// The window's commands for playing with others, and for the library.

namespace elsewhen::ide {
namespace {

/// A new match with the game and options of the one on show, and dice that nobody has seen.
struct Rematch {
  std::optional<std::filesystem::path> folder;
  std::shared_ptr<const GameInfo> game;
  Value options;

  Opened start(Lineup lineup, const std::function<bool()>& should_stop) const {
    Match::Start start{.seed = net::random_seed()};
    for (const auto& [name, value] : options.as_map()) {
      start.settings[to_label(name)] = value;
    }
    Opened opened = start_match(folder, game->source, start, should_stop);
    for (Lineup::Entrant& entrant : lineup.entrants) {
      if (entrant.bot == adaptive_bot) {
        entrant.bot = adapted_bot(usual_library(), game->source.name, lineup);
      }
    }
    Match match = Match::open(opened.match.file, Access::write, game_host(should_stop));
    store_lineup(match, lineup);
    return opened;
  }
};

Rematch rematch_of(const Cursor& cursor) {
  const Frame& frame = *cursor.frame();
  return {cursor.document().game_folder(), frame.game,
          frame.world->get(world_entity, keys::options)};
}

}  // namespace

void MainWindow::add_company_commands(QMenu& menu) {
  QAction* record =
      menu.addAction(tr("Play this game for &the record…"), this, &MainWindow::play_for_the_record);
  QAction* host =
      menu.addAction(tr("&Host this game…"), Qt::CTRL | Qt::Key_H, this, &MainWindow::host);
  record->setObjectName("for_the_record");
  needing_a_match_ << record << host;
  menu.addAction(tr("&Join or watch a match…"), Qt::CTRL | Qt::Key_J, this,
                 &MainWindow::ask_to_join);
  menu.addAction(tr("&Profiles and matches"), Qt::CTRL | Qt::Key_L, this,
                 &MainWindow::show_library);
}

bool MainWindow::has_players() {
  const FramePointer& frame = match_cursor()->frame();
  const bool has_any = frame && frame->game->playable && !players_of(*frame->world).empty();
  if (!has_any) {
    status_->say(tr("That needs a game with players."));
  }
  return has_any;
}

void MainWindow::play_for_the_record() {
  if (!has_players()) {
    return;
  }
  ask_for_lineup(*match_cursor()->frame(), this,
                 [this, rematch = rematch_of(*match_cursor())](const Lineup& lineup) {
                   prepare_and_show(tr("Setting up"), [rematch, lineup](const auto& should_stop) {
                     return rematch.start(lineup, should_stop);
                   });
                 });
}

void MainWindow::host() {
  if (!has_players()) {
    return;
  }
  const Cursor& cursor = *match_cursor();
  std::optional<Lineup> resumed = cursor.document().lineup();
  if (std::error_code missing;
      !resumed->is_hosted ||
      !std::filesystem::exists(net::keys_file(cursor.document().file()), missing)) {
    resumed.reset();
  }
  const auto start = [this, rematch = rematch_of(cursor), is_resumed = resumed.has_value(),
                      known = memory::recall(cursor.document().file())](const HostChoice& choice) {
    if (is_resumed) {
      close_match();  // The host must be the file's one writer.
    }
    prepare_and_show(tr("Hosting"), [=, name = own_name()](const auto& should_stop) {
      Opened opened =
          is_resumed ? Opened{known} : rematch.start({.is_rated = choice.is_rated}, should_stop);
      opened.admission =
          host_match(opened.match.file, choice.settings, choice.own_seat, name, should_stop);
      return opened;
    });
  };
  const auto ask = [this, resumed, start, frame = cursor.frame()] {
    ask_how_to_host(*frame, resumed, this, start);
  };
  resumed ? unless_code_is_lost(ask) : ask();
}

void MainWindow::ask_to_join() {
  ask_for_invite(this, [this](const net::Invite& invite) { open(to_qt(invite.text())); });
}

void MainWindow::join(const QString& invite) {
  prepare_and_show(tr("Joining"), [text = invite.toStdString(), name = own_name(),
                                   own_game = workspace_ ? workspace_->document()->game_folder()
                                                         : std::nullopt](const auto& should_stop) {
    return Opened{.match = {},
                  .admission = join_match(net::read_invite(text), name, own_game, should_stop)};
  });
}

void MainWindow::show_visit(const Opened& opened) {
  const auto document = std::make_shared<Document>(copy_of(*opened.admission), problems_);
  const auto* visit = new Visit(*document, opened.admission);
  close_match();
  problems_->clear();
  if (!opened.match.file.empty()) {
    memory::remember(opened.match);
  }
  show_match(document, document->branch(played_line).tip_moment());
  if (const auto& invitations = visit->invitations(); invitations && !invitations->is_resumed) {
    show_invitations(*invitations, visit->seat(), this);
  }
}

void MainWindow::show_library() {
  if (library_ == nullptr) {
    library_ = new LibraryPage;
    pages_->addWidget(library_);
    connect(library_, &LibraryPage::left, this, [this] {
      pages_->setCurrentWidget(workspace_ ? workspace_.get() : pages_->widget(0));
    });
    connect(library_, &LibraryPage::chosen, this,
            [this](const QString& file, const QString& branch) {
              memory::KnownMatch known = memory::recall(to_path(file));
              known.moment = branch;
              prepare_and_show(tr("Opening"),
                               [known](const auto& /*should_stop*/) { return Opened{known}; });
            });
  }
  pages_->setCurrentWidget(library_);
  library_->load();
}

}  // namespace elsewhen::ide
