#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/explain.h"
#include "elsewhen/modified.h"
#include "elsewhen/stat_text.h"

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

/// What the card of each effect says that it does. Empty for the engine's own effects, and for all
/// if this program cannot load the rules.
std::vector<std::string> descriptions(const Outlook& outlook, const Provenance& provenance) {
  Match& match = outlook.match();
  const Moment& moment = provenance.moment;
  const Moment at = outlook.viewer() ? end_of_turn(match.history(), moment.branch, moment.turn)
                                     : after_set_up(match, moment);
  const std::string version = rules_version(match.world_at(at));
  const auto rules = match.shelf().can_play(version) ? match.shelf().get(version) : nullptr;
  std::vector<std::string> texts;
  for (const Effect& effect : provenance.effects) {
    const Card* card =
        rules && !effect.rule.empty() ? rules->find_card(CardKind::action, effect.card) : nullptr;
    texts.push_back(card != nullptr
                        ? fill_in(card->description, read_card_use(effect.card.view()).arguments)
                        : "");
  }
  return texts;
}

void print_provenance(const Outlook& outlook, const Provenance& provenance, Console& console) {
  const Change& change = provenance.change;
  const std::vector<std::string> described = descriptions(outlook, provenance);
  std::vector<Row> rows{
      {Line("changed", styles::faint), transition(change.old_value, change.new_value)
                                           .add(" at ")
                                           .add(outlook.name_of(provenance), styles::name)}};
  for (std::size_t index = 0; index < described.size(); ++index) {
    rows.push_back({Line(index == 0 ? "by" : "set off by", styles::faint),
                    effect_line(provenance.effects[index])});
    if (!described[index].empty()) {
      rows.push_back({Line(), fmt::format("\"{}\"", described[index])});
    }
  }
  rows.push_back({Line(fmt::format("in turn {}", provenance.moment.turn.number), styles::faint),
                  move_line(provenance.move)});
  console.print_table(rows, 2);
}

Json cause_json(const Outlook& outlook, const Provenance& provenance) {
  const std::vector<std::string> described = descriptions(outlook, provenance);
  std::vector<Json> effects;
  effects.reserve(described.size());
  for (std::size_t index = 0; index < described.size(); ++index) {
    effects.push_back(
        Json::object(effect_fields(provenance.effects[index]) +
                     Json::Fields{{"description", Json::text_or_null(described[index])}}));
  }
  return Json::object(
      {{"at",
        moment_json(outlook.name_of(provenance),
                    outlook.match().history().branch(provenance.moment.branch), provenance.moment)},
       {"change", change_json(provenance.change, provenance.moment.tick)},
       {"effects", Json::array(effects)},
       {"move", Json::object(move_fields(provenance.move, provenance.move_number))}});
}

void print_modifiers(const ModifiedStat& stat, Console& console) {
  if (!stat.failure.empty()) {
    console.print(Line("Its effective value ").add("cannot be worked out", styles::bad).add(":"));
    print_indented(console, stat.failure);
  }
  if (stat.modifiers.empty()) {
    return;
  }
  console.print(Line("Its effective value is ")
                    .add(to_string(stat.effective), styles::strong)
                    .add(fmt::format(", by {}:", count_of(stat.modifiers.size(), "modifier"))));
  std::vector<Row> rows;
  for (const auto& [modification, description, code] : stat.modifiers) {
    rows.push_back(
        {transition(modification.before, modification.after),
         Line(modification.rule.view(), styles::marked)
             .add(" from ")
             .add(modification.source.view())
             .add(code.empty() ? "" : fmt::format("  ({})", code.view()), styles::faint)});
    if (!description.empty()) {
      rows.push_back({Line(), fmt::format("\"{}\"", description)});
    }
  }
  console.print_table(rows, 2);
}

Json modifier_json(const AppliedModifier& applied) {
  return Json::object({{"rule", applied.modification.rule.view()},
                       {"from", applied.modification.source.view()},
                       {"description", Json::text_or_null(applied.description)},
                       {"source", Json::text_or_null(applied.code.view())},
                       {"before", Json::value(applied.modification.before)},
                       {"after", Json::value(applied.modification.after)}});
}

/// How the sentence ends for a stat without a change.
const char* never_set(const Outlook& outlook, const ModifiedStat& modified) {
  if (outlook.viewer()) {
    return ", and has never been seen with a value.";
  }
  return modified.modifiers.empty() ? ", and has never had a value."
                                    : ", and has never been stored.";
}

Exit why_stat(const Arguments& arguments, const Outlook& outlook, Console& console) {
  Match& match = outlook.match();
  const Moment at = moment_from(arguments, outlook);
  const std::string text = arguments.text("ENTITY.KEY");
  const bool is_seen = outlook.viewer().has_value();
  const StatName asked =
      is_seen ? stat_from_text(outlook.world(at), text) : stat_from_text(match.history(), at, text);
  const auto& [entity, key] = asked;
  const std::optional<Provenance> provenance = outlook.explain(at, asked);
  const Value value = provenance ? provenance->change.new_value : nil;
  // Modifiers work on the truth, so a viewer is not told of them.
  const ModifiedStat modified =
      is_seen ? ModifiedStat{key, value, nil} : modified_stat(match, at, entity, key);

  console.print(Line(stat_name(entity, key) + " is ")
                    .add(to_string(value), styles::strong)
                    .add(" at ")
                    .append(moment_line(outlook, at))
                    .add(provenance ? "" : never_set(outlook, modified)));
  if (provenance) {
    print_provenance(outlook, *provenance, console);
  } else if (const std::vector<Stat> stats = outlook.world(at).stats(entity);
             !stats.empty() && modified.modifiers.empty()) {
    std::vector<std::string> keys(stats.size());
    std::ranges::transform(stats, keys.begin(), [](const Stat& stat) { return stat.key.str(); });
    console.print(fmt::format("The stats of {} are {}.", entity.view(), listing(keys)));
  }
  print_modifiers(modified, console);
  console.document({{"at", moment_json(outlook, at)},
                    {"entity", entity.view()},
                    {"key", key.view()},
                    {"value", Json::value(value)},
                    {"effective", Json::value(modified.effective)},
                    {"modifiers", Json::array(modified.modifiers, modifier_json)},
                    {"modifier_failure", Json::text_or_null(modified.failure)},
                    {"cause", provenance ? cause_json(outlook, *provenance) : Json()}});
  return Exit::done;
}

Json hearing_json(const Hearing& hearing) {
  constexpr auto outcomes =
      std::to_array<std::string_view>({"no_trigger", "prereq_failed", "changed_nothing", "fired"});
  return Json::object({{"event", Json::text_or_null(hearing.event.view())},
                       {"outcome", outcomes.at(static_cast<std::size_t>(hearing.outcome))},
                       {"card", Json::text_or_null(hearing.card.view())}});
}

Exit why_rule(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::read);
  const Moment at = moment_from(arguments, match);
  const std::string rule = arguments.text("--rule");
  const EntityId subject(arguments.text("--on"));
  const RuleExplanation explanation = explain_rule(match, at, rule, subject);

  const Style style = explanation.fired ? styles::good : styles::bad;
  Line verdict;
  if (explanation.is_modifier) {
    verdict.add(fmt::format("The modifier '{}' ", rule))
        .add(explanation.fired ? "applies" : "does not apply", style)
        .add(fmt::format(" to or from {} at ", subject.view()));
  } else if (explanation.is_facade) {
    verdict.add(fmt::format("The facade '{}' ", rule))
        .add(explanation.fired ? "changes" : "does not change", style)
        .add(fmt::format(" what {} sees at ", subject.view()));
  } else {
    verdict.add(fmt::format("The rule '{}' ", rule))
        .add(explanation.fired ? "fired" : "did not fire", style)
        .add(fmt::format(" on {} in the turn of ", subject.view()));
  }
  console.print(verdict.append(moment_line(match, at)).add(":"));
  for (const std::string& reason : explanation.reasons) {
    console.print("  " + reason);
  }
  console.document({{"at", moment_json(match, at)},
                    {"rule", rule},
                    {"subject", subject.view()},
                    {"fired", explanation.fired},
                    {"reasons", Json::array(explanation.reasons)},
                    {"hearings", Json::array(explanation.hearings, hearing_json)}});
  return Exit::done;
}

Exit why(const Arguments& arguments, Console& console) {
  if (arguments.has("ENTITY.KEY")) {
    arguments.refuse({"--rule", "--on"}, "with ENTITY.KEY");
    return with_outlook(arguments, console, Access::read, [&](const Outlook& outlook) {
      return why_stat(arguments, outlook, console);
    });
  }
  if (!arguments.has("--rule") || !arguments.has("--on")) {
    throw usage_error("'why' needs either ENTITY.KEY, or both --rule and --on",
                      "See 'elsewhen why --help'.");
  }
  arguments.refuse({"--as"}, "with --rule, as rules see the truth");
  return why_rule(arguments, console);
}

}  // namespace

Command why_command() {
  return {
      .name = "why",
      .summary = "trace a stat to its cause, or say why a rule fired or did not",
      .forms = {"FILE ENTITY.KEY [--at MOMENT] [--as VIEWER]",
                "FILE --rule RULE --on ENTITY [--at MOMENT]"},
      .details =
          "For a stat it shows the last change, the card that made it, and the chain of effects\n"
          "back to the move, then the modifiers that apply and the effective value.\n"
          "For a rule it plays the moment's turn again, and writes nothing.",
      .operands = {{"FILE"}, {"ENTITY.KEY", Operand::Count::at_most_one}},
      .flags = {at_flag,
                viewer_flag,
                {"--rule", "RULE", "the rule to explain"},
                {"--on", "ENTITY", "the subject that it fired on, or did not"}},
      .runs_cards = true,
      .examples = {"walk.db w7.energy --at main@12", "walk.db --rule wander --on w7 --at main@12"},
      .perform = why};
}

}  // namespace elsewhen::cli
