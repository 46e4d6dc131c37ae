#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"

#include "flags.h"
#include "shapes.h"
#include "wording.h"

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

Exit diff(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::read);
  const Moment left = match.find(arguments.text("first MOMENT"));
  const Moment right = match.find(arguments.text("second MOMENT"));
  const World before = match.world_at(left);
  const std::vector<Difference> found = differences(before, match.world_at(right));
  const std::optional<Moment> shared = common_past(match.history(), left, right);

  Line summary = moment_line(match, left).add(" and ").append(moment_line(match, right));
  summary.add(found.empty() ? " have the same stats."
                            : fmt::format(" differ in {}.", count_of(found.size(), "stat")));
  if (shared && shared->time() < std::min(left.time(), right.time())) {
    summary.add(" They part at ").append(moment_line(match, *shared)).add(".");
  }
  console.print(summary);
  if (!found.empty()) {
    console.print();
    print_differences(console, found, moment_line(match, left), moment_line(match, right));
  }
  console.document({{"left", moment_json(match, left)},
                    {"right", moment_json(match, right)},
                    {"shared", shared ? moment_json(match, *shared) : Json()},
                    {"differences", Json::array(found, difference_json)}});
  return Exit::done;
}

}  // namespace

Command diff_command() {
  return {
      .name = "diff",
      .summary = "list the stats that differ between two moments",
      .forms = {"FILE MOMENT MOMENT"},
      .details =
          "The moments may lie on any two branches. It exits with 0 whether they differ or not.",
      .operands = {{"FILE"}, {"first MOMENT"}, {"second MOMENT"}},
      .examples = {"match.db main main-2", "match.db main@11 main@12"},
      .perform = diff};
}

}  // namespace elsewhen::cli
