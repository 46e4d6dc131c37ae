#include "preparation.h"

#include <algorithm>

#include <QFile>
#include <QRegularExpression>

#include "elsewhen/bundle.h"
#include "elsewhen/error.h"
#include "elsewhen/file_inside.h"
#include "elsewhen/game_on_map.h"
#include "elsewhen/import.h"
#include "elsewhen/read_map.h"
#include "elsewhen/recover.h"
#include "elsewhen/text_file.h"

#include "ide/game_host.h"
#include "ide/text.h"

#include "own_folder.h"

namespace elsewhen::ide {
namespace {

namespace fs = std::filesystem;

Opened first_match(const std::shared_ptr<const Rulebook>& game,
                   const std::optional<fs::path>& folder, const Match::Start& start,
                   const std::string& name = {}) {
  const fs::path file = new_match_path(name.empty() ? game->source().name : name);
  Match::create(file, false, game_host()).start(game, start);
  return {{file, folder}};
}

Opened import_games(const fs::path& record, const std::function<bool()>& should_stop) {
  const std::string bytes = read_bytes(record);
  const QString hash = to_qt(to_hex(hash_text(bytes)));
  const std::vector<KnownMatch> known = known_matches();
  if (const auto before = std::ranges::find(known, hash, &KnownMatch::record);
      before != known.end()) {
    return {*before};
  }
  Opened opened{{.file = new_match_path(record.stem().string()), .moment = "main@0"}};
  Match match = Match::create(opened.match.file, false, game_host());
  const Import request{.name = record.filename().string(), .watch = {.should_stop = should_stop}};
  const ImportReport report = import_record(
      match, bytes, load_game(game_of_record(bytes, request.name), game_host()), request);
  for (const std::string& warning : report.warnings) {
    opened.problems.push_back({to_qt(warning)});
  }
  for (const ImportProblem& problem : report.problems) {
    opened.problems.push_back({to_qt(describe(problem, request.name))});
  }
  if (report.stopped) {
    opened.problems.push_back({QObject::tr("The import was stopped after %n game(s).", nullptr,
                                           static_cast<int>(report.games.size()))});
  } else {
    opened.match.record = hash;
  }
  return opened;
}

/// Whether it starts with a tag, a game tree or the moves of chess.
bool looks_like_a_record(const fs::path& path) {
  constexpr qint64 telling = 8192;
  QFile file(to_qt(path));
  const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(telling) : QByteArray();
  return to_qt(decode_text(start.toStdString()))
      .contains(QRegularExpression(
          R"(^\s*\[\w+\s+"|\(\s*;\s*[A-Za-z]+\s*\[|\b1\s*\.\s*N?[a-h][34]\b|\bN[cf][36]\b)",
          QRegularExpression::MultilineOption));
}

Opened open_file(const fs::path& file, const std::function<bool()>& should_stop) {
  if (looks_like_database(file)) {
    return {recall_match(file)};
  }
  const QString extension = to_qt(file.extension()).toLower();
  const bool is_map = has_map_extension(file);
  if (extension == ".pgn" || extension == ".sgf" || (!is_map && looks_like_a_record(file))) {
    return import_games(file, should_stop);
  }
  if (is_map || extension == ".txt" || extension == ".json" || extension == ".xml") {
    return {.match = {}, .map = std::make_shared<const MapFile>(read_map(file))};
  }
  return {recall_match(file)};
}

}  // namespace

Opened prepare(const fs::path& wanted, const std::function<bool()>& should_stop) {
  if (fs::is_regular_file(wanted) && to_qt(wanted.extension()).toLower() != ".lua") {
    return open_file(wanted, should_stop);
  }
  const fs::path script = own_script(wanted);
  return first_match(load_game(script, game_host(should_stop)), script.parent_path(), {});
}

Opened recover_match(const fs::path& damaged, const std::function<bool()>& should_stop) {
  const Salvage salvage(damaged);
  Opened opened{{.file = new_match_path(damaged.stem().string() + "-recovered")}};
  Match match = Match::create(opened.match.file, false, game_host(should_stop));
  const Recovery report =
      recover(salvage, match, {.rebuild = true, .watch = {.should_stop = should_stop}});
  if (report.stopped) {
    throw Error(ErrorKind::stopped, "the recovery was stopped, with nothing written");
  }
  for (const std::string& loss : losses_in(report, match)) {
    opened.problems.push_back({to_qt(loss)});
  }
  return opened;
}

Opened start_on_map(const MapFile& map, const std::optional<fs::path>& game,
                    const std::function<bool()>& should_stop) {
  const GameHost host = game_host(should_stop);
  const fs::path script = game ? own_script(*game) : empty_game();
  Opened opened = first_match(game_on_map(*load_game(script, host), map, host),
                              game ? std::optional(script.parent_path()) : std::nullopt, {},
                              fs::path(map.name).stem().string());
  for (const std::string& warning : map.warnings) {
    opened.problems.push_back({to_qt(warning)});
  }
  return opened;
}

Opened start_match(const std::optional<fs::path>& game_folder, const RuleSource& stored,
                   const Match::Start& start, const std::function<bool()>& should_stop) {
  const GameHost host = game_host(should_stop);
  return first_match(
      game_folder
          ? game_on_map_of(stored, load_game(require_file_inside(*game_folder, stored.entry), host),
                           host)
          : load_stored_game(stored, host),
      game_folder, start);
}

}  // namespace elsewhen::ide
