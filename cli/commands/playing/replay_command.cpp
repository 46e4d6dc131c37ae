#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/players.h"
#include "elsewhen/replay.h"

#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

void read_on_illegal(const std::string& choice, Replay& request) {
  if (choice == "skip") {
    request.on_illegal = Replay::OnIllegal::skip;
  } else if (choice != "stop") {
    request.on_illegal = Replay::OnIllegal::substitute;
    try {
      request.substitute = player_named(choice);
    } catch (const Error& error) {
      throw usage_error(
          fmt::format("--on-illegal takes stop, skip or a bot, and {}", error.cause()),
          error.advice());
    }
  }
}

void print_illegal(const Match& match, const IllegalInput& input, Replay::OnIllegal policy,
                   Console& console) {
  const std::string who = input.player ? fmt::format(" by {}", input.player->view()) : "";
  console.print(moment_line(match, input.moment)
                    .add(fmt::format(": '{}'{} is ", input.notation, who))
                    .add("now illegal", styles::bad)
                    .add(": " + input.reason));
  if (!input.substitute.empty()) {
    console.print(fmt::format("  Played {} instead.", input.substitute));
  } else if (policy == Replay::OnIllegal::stop) {
    console.print("  The replay ends there. To go on, give --on-illegal skip, or a bot.");
  } else {
    console.print("  Skipped.");
  }
}

void print_divergence(const Match& match, const Divergence& divergence, Console& console) {
  constexpr std::size_t most = 20;
  const std::vector<Difference>& all = divergence.differences;
  const Line source = moment_line(match, divergence.source);
  const Line replayed = moment_line(match, divergence.replayed);
  console.print(Line("The first difference", styles::marked)
                    .add(" is at ")
                    .append(source)
                    .add(all.empty() ? ", which is now " : ":")
                    .append(all.empty() ? Line(replayed).add(".") : Line()));
  if (!all.empty()) {
    const auto shown = static_cast<std::ptrdiff_t>(std::min(all.size(), most));
    print_differences(console, {all.begin(), all.begin() + shown}, source, replayed);
  }
  if (all.size() > most) {
    console.print(
        Line(fmt::format("  and {} more, which 'diff' lists", all.size() - most), styles::faint));
  }
}

void print_report(Match& match, const Replay& request, const ReplayReport& report,
                  Console& console) {
  const Outcome& outcome = report.outcome;
  const std::string source = match.history().branch(request.source).label.name;
  if (request.from) {
    print_departure(console, Outlook(match),
                    {request.source, request.from->turn, request.from->tick}, outcome);
  }
  console.print(Line(outcome.stopped ? "Stopped replaying " : "Replayed ")
                    .add(source, styles::name)
                    .add(request.from ? "" : " from its set-up, as a new root,")
                    .add(outcome.stopped ? " at " : " to ")
                    .append(moment_line(match, outcome.end))
                    .add("."));
  if (report.divergence) {
    print_divergence(match, *report.divergence, console);
  } else if (report.illegal.empty()) {
    console.print(Line("No difference", styles::good).add(": every turn came out the same."));
    if (request.from && !request.settings.empty()) {
      console.print(
          Line("The set-up was not run again. For an option that only it reads, replay the whole "
               "branch."));
    }
  }
  for (const IllegalInput& input : report.illegal) {
    print_illegal(match, input, request.on_illegal, console);
  }
  print_status(console, match.world_at(outcome.end));
}

Json::Fields report_fields(Match& match, const ReplayReport& report) {
  Json divergence;
  if (report.divergence) {
    divergence = Json::object(
        {{"left", moment_json(match, report.divergence->source)},
         {"right", moment_json(match, report.divergence->replayed)},
         {"differences", Json::array(report.divergence->differences, difference_json)}});
  }
  const auto illegal_json = [&match](const IllegalInput& input) {
    return Json::object({{"at", moment_json(match, input.moment)},
                         {"player", name_json(input.player)},
                         {"notation", input.notation},
                         {"reason", input.reason},
                         {"substitute", Json::text_or_null(input.substitute)}});
  };
  return outcome_fields(match, report.outcome) +
         Json::Fields{{"divergence", divergence},
                      {"illegal", Json::array(report.illegal, illegal_json)}};
}

Exit replay_branch(const Arguments& arguments, Console& console) {
  Match match = open_match(arguments, console, Access::write);
  const Moment at = moment_from(arguments, match);
  Replay request{.source = at.branch,
                 .settings = settings_from(arguments),
                 .branch = arguments.text("--name")};
  if (!names_whole_branch(arguments, match)) {
    request.from = at.time();
  }
  read_on_illegal(arguments.text("--on-illegal", "stop"), request);
  if (arguments.has("--rules")) {
    request.rules = load_game(arguments.text("--rules"), match.shelf().host());
  }
  request.watch = {
      [&](const Moment& reached) { console.progress("replayed up to " + match.name(reached)); },
      console.stop_request()};

  const ReplayReport report = replay(match, request);
  print_report(match, request, report, console);
  console.document(report_fields(match, report));
  if (report.outcome.stopped) {
    return Exit::stopped;
  }
  return report.divergence || !report.illegal.empty() ? Exit::no : Exit::done;
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "make the same moves again, under other rules or options",
      .forms = {"FILE [--rules GAME] [--set KEY=VALUE]... [--at MOMENT] [--name BRANCH]"},
      .details =
          "With --at BRANCH it runs the set-up again, as a new root. With BRANCH@TURN it changes\n"
          "the rules there, on a new branch, and replays what follows. It reports the first\n"
          "difference and each move that is now illegal, and exits with 1 if there is any.",
      .operands = {{"FILE"}},
      .flags = {{"--rules", "GAME", "the other rules (default: the stored ones)"},
                set_flag,
                at_flag,
                name_flag,
                {"--on-illegal", "WHAT", "stop (the default), skip, or a bot that moves instead"}},
      .runs_cards = true,
      .examples = {"match.db --rules my-game --name patched",
                   "match.db --at main@10 --set goal=5 --on-illegal random"},
      .perform = replay_branch};
}

}  // namespace elsewhen::cli
