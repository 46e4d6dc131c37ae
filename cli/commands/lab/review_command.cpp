#include <cmath>

#include <fmt/core.h>

#include "elsewhen/parse_number.h"
#include "elsewhen/reviewer.h"

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/match_flags.h"
#include "review_output.h"

namespace elsewhen::cli {
namespace {

double seconds_from(const std::string& text) {
  constexpr double most = 86'400;
  const double seconds = parse_number<double>(text).value_or(0);
  if (std::isnan(seconds) || seconds <= 0 || seconds > most) {
    throw usage_error(
        fmt::format("--time takes a number of seconds above 0 and up to {}, such as 0.5, not '{}'",
                    most, text));
  }
  return seconds;
}

std::optional<Effort> effort_from(const Arguments& arguments) {
  constexpr std::int64_t most_iterations = 1'000'000'000;
  Effort effort{.iterations = arguments.number("--iterations", 1, most_iterations)};
  if (arguments.has("--time")) {
    effort.seconds = seconds_from(arguments.text("--time"));
  }
  return effort.iterations || effort.seconds ? std::optional(effort) : std::nullopt;
}

Exit review_file(const Arguments& arguments, Console& console) {
  ReviewPlan plan{.effort = effort_from(arguments)};
  plan.seating.threads = threads_from(arguments);
  if (!arguments.has("--as")) {
    plan.seating.warn = [&console](std::string_view line) { console.complain(line); };
  }
  plan.seating.host = {.budgets = host_from(arguments, console).budgets,
                       .should_stop = console.stop_request()};
  return with_outlook(arguments, console, Access::write, [&](const Outlook& outlook) {
    plan.up_to = after_set_up(outlook.match(), players_moment_from(arguments, outlook));
    const ReviewTally tally = review(outlook.match(), plan, [&console](const ReviewTally& now) {
      console.progress(
          fmt::format("reviewing move {} of {}", now.reviewed + 1, now.reviewed + now.left));
    });
    print_review(console, outlook, plan.up_to);
    if (tally.rough > 0) {
      console.tell(
          fmt::format("The search was too short for {} to find any but the worst mistakes. Give it "
                      "more --time.",
                      count_of(tally.rough, "move")));
    }
    if (tally.left > 0) {
      console.tell(fmt::format("Stopped with {} to go. The same command goes on from there.",
                               count_of(tally.left, "move")));
    }
    if (console.wants_json()) {
      console.document(review_fields(outlook, plan.up_to) +
                       Json::Fields{{"reviewed", tally.reviewed},
                                    {"rough", tally.rough},
                                    {"stopped", tally.left > 0}});
    }
    return tally.left > 0 ? Exit::stopped : Exit::done;
  });
}

}  // namespace

Command review_command() {
  return {
      .name = "review",
      .summary = "find each player's winning chances and mistakes",
      .forms = {"FILE [--at MOMENT] [--iterations N] [--time SECONDS] [--as PLAYER]"},
      .details =
          "Searches the position after every move up to MOMENT, as each player could see it. A\n"
          "move that loses 10, 20 or 30 points of winning chance is an inaccuracy, a mistake or\n"
          "a blunder, and gets a branch with the better line. A draw counts as half.\n"
          "All is kept in the file as it is found, for the IDE and the SQL views 'chances' and\n"
          "'reviews'. A move that has a review keeps it, unless you ask for another effort.",
      .operands = {{"FILE"}},
      .flags = {at_flag,
                {"--iterations", "N", "search each position that many times"},
                {"--time", "SECONDS", "search each position for that long"},
                {"--threads", "N", "think on that many threads (default: one a core)"},
                {"--as", "PLAYER", "print only this player's own chances and moves"}},
      .runs_cards = true,
      .examples = {"match.db", "match.db --at what-if --iterations 20000", "cards.db --as red"},
      .perform = review_file};
}

}  // namespace elsewhen::cli
