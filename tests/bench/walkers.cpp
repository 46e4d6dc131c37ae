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

constexpr int turns = 1000;
constexpr double changes = 2000.0 * turns;
constexpr int rounds = 3;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double bytes_a_change(const fs::path& file) {
  return static_cast<double>(fs::file_size(file)) / changes;
}

void measure_writing(Report& report, const fs::path& match, const fs::path& bare) {
  std::vector<double> bare_seconds;
  std::vector<double> own_seconds;
  double peak = 0;
  // Taking turns gives both sides the same share of whatever else the machine is doing.
  for (int round = 0; round < rounds; ++round) {
    fs::remove(bare);
    fs::remove(match);
    bare_seconds.push_back(time_of([&] { write_bare_loop(bare, turns); }));
    const ChildRun run = run_child(
        {ELSEWHEN_COMMAND, "run", "walkers", "-o", match, "--turns", std::to_string(turns)});
    own_seconds.push_back(run.seconds);
    peak = std::max(peak, run.peak_megabytes);
  }
  Report::figure("the bare loop", changes / median(bare_seconds), "changes/s");
  Report::figure("elsewhen run, end to end", changes / median(own_seconds), "changes/s");
  report.at_least("  beside the bare loop", median(bare_seconds) / median(own_seconds), "times",
                  0.5);
  Report::figure("the bare loop's file", bytes_a_change(bare), "bytes a change");
  report.at_most("the match file", bytes_a_change(match), "bytes a change", 55);
  report.at_most("peak memory", peak, "MB", 200);
  Report::figure("elsewhen verify, beside the run",
                 run_child({ELSEWHEN_COMMAND, "verify", match}).seconds / median(own_seconds),
                 "times");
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

}  // namespace elsewhen::bench
