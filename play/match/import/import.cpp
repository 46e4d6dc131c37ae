#include "elsewhen/import.h"

#include <utility>

#include <fmt/core.h>

#include "elsewhen/bundle.h"
#include "elsewhen/sgf.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"

#include "formats/pgn_hooks.h"
#include "formats/sgf_hooks.h"
#include "import_pgn.h"
#include "import_sgf.h"

namespace elsewhen {
namespace {

/// All in which the formats differ here.
struct RecordFormat {
  std::string_view name;     ///< As `game.format` takes it.
  std::string_view title;    ///< As messages have it.
  std::string_view example;  ///< The bundled game that plays it.
  std::string_view how_a_game_looks;
  bool (*is_known_to)(const Rulebook& rules);
  std::size_t (*import_games)(Importing& importing, std::string_view bytes);
};

constexpr RecordFormat pgn_records{
    .name = pgn_format,
    .title = "PGN",
    .example = "chess",
    .how_a_game_looks = "A PGN file has tags such as [Event \"…\"], or moves such as 1. e4.",
    .is_known_to = has_pgn_format,
    .import_games = import_pgn};

constexpr RecordFormat sgf_records{
    .name = sgf_format,
    .title = "SGF",
    .example = "go",
    .how_a_game_looks = "A game of SGF starts with (; and a property such as SZ[19].",
    .is_known_to = has_sgf_format,
    .import_games = import_sgf};

const RecordFormat& format_of(std::string_view bytes, std::string_view name) {
  return folded(name).ends_with(".sgf") || looks_like_sgf(bytes) ? sgf_records : pgn_records;
}

/// The error for an import that has nothing to show, after `count` games were looked at.
Error nothing_imported(const Import& request, std::size_t count, const ImportReport& report,
                       const RecordFormat& format) {
  if (count == 0) {
    return {ErrorKind::bad_input,
            "it holds no games",
            {request.name, std::string(format.how_a_game_looks)}};
  }
  if (report.problems.empty()) {
    return {ErrorKind::bad_request,
            fmt::format("there is no game {}", request.game.value_or(0)),
            {request.name,
             count == 1 ? "It holds only game 1." : fmt::format("Its games are 1 to {}.", count)}};
  }
  const ImportProblem& first = report.problems.front();
  const bool has_others = report.problems.back().game != first.game;
  return {ErrorKind::bad_input,
          fmt::format("game {}: {}", first.game, first.cause),
          {fmt::format("{}:{}", request.name, first.line),
           has_others ? "None of the other games can be set up either." : ""}};
}

}  // namespace

std::string describe(const ImportProblem& problem, std::string_view record_name) {
  return fmt::format("{}:{}: game {}{}: {}", record_name, problem.line, problem.game,
                     problem.move.empty() ? "" : ", move " + problem.move, problem.cause);
}

std::filesystem::path game_of_record(std::string_view bytes, std::string_view name) {
  return bundle_folder() / "examples" / format_of(bytes, name).example;
}

ImportReport import_record(Match& match, std::string_view bytes,
                           const std::shared_ptr<const Rulebook>& game, const Import& request) {
  require_text(bytes, request.name);
  const RecordFormat& format = format_of(bytes, request.name);
  if (!format.is_known_to(*game)) {
    throw Error(
        ErrorKind::bad_request, fmt::format("the game cannot read {}", format.title),
        {.advice = fmt::format("It would have to declare game.format(\"{}\", …).", format.name)});
  }
  Importing importing(match, game, request);
  const std::size_t count = format.import_games(importing, bytes);
  ImportReport& report = importing.report();
  if (!report.games.empty()) {
    match.commit();
  } else if (!report.stopped) {
    throw nothing_imported(request, count, report, format);
  }
  return std::move(report);
}

}  // namespace elsewhen
