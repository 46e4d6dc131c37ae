#include <random>
#include <vector>

#include <fmt/core.h>

#include "elsewhen/match.h"

#include "child.h"
#include "sections.h"
#include "support/files.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

namespace fs = std::filesystem;

/// How much more than its baseline a cost may be, and still count as the same.
constexpr double same_cost = 1.25;

Moment turns_before_the_tip(const Match& match, std::int64_t turns) {
  return match.find(fmt::format("main@{}", match.find("main").turn.number - turns));
}

double creatures_in(const World& world) {
  return static_cast<double>(world.all("creature").size());
}

std::int64_t deaths_in(const fs::path& file) {
  return ask_stock_sqlite(file, "SELECT count(died_turn) FROM lives").first_cell;
}

/// Microseconds for each creature, as the population drifts.
double time_a_turn(Match& match) {
  constexpr std::int64_t turns = 50;
  const Moment from = match.find("main");
  const double seconds = time_of([&] { match.run(from, {turns}); });
  double creatures = 0;
  for (std::int64_t back = 0; back < turns; ++back) {
    creatures += creatures_in(match.world_at(turns_before_the_tip(match, back)));
  }
  match.world_at(match.find("main"));
  return 1e6 * seconds / creatures;
}

/// Each round goes too far from the last for the changes between them to be walked.
double time_a_seek(Match& match, int round) {
  const Moment to = turns_before_the_tip(match, (round % 4) * 100 + round);
  const double seconds = time_of([&] { match.world_at(to); });
  return 1e6 * seconds / creatures_in(match.world_at(to));
}

constexpr const char* walkers_on_any_grid = R"(
game.option("side", 0)
game.setup(function(world, options)
  local tiles = world:grid(options.side, options.side)
  for _ = 1, 1000 do world:thing { type = "walker", location = world:choose(tiles) } end
end)
game.action("wander", "", function(self, world)
  self.location = world:choose(world:neighbours(self.location))
end)
game.rule("wander", { on = "walker", actions = { "wander" } })
)";

/// In seconds.
struct WorldCosts {
  double set_up = 0;
  double load = 0;
  double turn = 0;
  double seek = 0;
};

WorldCosts costs_of_a_grid(std::int64_t side) {
  constexpr std::int64_t turns = 200;
  const test::ScratchFolder folder;
  const fs::path file = folder / "grid.db";
  WorldCosts costs;
  {
    Match match = Match::create(file);
    Moment start;
    costs.set_up = time_of([&] {
      start = match.start(test::lua_game(walkers_on_any_grid), {.settings = {{"side", side}}});
    });
    match.run(start, {1});
  }
  evict(file);  // The system may keep a small file and not a large one.
  Match match = Match::open(file, Access::write);
  costs.load = time_of([&] { match.world_at(match.find("main")); });
  costs.turn = time_of([&] { match.run(match.find("main"), {turns}); }) / turns;
  costs.seek = time_of([&] { match.world_at(turns_before_the_tip(match, turns)); });
  return costs;
}

double time_to_start_on_a_map(int portals) {
  const test::ScratchFolder folder;
  std::minstd_rand random(1);
  const auto place = [&] { return random() % static_cast<unsigned>(portals / 4); };
  std::string edges = "source,target\n";
  for (int edge = 0; edge < portals / 2; ++edge) {
    const auto source = place();
    edges += fmt::format("p{},p{}\n", source, place());
  }
  return run_child({ELSEWHEN_COMMAND, "run", "walkers", "--board", folder.write("map.csv", edges),
                    "-o", folder / "map.db", "--turns", "1"})
      .seconds;
}

}  // namespace

void measure_births(Report& report) {
  Report::heading("Sickle after a million births and as many deaths, against its first turns");
  const test::ScratchFolder folder;
  const fs::path old_file = folder / "old.db";
  Match young = Match::create(folder / "young.db");
  young.run(young.start(load_game("sickle"), {}), {100});
  Match old = Match::create(old_file);
  Moment tip = old.start(load_game("sickle"), {});
  while (deaths_in(old_file) < 1'000'000) {
    const Moment from = std::exchange(tip, old.run(tip, {1000}).end);
    if (from == tip) {
      throw std::runtime_error("the creatures have died out");
    }
  }
  Report::figure("it took", static_cast<double>(tip.turn.number), "turns");
  report.within(
      "a turn, for each creature",
      in_turns(
          15, [&](int) { return time_a_turn(young); }, [&](int) { return time_a_turn(old); }),
      "us", same_cost);
  report.within("a seek, for each creature",
                in_turns(
                    101, [&](int round) { return time_a_seek(young, round); },
                    [&](int round) { return time_a_seek(old, round); }),
                "us", same_cost);
}

void measure_places(Report& report) {
  constexpr double growth = 16;
  constexpr double linear = growth * same_cost;
  Report::heading("1,000 walkers on a grid of a million places, against a sixteenth of it");
  const WorldCosts before = costs_of_a_grid(250);
  const WorldCosts large = costs_of_a_grid(1000);
  const WorldCosts after = costs_of_a_grid(250);
  const auto pair = [&](double WorldCosts::*cost, double scale) {
    return Pair{scale * (before.*cost + after.*cost) / 2, scale * large.*cost};
  };
  report.within("set it up and store it", pair(&WorldCosts::set_up, 1), "s", linear);
  report.within("load it from the disk", pair(&WorldCosts::load, 1), "s", linear);
  report.within("a turn", pair(&WorldCosts::turn, 1e3), "ms", linear);
  report.within("seek 200 turns back", pair(&WorldCosts::seek, 1e3), "ms", linear);
  Report::figure("elsewhen run on a random map of 200,000 portals", time_to_start_on_a_map(200'000),
                 "s");
}

}  // namespace elsewhen::bench
