#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "bare_loop.h"
#include "child.h"
#include "sections.h"
#include "support/files.h"

namespace elsewhen::bench {
namespace {

namespace fs = std::filesystem;

constexpr int turns = 5000;
constexpr double changes_a_turn = 2000;
constexpr int rounds = 3;

/// As many effects and changes a turn as `walkers`, but on counters that are picked at random.
constexpr const char* scatter = R"(
local game = require "elsewhen"
game.option("counters", 0)
game.setup(function(world, options)
  for i = 1, options.counters do world:thing("c" .. i, { count = 0 }) end
  for _ = 1, 1000 do world:thing { type = "scatterer" } end
end)
game.action("scatter", "", function(_, world)
  for _ = 1, 2 do
    local counter = world:get("c" .. world:random(1, world.options.counters))
    counter.count = counter.count + 1
  end
end)
game.rule("scatter", { on = "scatterer", actions = { "scatter" } })
)";

double bytes_a_change(std::uintmax_t bytes, int in_turns) {
  return static_cast<double>(bytes) / (changes_a_turn * in_turns);
}

ChildRun run_walkers(const fs::path& match, int length) {
  fs::remove(match);
  return run_child(
      {ELSEWHEN_COMMAND, "run", "walkers", "-o", match, "--turns", std::to_string(length)});
}

void measure_writing(Report& report, const fs::path& match, const fs::path& bare) {
  std::vector<double> bare_seconds;
  std::vector<double> run_seconds;
  std::vector<double> verify_seconds;
  std::vector<double> short_peaks;
  std::vector<double> peaks;
  // Taking turns gives all sides the same share of whatever else the machine is doing.
  for (int round = 0; round < rounds; ++round) {
    fs::remove(bare);
    short_peaks.push_back(run_walkers(match, turns / 10).peak_megabytes);
    bare_seconds.push_back(time_of([&] { write_bare_loop(bare, turns); }));
    const ChildRun run = run_walkers(match, turns);
    run_seconds.push_back(run.seconds);
    peaks.push_back(run.peak_megabytes);
    verify_seconds.push_back(run_child({ELSEWHEN_COMMAND, "verify", match}).seconds);
  }
  const double run = median(run_seconds);
  Report::figure("the bare loop", changes_a_turn * turns / median(bare_seconds), "changes/s");
  Report::figure("elsewhen run, end to end", changes_a_turn * turns / run, "changes/s");
  report.at_least("  beside the bare loop", median(bare_seconds) / run, "times", 1);
  Report::figure("the bare loop's file", bytes_a_change(fs::file_size(bare), turns),
                 "bytes a change");
  report.at_most("the match file", bytes_a_change(fs::file_size(match), turns), "bytes a change",
                 40);
  report.at_most("peak memory", median(peaks), "MB", 200);
  report.within("  against a tenth of the turns", {median(short_peaks), median(peaks)}, "MB", 1.2);
  report.within("elsewhen verify, against the run", {run, median(verify_seconds)}, "s", 1);
}

/// The set-up is left out, as the bare loop has none.
void measure_scattering(Report& report, const test::ScratchFolder& folder, int counters) {
  constexpr int length = 1000;
  const fs::path match = folder / fmt::format("scatter{}.db", counters);
  const fs::path bare = folder / fmt::format("bare{}.db", counters);
  write_scattered_bare_loop(bare, length, counters);
  run_child({ELSEWHEN_COMMAND, "run", folder.write("scatter.lua", scatter), "-o", match, "--set",
             fmt::format("counters={}", counters), "--turns", "0"});
  const std::uintmax_t set_up = fs::file_size(match);
  run_child({ELSEWHEN_COMMAND, "run", match, "--turns", std::to_string(length)});
  report.within(fmt::format("a change among {} stats, against the bare loop", counters),
                {bytes_a_change(fs::file_size(bare), length),
                 bytes_a_change(fs::file_size(match) - set_up, length)},
                "bytes", 1.1);
}

void measure_reading(Report& report, const fs::path& match) {
  double slowest_show = 0;
  double slowest_query = 0;
  for (const int turn : {0, 1, 255, 510, 777, turns}) {
    evict(match);
    slowest_show = std::max(
        slowest_show,
        run_child({ELSEWHEN_COMMAND, "show", match, "--at", fmt::format("main@{}", turn)}).seconds);
    evict(match);
    const ChildRun query = run_child({"sqlite3", match,
                                      fmt::format("SELECT entity, value FROM state WHERE branch = "
                                                  "'main' AND turn = {} AND key = 'energy'",
                                                  turn)});
    if (std::ranges::count(query.output, '\n') != 1000 ||
        !query.output.ends_with(fmt::format("|{}\n", turn))) {
      throw std::runtime_error(fmt::format("the energies at turn {} are wrong", turn));
    }
    slowest_query = std::max(slowest_query, query.seconds);
  }
  report.at_most("a cold show, the slowest of six turns", 1000 * slowest_show, "ms", 200);
  report.at_most("every energy in the sqlite3 shell, cold, the slowest", 1000 * slowest_query, "ms",
                 100);
}

}  // namespace

void measure_walkers(Report& report) {
  Report::heading(fmt::format("Walkers, {} turns: the median of {} runs", turns, rounds));
  const test::ScratchFolder folder;
  measure_writing(report, folder / "walkers.db", folder / "bare.db");
  measure_reading(report, folder / "walkers.db");
}

void measure_scatter(Report& report) {
  Report::heading("Scattered writes, 1000 turns");
  const test::ScratchFolder folder;
  for (const int counters : {10'000, 100'000, 300'000}) {
    measure_scattering(report, folder, counters);
  }
}

}  // namespace elsewhen::bench
