#include <fmt/core.h>

#include "elsewhen/import.h"
#include "elsewhen/text_file.h"

#include "commands/commands.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

void print_imported(const ImportReport& report, const std::filesystem::path& file,
                    Console& console) {
  std::size_t moves = 0;
  std::size_t branches = 0;
  for (const ImportedGame& game : report.games) {
    moves += game.moves;
    branches += game.branches;
  }
  console.print(fmt::format("{} {} into {}: {} on {}.",
                            report.stopped ? "Stopped after importing" : "Imported",
                            count_of(report.games.size(), "game"), file.string(),
                            count_of(moves, "move"), count_of(branches, "branch")));
  if (!report.problems.empty()) {
    console.print(fmt::format("{} of the record could not be read.",
                              count_of(report.problems.size(), "part")));
  }
}

Json game_json(const ImportedGame& game) {
  return Json::object({{"game", game.number},
                       {"root", game.root},
                       {"plies", game.plies},
                       {"moves", game.moves},
                       {"branches", game.branches}});
}

Json problem_json(const ImportProblem& problem) {
  return Json::object({{"game", problem.game},
                       {"line", problem.line},
                       {"move", Json::text_or_null(problem.move)},
                       {"cause", problem.cause}});
}

Exit import_games(const Arguments& arguments, Console& console) {
  if (!arguments.has("--output")) {
    throw usage_error("'import' needs a file for the match", "Name one with -o FILE.");
  }
  Import request{.name = arguments.text("RECORD"), .encoding = arguments.text("--encoding")};
  if (const auto game = arguments.number("--game", 1)) {
    request.game = static_cast<std::size_t>(*game);
  }
  const std::filesystem::path file = output_from(arguments, request.name);
  if (std::error_code missing; std::filesystem::is_regular_file(request.name, missing) &&
                               looks_like_database(request.name)) {
    throw Error(ErrorKind::bad_input, "this is a database, not a PGN file or an SGF file",
                {.where = request.name});
  }
  const std::string bytes = read_bytes(request.name);
  const GameHost host = host_from(arguments, console);
  const auto rules =
      load_game(arguments.text("--rules", game_of_record(bytes, request.name).string()), host);

  Match match = Match::create(file, arguments.has("--force"), host);
  request.watch = {
      [&](const Moment& reached) { console.progress("imported up to " + match.name(reached)); },
      console.stop_request()};
  const ImportReport report = import_record(match, bytes, rules, request);
  for (const std::string& warning : report.warnings) {
    console.complain(warning);
  }
  for (const ImportProblem& problem : report.problems) {
    console.complain(describe(problem, request.name));
  }
  print_imported(report, file, console);
  console.document({{"file", file.string()},
                    {"games", Json::array(report.games, game_json)},
                    {"problems", Json::array(report.problems, problem_json)},
                    {"warnings", Json::array(report.warnings)},
                    {"stopped", report.stopped}});
  if (report.stopped) {
    return Exit::stopped;
  }
  return report.problems.empty() ? Exit::done : Exit::no;
}

}  // namespace

Command import_command() {
  return {.name = "import",
          .summary = "read the games of a PGN or SGF file into a new match file",
          .forms = {"RECORD -o FILE [--game N]"},
          .details =
              "Each game becomes a root (the first is main) and each variation a branch. Tags,\n"
              "comments, glyphs and marks become notes. A bad game of PGN is named with its line\n"
              "and move; the others are still read, and the exit status is 1. Broken SGF is named\n"
              "with its line, and nothing is written.",
          .operands = {{"RECORD"}},
          .flags = {output_flag("FILE", "the new match file"),
                    force_flag,
                    {"--game", "N", "only this game of the record, counting from 1"},
                    {"--encoding", "NAME", "of the record, such as Big5 or Windows-1251"},
                    {"--rules", "GAME", "the rules to play them by (default: chess or go)"}},
          .runs_cards = true,
          .examples = {"study.pgn -o study.db", "tournament.pgn --game 3 -o third.db",
                       "lesson.sgf -o lesson.db"},
          .perform = import_games};
}

}  // namespace elsewhen::cli
