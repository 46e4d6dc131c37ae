#include <span>

#include "elsewhen/ancestry.h"
#include "elsewhen/platform/signals.h"

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/log_text.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

Json turn_json(const TurnOutline& outline) {
  const TurnRecord& record = outline.record();
  const auto effect_json = [&](std::size_t number) {
    const Effect& effect = outline.effect(number);
    const Json changes = Json::array(outline.ticks_of(number), [&record](Tick tick) {
      return change_json(record.change_at(tick), tick);
    });
    return Json::object(
        Json::Fields{{"number", number},
                     {"parent", effect.parent == 0 ? Json() : Json(effect.parent)}} +
        effect_fields(effect) +
        Json::Fields{{"sentence", outline.sentence(number)},
                     {"quiet", outline.is_quiet(number)},
                     {"changes", changes}});
  };
  std::vector<Json> moves;
  for (std::size_t number = 1; number <= record.moves.size(); ++number) {
    moves.push_back(Json::object(
        move_fields(record.moves[number - 1], number) +
        Json::Fields{{"effects", Json::array(outline.effects_of(number), effect_json)}}));
  }
  return Json::object({{"turn", record.turn.number}, {"moves", Json::array(moves)}});
}

Turn first_turn(const Arguments& arguments, const Match& match, const Moment& at) {
  if (const auto from = arguments.number("--from", 0, at.turn.number)) {
    return Turn(*from);
  }
  return names_whole_branch(arguments, match) ? Turn(0) : at.turn;
}

/// The world before that turn, which is empty for a viewer who did not exist.
World world_before(const Outlook& outlook, BranchId branch, Turn turn) {
  if (turn == Turn(0)) {
    return {};
  }
  Match& match = outlook.match();
  const Moment end = end_of_turn(match.history(), branch, turn.previous());
  const std::optional<EntityId>& viewer = outlook.viewer();
  return viewer && !match.world_at(end).exists(*viewer) ? World() : outlook.world(end);
}

Exit list_turns(const Arguments& arguments, const Outlook& outlook, Console& console) {
  Match& match = outlook.match();
  const Moment at = moment_from(arguments, outlook);
  const Turn first = first_turn(arguments, match, at);
  const bool all = arguments.has("--all");
  const LogStyle style{
      .all = all,
      .whole_set_up = all || (at.turn == Turn(0) && !names_whole_branch(arguments, match)),
      .is_seen = outlook.viewer().has_value()};
  const Look look = look_at(match, at);
  World world = world_before(outlook, at.branch, first);

  const std::function<bool()> should_stop = console.stop_request();
  console.begin_list({{"at", moment_json(outlook, at)}}, "turns");
  Turn turn = first;
  for (; turn <= at.turn && !should_stop(); turn = turn.next()) {
    TurnRecord record =
        outlook.turn(turn == at.turn ? at : end_of_turn(match.history(), at.branch, turn));
    const Tick last = turn == at.turn && !style.is_seen ? at.tick : record.last_tick();
    for (const Change& change :
         std::span(record.changes).first(static_cast<std::size_t>(last.number))) {
      world.put(change.entity, change.key, change.new_value);
    }
    const TurnOutline outline(std::move(record), last, look, world);
    if (console.wants_json()) {
      console.add_item(turn_json(outline));
    } else {
      print_turn(console, outline, style);
    }
  }
  const bool stopped = turn <= at.turn && platform::was_interrupted();
  console.end_list({{"stopped", stopped}});
  return stopped ? Exit::stopped : Exit::done;
}

Exit log(const Arguments& arguments, Console& console) {
  return with_outlook(arguments, console, Access::read, [&](const Outlook& outlook) {
    return list_turns(arguments, outlook, console);
  });
}

}  // namespace

Command log_command() {
  return {
      .name = "log",
      .summary = "list what happened: turn, move, effect, change",
      .forms = {"FILE [--at MOMENT] [--from TURN] [--as VIEWER] [--all]"},
      .details =
          "With --at BRANCH it lists the whole branch, and with BRANCH@TURN that turn. An effect\n"
          "stands under the one that set it off, and a change after its @TURN.TICK.",
      .operands = {{"FILE"}},
      .flags = {at_flag,
                {"--from", "TURN", "begin with this turn"},
                viewer_flag,
                {"--all", "", "every effect and change, also the set-up's and the engine's own"}},
      .runs_cards = true,
      .examples = {"match.db --at main@12", "match.db --at main-2 --from 10"},
      .perform = log};
}

}  // namespace elsewhen::cli
