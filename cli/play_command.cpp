#include <fmt/core.h>

#include "flags.h"
#include "shapes.h"
#include "wording.h"

namespace elsewhen::cli {
namespace {

Exit play(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::write);
  const Moment from = moment_from(arguments, match);
  const std::vector<std::string> notations = arguments.all("MOVE");
  const Outcome outcome =
      match.play(from, notations, {player_from(arguments, match, from), arguments.text("--name")});

  print_departure(console, match, from, outcome);
  const std::string played =
      notations.size() == 1 ? notations.front() : count_of(notations.size(), "move");
  if (outcome.followed) {
    console.print(Line("Followed the branch ")
                      .add(match.history().branch(outcome.end.branch).label.name, styles::name)
                      .add(fmt::format(", which has played {} already, to ",
                                       notations.size() == 1 ? played : "these moves"))
                      .append(moment_line(match, outcome.end))
                      .add("."));
  } else {
    if (!outcome.forked && outcome.end.branch != from.branch) {
      console.print(Line("Followed the branch ")
                        .add(match.history().branch(outcome.end.branch).label.name, styles::name)
                        .add(" to its tip."));
    }
    console.print(Line(fmt::format("Played {} to ", played))
                      .append(moment_line(match, outcome.end))
                      .add("."));
  }
  print_status(console, match.world_at(outcome.end));
  console.document(outcome_fields(match, outcome));
  return Exit::done;
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "make moves, by their notation",
          .forms = {"FILE MOVE... [--at MOMENT] [--as PLAYER] [--name BRANCH]"},
          .details =
              "Makes all of the moves, or none. In the past it follows a branch that has made\n"
              "the same moves, and forks where none has.\n"
              "For moves that start with a dash, put the options first, then --, then the moves.",
          .operands = {{"FILE"}, {"MOVE", Operand::Count::one_or_more}},
          .flags = {at_flag,
                    {"--as", "PLAYER", "refuse any move that is not this player's"},
                    name_flag},
          .runs_cards = true,
          .examples = {"match.db e4 e5 Nf3", "match.db c5 --at main@1 --name sicilian",
                       "match.db --at main@2 -- Nf3 -- Nxe5"},
          .perform = play};
}

}  // namespace elsewhen::cli
