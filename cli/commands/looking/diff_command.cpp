#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"

#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

/// The last moment that leads to both. None if they have different roots.
std::optional<Moment> common_past(const History& history, const Moment& left, const Moment& right) {
  const std::optional<Time> shared = last_shared_time(history, left.branch, right.branch);
  if (!shared) {
    return std::nullopt;
  }
  const Time time = std::min({*shared, left.time(), right.time()});
  return as_recorded(history, {left.branch, time.turn, time.tick});
}

Exit compare(const Arguments& arguments, const Outlook& outlook, Console& console) {
  const Moment left = outlook.find(arguments.text("first MOMENT"));
  const Moment right = outlook.find(arguments.text("second MOMENT"));
  const std::vector<Difference> found = differences(outlook.world(left), outlook.world(right));
  const std::optional<Moment> shared = common_past(outlook.match().history(), left, right);

  Line summary = moment_line(outlook, left).add(" and ").append(moment_line(outlook, right));
  summary.add(found.empty() ? " have the same stats."
                            : fmt::format(" differ in {}.", count_of(found.size(), "stat")));
  if (shared && shared->time() < std::min(left.time(), right.time())) {
    summary.add(" They part at ").append(moment_line(outlook, *shared)).add(".");
  }
  console.print(summary);
  if (!found.empty()) {
    console.print();
    print_differences(console, found, moment_line(outlook, left), moment_line(outlook, right));
  }
  console.document({{"left", moment_json(outlook, left)},
                    {"right", moment_json(outlook, right)},
                    {"shared", shared ? moment_json(outlook, *shared) : Json()},
                    {"differences", Json::array(found, difference_json)}});
  return Exit::done;
}

Exit diff(const Arguments& arguments, Console& console) {
  return with_outlook(arguments, console, Access::read,
                      [&](const Outlook& outlook) { return compare(arguments, outlook, console); });
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .summary = "list the stats that differ between two moments",
      .forms = {"FILE MOMENT MOMENT [--as VIEWER]"},
      .details =
          "The moments may lie on any two branches. It exits with 0 whether they differ or not.",
      .operands = {{"FILE"}, {"first MOMENT"}, {"second MOMENT"}},
      .flags = {viewer_flag},
      .runs_cards = true,
      .examples = {"match.db main main-2", "match.db main@11 main@12"},
      .perform = diff};
}

}  // namespace elsewhen::cli
