#include <algorithm>
#include <array>
#include <vector>

#include <fmt/core.h>

#include "elsewhen/match.h"

#include "child.h"
#include "sections.h"
#include "support/files.h"

namespace elsewhen::bench {
namespace {

namespace fs = std::filesystem;

/// A match of `walkers`, which makes 2,000 changes a turn.
struct Walk {
  Walk(fs::path path, int length) : file(std::move(path)), turns(length) {
    run_child({ELSEWHEN_COMMAND, "run", "walkers", "-o", file, "--turns", std::to_string(turns)});
  }

  int turn_at(double share) const { return static_cast<int>(share * turns); }

  fs::path file;
  int turns;
};

/// How far into a match the turns lie that are read.
constexpr std::array shares{0.0, 0.003, 0.26, 0.51, 0.777, 0.999, 1.0};

/// The slowest of those turns on either side, each at the median of five tries.
template <typename Measure>
Pair slowest_turn(const Walk& small, const Walk& large, const Measure& measure) {
  Pair slowest;
  for (const double share : shares) {
    const Pair pair = in_turns(
        5, [&](int) { return measure(small.file, small.turn_at(share)); },
        [&](int) { return measure(large.file, large.turn_at(share)); });
    slowest = {std::max(slowest.baseline, pair.baseline), std::max(slowest.figure, pair.figure)};
  }
  return slowest;
}

double show(const fs::path& file, int turn) {
  return 1e3 *
         run_child({ELSEWHEN_COMMAND, "show", file, "--at", fmt::format("main@{}", turn)}).seconds;
}

double show_from_the_disk(const fs::path& file, int turn) {
  evict(file);
  return show(file, turn);
}

double open_file(const fs::path& file, int /*turn*/) {
  return 1e3 * ask_stock_sqlite(file, "SELECT 1").seconds_to_open;
}

double one_value(const fs::path& file, int turn) {
  const StockQuery query = ask_stock_sqlite(
      file, fmt::format("SELECT value FROM state WHERE branch = 'main' AND turn = {} "
                        "AND entity = 'w7' AND key = 'energy'",
                        turn));
  if (query.first_cell != turn) {
    throw std::runtime_error(fmt::format("the energy at turn {} is wrong", turn));
  }
  return 1e3 * query.seconds;
}

double microseconds_a_row(const fs::path& file, const std::string& sql) {
  const StockQuery query = ask_stock_sqlite(file, sql);
  return 1e6 * query.seconds / static_cast<double>(query.rows);
}

double whole_state(const fs::path& file, int turn) {
  return microseconds_a_row(
      file, fmt::format("SELECT entity, key, value FROM state WHERE branch = 'main' AND turn = {}",
                        turn));
}

double one_history(const fs::path& file) {
  return microseconds_a_row(file,
                            "SELECT turn, old, new FROM history WHERE branch = 'main' "
                            "AND entity = 'w7' AND key = 'location' ORDER BY turn, tick");
}

void measure_reading(Report& report, const Walk& small, const Walk& large) {
  const auto judge_show = [&](std::string_view what, const Pair& pair) {
    report.within(what, pair, "ms", 2);
    report.at_most("  by itself", pair.figure, "ms", 100);
  };
  const auto judge_query = [&](std::string_view what, const Pair& pair, std::string_view unit,
                               double most) {
    Report::beside(what, pair, unit);
    report.at_most("  by itself", pair.figure, unit, most);
  };
  judge_show("elsewhen show, the slowest of seven turns", slowest_turn(small, large, show));
  Report::beside("stock SQLite: open the file", slowest_turn(small, large, open_file), "ms");
  judge_query("stock SQLite: one value", slowest_turn(small, large, one_value), "ms", 2);
  judge_query("stock SQLite: the whole state, a value", slowest_turn(small, large, whole_state),
              "us", 10);
  judge_query("stock SQLite: one stat's history, a turn",
              in_turns(
                  5, [&](int) { return one_history(small.file); },
                  [&](int) { return one_history(large.file); }),
              "us", 10);
  judge_show("elsewhen show, out of the system's cache",
             slowest_turn(small, large, show_from_the_disk));
}

/// More than two windows of the index, so that the turns which close one are among them.
constexpr int tries = 201;

void measure_appending(Report& report, const Walk& fresh, const Walk& large) {
  Match one = Match::open(fresh.file, Access::write);
  Match other = Match::open(large.file, Access::write);
  const auto append = [](Match& match) {
    return 1e3 * time_of([&] { match.run(match.find("main"), {1}); });
  };
  const Pair pair = in_turns(
      tries, [&](int) { return append(one); }, [&](int) { return append(other); });
  report.within("append one turn and commit, against a new file", pair, "ms", 2);
}

/// The forks are spread over each match. Going there first is not counted: that is `show`.
void measure_forking(Report& report, const Walk& fresh, const Walk& large) {
  const std::uintmax_t before = fs::file_size(large.file);
  {
    Match one = Match::open(fresh.file, Access::write);
    Match other = Match::open(large.file, Access::write);
    const auto fork = [](Match& match, int turn) {
      const Moment at = match.find(fmt::format("main@{}", turn));
      match.world_at(at);
      return 1e3 * time_of([&] { match.edit(at, {{EntityId("w7"), "energy", -1}}); });
    };
    const Pair pair = in_turns(
        tries, [&](int round) { return fork(one, round); },
        [&](int round) { return fork(other, round * (large.turns / tries)); });
    report.within("fork and make one change, against a new file", pair, "ms", 2);
  }
  report.at_most("what a fork adds",
                 static_cast<double>(fs::file_size(large.file) - before) / tries, "bytes", 4000);
}

}  // namespace

void measure_long_match(Report& report) {
  Report::heading("Walkers at 100 million changes, against one million");
  const test::ScratchFolder folder;
  const Walk large(folder / "large.db", 50'000);
  measure_reading(report, Walk(folder / "small.db", 500), large);
  const Walk fresh(folder / "fresh.db", 0);
  measure_appending(report, fresh, large);
  measure_forking(report, fresh, large);
}

}  // namespace elsewhen::bench
