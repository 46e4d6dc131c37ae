#include "opening.h"

#include <algorithm>

#include <QRegularExpression>
#include <QStandardPaths>

#include "elsewhen/bundle.h"
#include "elsewhen/error.h"
#include "elsewhen/import.h"
#include "elsewhen/text_file.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

namespace fs = std::filesystem;

/// A name from a file or a person as one harmless part of a path.
std::string as_file_name(const QString& name) {
  QString safe = name.trimmed().left(80);
  safe.replace(QRegularExpression(R"([/\\:\x00-\x1f]|^\.)"), "-");
  return safe.isEmpty() ? "game" : safe.toStdString();
}

fs::path new_match_path(const std::string& name) {
  const fs::path folder = own_folder() / "matches";
  fs::create_directories(folder);
  const std::string stem = as_file_name(to_qt(name));
  fs::path file = folder / (stem + ".db");
  for (int number = 2; fs::exists(file); ++number) {
    file = folder / (stem + "-" + std::to_string(number) + ".db");
  }
  return file;
}

/// The bundle may be installed read-only, and its copy must not be.
void copy_game(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  for (const auto& entry : fs::recursive_directory_iterator(from)) {
    const fs::path copy = to / entry.path().lexically_relative(from);
    if (entry.is_directory()) {
      fs::create_directories(copy);
    } else {
      fs::copy_file(entry.path(), copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    }
  }
}

GameHost stoppable(const std::function<bool()>& should_stop) {
  GameHost host;
  host.should_stop = should_stop;
  return host;
}

Opened first_match(const std::shared_ptr<const Rulebook>& game,
                   const std::optional<fs::path>& folder, const Match::Start& start) {
  const fs::path file = new_match_path(game->source().name);
  Match::create(file).start(game, start);
  return {{file, folder}};
}

Opened import_pgn(const fs::path& record, const std::function<bool()>& should_stop) {
  const std::string bytes = read_bytes(record);
  const QString hash = to_qt(to_hex(hash_text(bytes)));
  const std::vector<memory::KnownMatch> known = memory::known_matches();
  if (const auto before = std::ranges::find(known, hash, &memory::KnownMatch::record);
      before != known.end()) {
    return {*before};
  }
  Opened opened{{.file = new_match_path(record.stem().string()), .moment = "main@0"}};
  Match match = Match::create(opened.match.file);
  const Import request{.name = record.filename().string(), .watch = {.should_stop = should_stop}};
  const ImportReport report =
      import_record(match, bytes, load_game(bundle_folder() / "examples" / "chess"), request);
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

}  // namespace

fs::path own_folder() {
  return to_path(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) / "Elsewhen";
}

Opened prepare(const fs::path& wanted, const std::function<bool()>& should_stop) {
  const QString extension = to_qt(wanted.extension()).toLower();
  if (fs::is_regular_file(wanted) && extension != ".lua") {
    const bool is_record =
        !looks_like_database(wanted) && (extension == ".pgn" || extension == ".txt");
    return is_record ? import_pgn(wanted, should_stop) : Opened{memory::recall(wanted)};
  }
  fs::path script = fs::canonical(find_game(wanted));
  std::error_code missing;
  if (fs::equivalent(script.parent_path().parent_path(), bundle_folder() / "examples", missing)) {
    const fs::path copy = own_folder() / script.parent_path().filename();
    if (!fs::exists(copy)) {
      copy_game(script.parent_path(), copy);
    }
    script = copy / "game.lua";
  }
  return first_match(load_game(script, stoppable(should_stop)), script.parent_path(), {});
}

Opened start_match(const std::optional<fs::path>& game_folder, const RuleSource& stored,
                   const Match::Start& start, const std::function<bool()>& should_stop) {
  const GameHost host = stoppable(should_stop);
  return first_match(
      game_folder ? load_game(*game_folder / stored.entry, host) : load_stored_game(stored, host),
      game_folder, start);
}

fs::path make_empty_game(const QString& name) {
  fs::path folder = own_folder() / as_file_name(name);
  if (fs::exists(folder)) {
    throw Error(ErrorKind::bad_request, "there is something of that name already",
                {folder.string(), "Choose another name, or open that game."});
  }
  copy_game(bundle_folder() / "templates" / "empty", folder);
  return folder;
}

}  // namespace elsewhen::ide
