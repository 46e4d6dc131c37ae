#include <fmt/core.h>

#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

Exit fork(const Arguments& arguments, Console& console) {
  const std::optional<std::int64_t> seed = arguments.number("--reseed");
  Match match = open_match(arguments, console, Access::write);
  const Moment at = moment_from(arguments, match);
  const Outcome outcome = match.fork(at, arguments.text("--name"), seed);
  print_departure(console, Outlook(match), at, outcome);
  if (seed) {
    console.print(fmt::format("Its dice follow the seed {}.", *seed));
  }
  console.document(outcome_fields(match, outcome));
  return Exit::done;
}

}  // namespace

Command fork_command() {
  return {.name = "fork",
          .summary = "make a new branch at a moment",
          .forms = {"FILE --at MOMENT --name BRANCH [--reseed S]"},
          .details =
              "The branch copies nothing, and rolls the same dice as its parent unless reseeded.",
          .operands = {{"FILE"}},
          .flags = {at_flag,
                    {"--name", "BRANCH", "the new branch's name (default: the parent's, numbered)"},
                    {"--reseed", "S", "roll other dice from here on"}},
          .runs_cards = true,
          .examples = {"match.db --at main@12 --name luckier --reseed 7"},
          .perform = fork};
}

}  // namespace elsewhen::cli
