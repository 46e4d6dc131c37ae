#include <functional>
#include <optional>

#include <fmt/core.h>

#include "elsewhen/match.h"

#include "child.h"
#include "sections.h"
#include "support/files.h"

namespace elsewhen::bench {
namespace {

namespace fs = std::filesystem;

constexpr int depth = 1000;
constexpr int siblings = 10'000;

/// The tip of a branch in a closed file of `walkers`.
struct Tip {
  fs::path file;
  std::string branch;
  std::int64_t turn = 0;
};

/// `grow` goes on from the set-up, and returns the tip that is to be read.
Tip grown(const fs::path& file, const std::function<Moment(Match&, Moment)>& grow) {
  Match match = Match::create(file);
  const Moment tip = grow(match, match.start(load_game("walkers"), {}));
  return {file, match.history().branch(tip.branch).label.name, tip.turn.number};
}

Moment add_edit(Match& match, const Moment& at, int number) {
  const EntityId walker(fmt::format("w{}", 1 + number % 1000));
  return match.edit(at, {{walker, "energy", -1}}, fmt::format("edit{}", number)).end;
}

Moment add_turn(Match& match, const Moment& at, int number) {
  return match.run(at, {.turns = 1, .branch = fmt::format("turn{}", number)}).end;
}

Moment plain_line(Match& match, Moment tip) {
  return match.run(tip, {depth}).end;
}

Moment chain(Match& match, Moment tip) {
  for (int number = 0; number < depth; ++number) {
    tip = add_turn(match, tip, number);
  }
  return tip;
}

Moment fan(Match& match, Moment tip) {
  const Moment fork = match.run(tip, {depth - 1}).end;
  for (int number = 1; number < siblings; ++number) {
    add_edit(match, fork, number);
  }
  return add_turn(match, fork, 0);
}

/// A chain in which every link has an earlier sibling.
Moment comb(Match& match, Moment tip) {
  for (int number = 0; number < depth; ++number) {
    add_edit(match, tip, number);
    tip = add_turn(match, tip, number);
  }
  return tip;
}

double load(const Tip& tip) {
  return time_of([&] {
    Match match = Match::open(tip.file, Access::read);
    match.world_at(match.find(tip.branch));
  });
}

double show(const Tip& tip) {
  return run_child({ELSEWHEN_COMMAND, "show", tip.file, "--at", tip.branch}).seconds;
}

double query(const Tip& tip, std::string_view filter) {
  return ask_stock_sqlite(
             tip.file,
             fmt::format(
                 "SELECT entity, key, value FROM state WHERE branch = '{}' AND turn = {} {}",
                 tip.branch, tip.turn, filter))
      .seconds;
}

double one_value(const Tip& tip) {
  return query(tip, "AND entity = 'w7' AND key = 'energy'");
}

double whole_state(const Tip& tip) {
  return query(tip, "");
}

void compare(Report& report, const Tip& main, const Tip& tip, std::optional<double> most) {
  const auto row = [&](std::string_view what, double (*read)(const Tip&)) {
    const Pair pair = in_turns(
        most ? 9 : 1, [&](int) { return 1e3 * read(main); }, [&](int) { return 1e3 * read(tip); });
    if (most) {
      report.within(what, pair, "ms", *most);
    } else {
      Report::beside(what, pair, "ms");
    }
  };
  row("open and load the world", load);
  row("elsewhen show", show);
  row("stock SQLite: one value", one_value);
  row("stock SQLite: the whole state", whole_state);
}

}  // namespace

void measure_branches(Report& report) {
  const test::ScratchFolder folder;
  const Tip main = grown(folder / "plain.db", plain_line);
  Report::heading("Walkers at the tip of a chain of 1,000 branches, against 1,000 turns of main");
  compare(report, main, grown(folder / "chain.db", chain), 3);
  Report::heading("At the last of 10,000 siblings");
  compare(report, main, grown(folder / "fan.db", fan), 3);
  Report::heading("At the tip of a comb 1,000 deep");
  compare(report, main, grown(folder / "comb.db", comb), std::nullopt);
}

}  // namespace elsewhen::bench
