#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/check.h"

#include "commands/commands.h"
#include "display/wording.h"
#include "flags/game_flags.h"

namespace elsewhen::cli {
namespace {

void print_check(const Rulebook& game, const CheckReport& report, Console& console) {
  console.print(fmt::format("{} {} of {} ({}, {} to a result), with rewinds, forks and reopenings.",
                            report.stopped ? "Stopped after" : "Played",
                            count_of(report.matches, "random match"), game.source().name,
                            count_of(report.turns, "turn"), report.finished));
  for (const Finding& finding : report.findings) {
    console.print();
    console.print(
        Line(finding.kind == Finding::Kind::hidden_state ? "Hidden state" : "A failing card",
             styles::bad)
            .add(fmt::format(", with --seed {}:", finding.seed)));
    print_indented(console, finding.message);
  }
  if (!report.never_ran.empty()) {
    std::vector<Row> rows;
    rows.reserve(report.never_ran.size());
    for (const Card* card : report.never_ran) {
      rows.push_back({kind_name(card->kind), Line(card->name.view(), styles::marked),
                      Line(card->source.view(), styles::faint)});
      if (card->kind == CardKind::modifier) {
        rows.back().emplace_back(
            fmt::format("no card asked for an effective '{}' while it had a source that applied",
                        game.modifiers().at(card->name).stat.view()));
      }
    }
    console.print();
    console.print(fmt::format("{} never ran:", count_of(rows.size(), "card")));
    console.print_table(rows, 2);
  }
  if (report.findings.empty() && !report.stopped) {
    console.print(Line("OK", styles::good).add(": no card failed, and none kept hidden state."));
  }
}

Json finding_json(const Finding& finding) {
  return Json::object(
      {{"kind", finding.kind == Finding::Kind::hidden_state ? "hidden_state" : "card_failed"},
       {"message", finding.message},
       {"seed", finding.seed}});
}

Json card_json(const Card* card) {
  return Json::object({{"kind", kind_name(card->kind)},
                       {"card", card->name.view()},
                       {"source", Json::text_or_null(card->source.view())}});
}

Exit check(const Arguments& arguments, Console& console) {
  Check request{.settings = settings_from(arguments), .host = host_from(arguments, console)};
  request.matches = arguments.number("--matches", 1).value_or(request.matches);
  request.seed = arguments.number("--seed").value_or(request.seed);
  if (const auto turns = arguments.number("--turns", 1)) {
    request.turns = *turns;
    request.changes = Arguments::highest;  // Turns that were asked for are played, however large.
  }
  const auto game = load_game(arguments.text("GAME"), request.host);
  request.progress = [&](std::int64_t done) {
    console.progress(fmt::format("checked {} of {}", done, count_of(request.matches, "match")));
  };
  request.should_stop = console.stop_request();

  constexpr std::int64_t further_for_each = 20;
  request.further_matches = std::min<std::int64_t>(request.matches, 10) * further_for_each;

  const CheckReport report = check_game(game, request);
  print_check(*game, report, console);
  console.document({{"ok", report.findings.empty() && !report.stopped},
                    {"matches", report.matches},
                    {"further_matches", report.further_matches},
                    {"finished", report.finished},
                    {"turns", report.turns},
                    {"findings", Json::array(report.findings, finding_json)},
                    {"never_ran", Json::array(report.never_ran, card_json)},
                    {"stopped", report.stopped}});
  if (!report.findings.empty()) {
    return Exit::no;
  }
  return report.stopped ? Exit::stopped : Exit::done;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "test a game by random play",
          .forms = {"GAME [--matches N] [--turns N] [--seed S] [--set KEY=VALUE]..."},
          .details =
              "Plays random matches with rewinds, forks and reopenings. It exits with 1 if a card\n"
              "fails or keeps state outside the world, and also lists the cards that never ran.",
          .operands = {{"GAME"}},
          .flags = {{"--matches", "N", "how many to play (default: 10)"},
                    {"--turns", "N", "the most in each (default: 200, or fewer in a large world)"},
                    {"--seed", "S", "of the first match; the others count on from it (default: 1)"},
                    set_flag},
          .runs_cards = true,
          .examples = {"my-game", "my-game --matches 200 --set goal=5"},
          .perform = check};
}

}  // namespace elsewhen::cli
