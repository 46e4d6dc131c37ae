#include "opener.h"

#include <utility>

#include "elsewhen/library.h"
#include "elsewhen/random_bytes.h"
#include "elsewhen/standings.h"

#include "ide/game_host.h"
#include "ide/path_dialog.h"
#include "ide/text.h"
#include "ide/visit.h"

#include "map_dialog.h"
#include "new_match_dialogs.h"
#include "own_folder.h"
#include "seating_dialogs.h"
#include "workspace/workspace.h"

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

/// Says so if there are none.
bool check_for_players(Cursor& cursor) {
  const FramePointer& frame = cursor.frame();
  const bool has_any = frame && frame->game->playable && !players_of(*frame->world).empty();
  if (!has_any) {
    Q_EMIT cursor.said(Opener::tr("That needs a game with players."));
  }
  return has_any;
}

/// None unless the match has been hosted here, and has not ended.
std::optional<Lineup> lineup_to_resume(const Document& document) {
  Lineup lineup = document.lineup();
  if (std::error_code missing;
      !lineup.is_hosted || !std::filesystem::exists(net::keys_file(document.file()), missing)) {
    return std::nullopt;
  }
  return lineup;
}

Opened hosted(const KnownMatch& match, const HostChoice& choice, const std::string& name,
              const std::function<bool()>& should_stop) {
  return {.match = match,
          .admission = host_match(match.file, choice.settings, choice.own_seat, name, should_stop)};
}

}  // namespace

Opener::Opener(QWidget& window, Problems& problems)
    : QObject(&window), window_(&window), problems_(&problems) {}

Opener::~Opener() {
  stop();
}

void Opener::start(const QString& doing, Preparation preparation) {
  if (!doing_.isEmpty()) {
    return;  // A double click asks twice.
  }
  const auto job = [this, preparation = std::move(preparation)]() -> Lane::Sequel {
    return [this, prepared = preparation([this] { return stops_.load(); })] { finish(prepared); };
  };
  const auto fail = [this](const std::exception& failure) {
    set_doing({});
    // Its place is in a game that is not open, so there is nowhere to lead to.
    problems_->add({problem_from(failure).text});
  };
  unless_code_is_lost(workspace_, window_, [this, doing, job, fail] {
    stops_ = false;
    set_doing(doing);
    lane_.post(this, job, fail);
  });
}

void Opener::set_doing(const QString& doing) {
  doing_ = doing;
  Q_EMIT doing_changed();
}

void Opener::finish(const Opened& prepared) {
  set_doing({});
  if (!prepared.map) {
    Q_EMIT opened(prepared);
    return;
  }
  const auto import_for = [this, map = prepared.map](const GameChoice& game) {
    start(tr("Importing"),
          [map, game](const auto& should_stop) { return start_on_map(*map, game, should_stop); });
  };
  ask_game_for_map(*prepared.map, game_folder(), window_, import_for);
}

std::optional<std::filesystem::path> Opener::game_folder() const {
  return workspace_ != nullptr ? workspace_->document()->game_folder() : std::nullopt;
}

void Opener::open(const QString& path) {
  if (net::looks_like_invite(path.toStdString())) {
    join(path);
    return;
  }
  start(tr("Opening"),
        [wanted = to_path(path)](const auto& should_stop) { return prepare(wanted, should_stop); });
}

void Opener::open_branch(const QString& file, const QString& branch) {
  KnownMatch known = recall_match(to_path(file));
  known.moment = branch;
  start(tr("Opening"), [known](const auto& /*should_stop*/) { return Opened{known}; });
}

void Opener::choose_file() {
  const QStringList filters{tr("Matches, records and games (*.db *.sqlite *.pgn *.sgf *.lua)"),
                            tr("All files (*)")};
  ask_for_file(window_, {tr("Open"), filters}, [this](const QString& path) { open(path); });
}

void Opener::choose_folder() {
  ask_for_folder(window_, tr("Open a game's folder"), [this](const QString& path) { open(path); });
}

void Opener::choose_import() {
  const QString records = "*.pgn *.sgf";
  const QString maps = "*.graphml *.dot *.gv *.tmx *.tmj *.json *.csv *.tsv *.txt";
  const QStringList filters{tr("Records and maps (%1 %2)").arg(records, maps),
                            tr("Records of chess and Go (%1)").arg(records),
                            tr("Maps (%1)").arg(maps), tr("All files (*)")};
  ask_for_file(window_, {tr("Import"), filters}, [this](const QString& path) { open(path); });
}

void Opener::choose_damaged_match() {
  ask_for_file(window_, {tr("Recover a damaged match")}, [this](const QString& path) {
    start(tr("Recovering"), [damaged = to_path(path)](const auto& should_stop) {
      return recover_match(damaged, should_stop);
    });
  });
}

void Opener::make_game() {
  ask_game_name(window_, [this](const QString& name) {
    start(tr("Making the game"),
          [name](const auto& should_stop) { return prepare(make_empty_game(name), should_stop); });
  });
}

void Opener::ask_to_join() {
  ask_for_invite(window_, [this](const net::Invite& invite) { join(to_qt(invite.text())); });
}

void Opener::join(const QString& invite) {
  const auto preparation = [text = invite.toStdString(), name = own_name(),
                            own_game = game_folder()](const auto& should_stop) {
    return Opened{.match = {},
                  .admission = join_match(net::read_invite(text), name, own_game, should_stop)};
  };
  start(tr("Joining"), preparation);
}

void Opener::make_match() {
  const FramePointer& frame = workspace_->match_cursor().frame();
  if (!frame) {
    return;
  }
  const auto set_up = [this, game = frame->game, folder = game_folder()](const Match::Start& wish) {
    start(tr("Setting up"), [game, folder, wish](const auto& should_stop) {
      return start_match(folder, game->source, wish, should_stop);
    });
  };
  ask_match_settings(*frame, window_, set_up);
}

void Opener::play_for_the_record() {
  Cursor& cursor = workspace_->match_cursor();
  if (!check_for_players(cursor)) {
    return;
  }
  const auto set_up = [this, rematch = rematch_of(cursor)](const Lineup& lineup) {
    start(tr("Setting up"), [rematch, lineup](const auto& should_stop) {
      return rematch.start(lineup, should_stop);
    });
  };
  ask_for_lineup(*cursor.frame(), window_, set_up);
}

void Opener::host() {
  Cursor& cursor = workspace_->match_cursor();
  if (!check_for_players(cursor)) {
    return;
  }
  const std::optional<Lineup> resumed = lineup_to_resume(cursor.document());
  if (!resumed) {
    const auto host_anew = [this, rematch = rematch_of(cursor)](const HostChoice& choice) {
      start(tr("Hosting"), [rematch, choice, name = own_name()](const auto& should_stop) {
        const Opened made = rematch.start({.is_rated = choice.is_rated}, should_stop);
        return hosted(made.match, choice, name, should_stop);
      });
    };
    ask_how_to_host(*cursor.frame(), std::nullopt, window_, host_anew);
    return;
  }
  const auto host_again =
      [this, known = recall_match(cursor.document().file())](const HostChoice& choice) {
        Q_EMIT closing_wanted();
        start(tr("Hosting"), [known, choice, name = own_name()](const auto& should_stop) {
          return hosted(known, choice, name, should_stop);
        });
      };
  unless_code_is_lost(workspace_, window_, [this, resumed, host_again, frame = cursor.frame()] {
    ask_how_to_host(*frame, resumed, window_, host_again);
  });
}

}  // namespace elsewhen::ide
