#include <fmt/core.h>

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/situation.h"
#include "display/wording.h"
#include "flags/lineup_flags.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

Outcome play_from(const Outlook& outlook, const Moment& from,
                  const std::vector<std::string>& notations, const std::string& branch) {
  try {
    return outlook.match().play(from, notations, {outlook.viewer(), branch});
  } catch (const Error& error) {
    // A refusal may name the moment, by its true tick.
    if (!outlook.viewer() || error.kind() != ErrorKind::illegal_move ||
        error.where().find('@') == std::string::npos) {
      throw;
    }
    throw error.at(outlook.stamp(from).name);
  }
}

Exit make_moves(const Arguments& arguments, const Outlook& outlook, Console& console) {
  Match& match = outlook.match();
  const Moment from = players_moment_from(arguments, outlook);
  const std::vector<std::string> notations = arguments.all("MOVE");
  const Outcome outcome = play_from(outlook, from, notations, arguments.text("--name"));

  print_departure(console, outlook, from, outcome);
  const std::string played =
      notations.size() == 1 ? notations.front() : count_of(notations.size(), "move");
  if (outcome.held) {
    console.print(Line(fmt::format("Sealed {} at ", notations.back()))
                      .append(moment_line(outlook, outcome.end))
                      .add(". It is held until the earlier seats have chosen."));
  } else if (outcome.followed) {
    console.print(Line("Followed the branch ")
                      .add(match.history().branch(outcome.end.branch).label.name, styles::name)
                      .add(fmt::format(", which has played {} already, to ",
                                       notations.size() == 1 ? played : "these moves"))
                      .append(moment_line(outlook, outcome.end))
                      .add("."));
  } else {
    if (!outcome.forked && outcome.end.branch != from.branch) {
      console.print(Line("Followed the branch ")
                        .add(match.history().branch(outcome.end.branch).label.name, styles::name)
                        .add(" to its tip."));
    }
    console.print(Line(fmt::format("Played {} to ", played))
                      .append(moment_line(outlook, outcome.end))
                      .add("."));
  }
  const Situation next = situation_at(outlook, outcome.end);
  print_situation(console, next, look_at(match, outcome.end));
  if (!outcome.followed) {
    add_to_library_if_over(arguments, match, arguments.text("FILE"), outcome.end.branch, console);
  }
  console.document(course_fields(outlook, outcome) + Json::Fields{{"held", outcome.held}} +
                   situation_fields(next));
  return Exit::done;
}

Exit play(const Arguments& arguments, Console& console) {
  return with_outlook(arguments, console, Access::write, [&](const Outlook& outlook) {
    return make_moves(arguments, outlook, console);
  });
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
                    {"--as", "PLAYER", "move for this player alone, and tell them no secret"},
                    name_flag,
                    library_flag},
          .runs_cards = true,
          .examples = {"match.db e4 e5 Nf3", "match.db c5 --at main@1 --name sicilian",
                       "match.db --at main@2 -- Nf3 -- Nxe5"},
          .perform = play};
}

}  // namespace elsewhen::cli
