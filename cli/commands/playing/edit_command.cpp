#include <fmt/core.h>

#include "elsewhen/stat_text.h"
#include "elsewhen/stats.h"
#include "elsewhen/workbench.h"

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

Outcome send_on_journey(Match& match, const Moment& at, const std::vector<Assignment>& parts,
                        const std::string& branch) {
  const Assignment& first = parts.at(0);
  if (parts.size() > 1 || first.key != keys::location || !first.value.is(ValueType::entity)) {
    throw usage_error("--travel takes just one THING.location=PLACE");
  }
  return schedule_journey(match, at, first.entity, first.value.as_entity(), branch);
}

Exit edit(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::write);
  const Moment at = moment_from(arguments, match);
  const std::vector<Assignment> parts =
      edit_from_text(match.world_at(after_set_up(match, at)), arguments.all("ENTITY.KEY=VALUE"));
  const std::string branch = arguments.text("--name");
  const Outcome outcome = arguments.has("--travel") ? send_on_journey(match, at, parts, branch)
                                                    : match.edit(at, parts, branch);

  const TurnRecord record = match.history().turn(outcome.end.branch, outcome.end.turn);
  std::vector<Row> rows;
  std::vector<Json> edits;
  for (Tick tick = outcome.start.tick.next(); tick <= outcome.end.tick; tick = tick.next()) {
    if (const Change& change = record.change_at(tick); change.key != keys::idle) {
      rows.push_back(
          {stat_name(change.entity, change.key), transition(change.old_value, change.new_value)});
      edits.push_back(change_json(change, tick));
    }
  }
  print_departure(console, Outlook(match), at, outcome);
  console.print(Line("Edited ")
                    .append(moment_line(match, outcome.end))
                    .add(rows.empty() ? ", which changed nothing." : ":"));
  if (arguments.has("--travel")) {
    const Look look = look_at(match, outcome.end);
    console.print("  " + look.sentence(match.world_at(outcome.end), record, record.effects.size()));
  } else {
    console.print_table(rows, 2);
  }
  console.document(outcome_fields(match, outcome) + Json::Fields{{"edited", Json::array(edits)}});
  return Exit::done;
}

}  // namespace

Command edit_command() {
  return {
      .name = "edit",
      .summary = "change stats by hand, as a designer",
      .forms = {"FILE ENTITY.KEY=VALUE... [--at MOMENT] [--name BRANCH]",
                "FILE THING.location=PLACE --travel [--at MOMENT] [--name BRANCH]"},
      .details =
          "Records one edit in the turn of that moment. In the past it forks.\n"
          "A VALUE is nil, true, false, a number, @NAME for an entity, JSON, or else text.\n"
          "A bare name is an entity where the stat holds one, as location does.\n"
          "NAME.kind=thing makes an entity, and NAME.kind=nil destroys it.",
      .operands = {{"FILE"}, {"ENTITY.KEY=VALUE", Operand::Count::one_or_more}},
      .flags = {at_flag,
                name_flag,
                {"--travel", "", "schedule the journey there, along the shortest path"}},
      .runs_cards = true,
      .examples = {"walk.db w7.energy=0 w7.location=1,1 --at main@5 --name tired",
                   "walk.db w7.location=9,9 --travel", "walk.db rock.kind=thing rock.location=2,2",
                   R"(walk.db 'rule:wander.actions=["wander","wander"]')"},
      .perform = edit};
}

}  // namespace elsewhen::cli
