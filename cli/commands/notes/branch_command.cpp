#include <fmt/core.h>

#include "elsewhen/result_name.h"

#include "commands/commands.h"
#include "display/branch_colour.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

BranchLabel label_from(const Arguments& arguments, BranchLabel label) {
  label.name = arguments.text("--rename", label.name);
  if (const std::string colour = arguments.text("--colour"); colour == "none") {
    label.colour.clear();
  } else if (is_colour(colour)) {
    label.colour = colour;
  } else if (!colour.empty()) {
    throw usage_error(fmt::format("'{}' is not a colour", colour),
                      "Give a name such as red, or #rrggbb, or none.");
  }
  label.hidden = arguments.has("--hide") || (label.hidden && !arguments.has("--show"));
  return label;
}

void describe(const Match& match, const BranchSummary& summary, Console& console) {
  const Branch& branch = summary.branch;
  std::vector<Row> rows;
  const auto add = [&rows](const char* what, const Line& value) {
    rows.push_back({Line(what, styles::faint), value});
  };
  add("branch", branch_line(branch.label));
  if (const std::optional<ForkPoint>& fork = branch.fork) {
    add("forks at", moment_line(match, {fork->parent, fork->turn, fork->tick}));
  }
  add("tip", moment_line(match, branch.tip_moment()));
  add("made by", made_by_name(branch.made_by));
  if (summary.first_move) {
    add("first move", move_line(*summary.first_move));
  }
  if (summary.finished) {
    add("result", say_result(summary.result));
  }
  add("colour", branch.label.colour.empty() ? "none" : branch.label.colour);
  add("hidden", branch.label.hidden ? "yes" : "no");
  for (const Note& note : summary.bookmarks) {
    add("bookmark", moment_line(match, note.moment).add(" ").add(note.text));
  }
  console.print_table(rows);
}

Exit branch(const Arguments& arguments, Console& console) {
  if (arguments.has("--hide")) {
    arguments.refuse({"--show"}, "with --hide");
  }
  const bool changes = arguments.has("--rename") || arguments.has("--colour") ||
                       arguments.has("--hide") || arguments.has("--show");
  Match match = open_match(arguments, console, changes ? Access::write : Access::read);
  const BranchId id = match.find_branch(arguments.text("BRANCH"));
  if (changes) {
    match.relabel(id, label_from(arguments, match.history().branch(id).label));
  }
  const BranchSummary summary = summarise(match.history(), match.history().branch(id));
  describe(match, summary, console);
  console.document({{"branch", branch_json(match, summary)}});
  return Exit::done;
}

}  // namespace

Command branch_command() {
  return {.name = "branch",
          .summary = "describe, rename, colour or hide a branch",
          .forms = {"FILE BRANCH [--rename NEW] [--colour COLOUR] [--hide | --show]"},
          .details = "Only the label changes: the branch's records and hashes stay as they are.",
          .operands = {{"FILE"}, {"BRANCH"}},
          .flags = {{"--rename", "NEW", "give it another name"},
                    {.name = "--colour",
                     .value = "COLOUR",
                     .help = "a name such as red, or #rrggbb, or none",
                     .alias = "--color"},
                    {"--hide", "", "leave it out of 'tree' and 'export'"},
                    {"--show", "", "undo --hide"}},
          .examples = {"match.db main-2", "match.db main-2 --rename gambit --colour red"},
          .perform = branch};
}

}  // namespace elsewhen::cli
