#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/game_tests.h"

#include "commands/commands.h"
#include "console/characters.h"
#include "display/wording.h"
#include "flags/game_flags.h"
#include "flags/output_file.h"

namespace elsewhen::cli {
namespace {

void print_failure(const TestResult& result, Console& console) {
  console.print(Line("FAILED ", styles::bad).add(result.name));
  const std::string description = describe_failure(result);
  for (const std::string_view line : lines_of(description)) {
    const std::string text = "  " + without_tabs(line);
    if (!result.diff.empty() && (line.starts_with("  - ") || line.starts_with("  + "))) {
      console.print(Line(text, line.starts_with("  + ") ? styles::good : styles::bad));
    } else {
      console.print(text);
    }
  }
  console.print();
}

Json failure_json(const TestResult& result) {
  if (!result.failure) {
    return {};
  }
  const TestFailure& failure = *result.failure;
  return Json::object({{"where", failure.where},
                       {"message", failure.message},
                       {"expected", Json::text_or_null(failure.expected)},
                       {"actual", Json::text_or_null(failure.actual)},
                       {"origin", Json::text_or_null(failure.origin)},
                       {"diff", Json::array(result.diff)}});
}

Json result_json(const TestResult& result) {
  return Json::object({{"name", result.name},
                       {"file", result.file},
                       {"ok", !result.failure},
                       {"failure", failure_json(result)}});
}

/// Writes the playthroughs that differ, which then count as passed. Returns their files.
std::vector<std::string> update(TestReport& report) {
  std::vector<std::string> files;
  for (TestResult& result : report.results) {
    if (result.new_text) {
      write_file(report.folder / result.file, *result.new_text);
      files.push_back(result.file);
      result = {result.name, result.file};
    }
  }
  return files;
}

Exit test(const Arguments& arguments, Console& console) {
  GameTests request{.filter = arguments.text("FILTER"), .host = host_from(arguments, console)};
  request.host.should_stop = console.stop_request();
  request.progress = [&](const TestResult& result) { console.progress("testing " + result.file); };
  TestReport report = test_game(arguments.text("GAME"), request);
  const auto updated = arguments.has("--update") ? update(report) : std::vector<std::string>();

  std::size_t failed = 0;
  for (const TestResult& result : report.results) {
    if (result.failure) {
      ++failed;
      print_failure(result, console);
    }
  }
  for (const std::string& file : updated) {
    console.print(fmt::format("Rewrote {}.", file));
  }
  const std::string all = count_of(report.results.size(), "test");
  if (report.stopped) {
    console.print(fmt::format("Stopped after {}, of which {} failed.", all, failed));
  } else if (failed > 0) {
    console.print(fmt::format("{} of {} failed.", failed, all));
  } else {
    console.print(Line("OK", styles::good).add(fmt::format(": {} passed.", all)));
  }
  if (std::ranges::any_of(report.results,
                          [](const auto& each) { return each.new_text.has_value(); })) {
    console.print("If the playthroughs should change, run this again with --update.");
  }
  console.document({{"ok", failed == 0 && !report.stopped},
                    {"passed", report.results.size() - failed},
                    {"failed", failed},
                    {"tests", Json::array(report.results, result_json)},
                    {"updated", Json::array(updated)},
                    {"stopped", report.stopped}});
  if (failed > 0) {
    return Exit::no;
  }
  return report.stopped ? Exit::stopped : Exit::done;
}

}  // namespace

Command test_command() {
  return {.name = "test",
          .summary = "run a game's own scenarios and playthroughs",
          .forms = {"GAME [FILTER] [--update]"},
          .details =
              "Runs the scenarios in tests/*.lua of the game's folder, and replays tests/*.txt.\n"
              "With FILTER, only those whose name or file contains it. It exits with 1 if one\n"
              "fails, and with 2 if a file does not load or there is nothing to run.",
          .operands = {{"GAME"}, {"FILTER", Operand::Count::at_most_one}},
          .flags = {{"--update", "", "rewrite the playthroughs that go otherwise now"}},
          .runs_cards = true,
          .examples = {"my-game", "my-game capture", "my-game --update"},
          .perform = test};
}

}  // namespace elsewhen::cli
