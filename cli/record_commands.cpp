#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/export.h"
#include "elsewhen/extract.h"
#include "elsewhen/import.h"
#include "elsewhen/text_file.h"

#include "flags.h"
#include "output_file.h"
#include "shapes.h"
#include "wording.h"

/// `import` and `export`.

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

constexpr std::string_view match_format = "match";

void export_match(const Arguments& arguments, const Match& match,
                  const std::filesystem::path& file) {
  std::vector<Moment> lines;
  for (const std::string& at : arguments.all("--at")) {
    lines.push_back(match.find(at));
  }
  if (lines.empty()) {
    lines = lines_to_export(match.history());
  }
  extract(match.history(), lines, *create_match_file(file, arguments.has("--force")));
}

/// Throws an Error that lists the formats, unless the one asked for is among them.
void require_format(const Arguments& arguments, Match& match, const std::optional<Moment>& at) {
  const std::string format = arguments.text("--format");
  if (format == "html" || format == "json" || format == "graphml" || format == "dot") {
    return;  // These need no rules, so they work even where those cannot be loaded.
  }
  const auto rules = match.rules_at(at.value_or(match.history().branches().at(0).tip_moment()));
  std::vector<std::string> known = export_formats(*rules);
  if (std::ranges::count(known, format) > 0) {
    return;
  }
  known.emplace_back(match_format);
  throw usage_error(
      format.empty() ? "'export' needs a --format"
                     : fmt::format("there is no format '{}' for {}", format, rules->source().name),
      fmt::format("There are {}.", listing(known)));
}

std::string exported_text(const Arguments& arguments, const Outlook& outlook) {
  Match& match = outlook.match();
  if (arguments.all("--at").size() > 1) {
    throw usage_error("--at can be given only once, except with --format match");
  }
  if (outlook.viewer()) {
    return export_view(outlook, arguments.text("--format"), moment_from(arguments, outlook));
  }
  const std::optional<Moment> at =
      arguments.has("--at") ? std::optional(moment_from(arguments, match)) : std::nullopt;
  require_format(arguments, match, at);
  return export_text(match, arguments.text("--format"), at);
}

Exit write_out(const Arguments& arguments, const Outlook& outlook, Console& console) {
  const std::string format = arguments.text("--format");
  if (format == match_format) {
    arguments.refuse({"--as"}, "to a match file, which holds everything");
  }
  if (!arguments.has("--output")) {
    arguments.refuse({"--force"}, "without -o");
    if (format == match_format) {
      throw usage_error("--format match writes a match file", "Name one with -o OUT.");
    }
    const std::string text = exported_text(arguments, outlook);
    if (console.wants_json()) {
      console.document({{"format", format}, {"file", {}}, {"text", text}});
    } else {
      console.write(text);
    }
    return Exit::done;
  }

  const std::filesystem::path file = output_from(arguments, arguments.text("FILE"));
  if (format == match_format) {
    export_match(arguments, outlook.match(), file);
  } else {
    write_file(file, exported_text(arguments, outlook));
  }
  console.print(fmt::format("Wrote {}.", file.string()));
  console.document({{"format", format}, {"file", file.string()}, {"text", {}}});
  return Exit::done;
}

Exit export_games(const Arguments& arguments, Console& console) {
  return with_outlook(arguments, console, Access::read, [&](const Outlook& outlook) {
    return write_out(arguments, outlook, console);
  });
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
          .flags = {{"--output", "FILE", "the new match file", false, "-o"},
                    force_flag,
                    {"--game", "N", "only this game of the record, counting from 1"},
                    {"--encoding", "NAME", "of the record, such as Big5 or Windows-1251"},
                    {"--rules", "GAME", "the rules to play them by (default: chess or go)"}},
          .runs_cards = true,
          .examples = {"study.pgn -o study.db", "tournament.pgn --game 3 -o third.db",
                       "lesson.sgf -o lesson.db"},
          .perform = import_games};
}

Command export_command() {
  return {
      .name = "export",
      .summary =
          "write a match as a web page, text, a record, a graph, JSON or a smaller match file",
      .forms = {"FILE --format FORMAT [--at MOMENT] [--as VIEWER] [-o OUT]"},
      .details =
          "Writes every branch that is not hidden, or with --at only the line that leads to\n"
          "that moment. The format match makes a new match file, and takes --at repeatedly.\n"
          "The format text is one line as a playthrough, which `elsewhen test` can replay.\n"
          "The formats graphml and dot hold the board at one moment. The format html is a\n"
          "replay on one page, for people who have installed nothing.",
      .operands = {{"FILE"}},
      .flags = {{"--format", "FORMAT",
                 "html, text, json, graphml, dot, match, or the game's own: pgn, fen, sgf"},
                {"--at", "MOMENT", "BRANCH, BRANCH@TURN or BRANCH@TURN.TICK", true},
                {"--as", "VIEWER",
                 "as this viewer saw it; only for html, json, text, graphml and dot"},
                {"--output", "OUT", "write to this file instead of standard output", false, "-o"},
                force_flag},
      .runs_cards = true,
      .examples = {"match.db --format html -o match.html", "study.db --format pgn -o study.pgn",
                   "study.db --format fen --at main@20",
                   "study.db --format match --at main --at main-3 -o two.db"},
      .perform = export_games};
}

}  // namespace elsewhen::cli
