#include <fmt/core.h>

#include "elsewhen/recover.h"

#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

void print_recovery(const Recovery& report, const Match& match, Console& console) {
  std::int64_t rebuilt_turns = 0;
  bool has_cut = false;
  for (const RecoveredBranch& branch : report.branches) {
    rebuilt_turns += branch.rebuilt_turns;
    has_cut = has_cut || !branch.flaw.empty();
  }
  if (rebuilt_turns > 0) {
    console.print(fmt::format("Made the records of {} again.", count_of(rebuilt_turns, "turn")));
  }
  const std::vector<std::string> losses = losses_in(report, match);
  for (const std::string& loss : losses) {
    console.print(loss);
  }
  if (losses.empty()) {
    console.print("Nothing was left out.");
  } else if (has_cut && !report.rebuilds) {
    console.print("--rebuild may save more.");
  }
}

Json recovered_json(const RecoveredBranch& branch, const Match& match) {
  return Json::object({{"branch", branch.name},
                       {"end", branch.end ? moment_json(match, *branch.end) : Json()},
                       {"last_known_turn", branch.last_known_turn.number},
                       {"rebuilt_turns", branch.rebuilt_turns},
                       {"flaw", Json::text_or_null(branch.flaw)}});
}

Exit recover_file(const Arguments& arguments, Console& console) {
  if (!arguments.has("--output")) {
    throw usage_error("'recover' needs a file for what it saves", "Name one with -o NEW.");
  }
  const std::filesystem::path file = output_from(arguments, arguments.text("FILE"));
  const GameHost host = host_from(arguments, console);
  Recover request{.rebuild = arguments.has("--rebuild")};
  for (const std::string& game : arguments.all("--rules")) {
    request.rules.push_back(load_game(game, host)->source());
  }
  const Salvage salvage(arguments.text("FILE"));

  Match match = Match::create(file, arguments.has("--force"), host);
  request.watch = {
      [&](const Moment& reached) { console.progress("recovering " + match.name(reached)); },
      console.stop_request()};
  const Recovery report = recover(salvage, match, request);
  if (report.stopped) {
    console.print("Stopped, with nothing written.");
    console.document({{"stopped", true}});
    return Exit::stopped;
  }
  console.print(fmt::format(
      "Saved {}, {} and {} in {}.", count_of(match.history().branches().size(), "branch"),
      count_of(report.moves, "move"), count_of(report.notes, "note"), file.string()));
  print_recovery(report, match, console);
  const auto json_of = [&](const RecoveredBranch& branch) { return recovered_json(branch, match); };
  console.document({{"file", file.string()},
                    {"branches", Json::array(report.branches, json_of)},
                    {"nameless_branches", report.nameless_branches},
                    {"moves", report.moves},
                    {"notes", report.notes},
                    {"lost_notes", report.lost_notes},
                    {"has_gaps", report.has_gaps},
                    {"stopped", false}});
  return Exit::done;
}

}  // namespace

Command recover_command() {
  return {.name = "recover",
          .summary = "copy what is sound in a damaged file into a new one",
          .forms = {"FILE -o NEW [--rebuild] [--rules GAME]"},
          .details =
              "Copies every branch up to its last move that is whole and plays again to the same\n"
              "records, and says what it left out. FILE may be truncated, damaged or edited, and\n"
              "stays as it is.",
          .operands = {{"FILE"}},
          .flags = {output_flag("NEW", "the new match file"),
                    force_flag,
                    {"--rebuild", "", "make altered records again from their moves, and go on"},
                    {.name = "--rules",
                     .value = "GAME",
                     .help = "the game as it was, if the stored rules are damaged",
                     .repeats = true}},
          .runs_cards = true,
          .examples = {"broken.db -o saved.db", "broken.db -o saved.db --rebuild"},
          .perform = recover_file};
}

}  // namespace elsewhen::cli
