#include "elsewhen/perft.h"

#include "commands/commands.h"
#include "flags/game_flags.h"

namespace elsewhen::cli {
namespace {

Exit count_sequences(const Arguments& arguments, Console& console) {
  const std::int64_t depth = arguments.number("DEPTH", 0).value_or(0);
  const Settings settings = settings_from(arguments);
  const auto game = load_game(arguments.text("GAME"), host_from(arguments, console));
  const std::optional<std::uint64_t> count =
      perft(*game, depth, settings, [&console, stop = console.stop_request()] {
        console.keep_waiting("counting");
        return stop();
      });
  if (count) {
    console.print(std::to_string(*count));
  } else {
    console.tell("Stopped before the count was complete.");
  }
  console.document({{"depth", depth}, {"count", Json::or_null(count)}, {"stopped", !count}});
  return count ? Exit::done : Exit::stopped;
}

}  // namespace

Command perft_command() {
  return {.name = "perft",
          .summary = "count the sequences of legal moves of a given length",
          .forms = {"GAME DEPTH [--set KEY=VALUE]..."},
          .details = "Prints one number, to compare with another program's. It writes no file.",
          .operands = {{"GAME"}, {"DEPTH"}},
          .flags = {set_flag},
          .runs_cards = true,
          .examples = {"tic-tac-toe 5",
                       "chess 3 --set draws=false --set 'fen=4k3/8/8/8/8/8/8/4K2R w K - 0 1'"},
          .perform = count_sequences};
}

}  // namespace elsewhen::cli
