#include <vector>

#include "elsewhen/match.h"

#include "sections.h"
#include "support/files.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

/// Ten walkers move among idle things, which watch their own heat and two steps around them. The
/// things lie on an island, where nothing happens.
constexpr const char* sleepers = R"(
game.option("things", 0)
game.option("asleep", true)
game.setup(function(world, options)
  local tiles = world:grid(16, 16)
  for _ = 1, 10 do world:thing { type = "walker", location = world:choose(tiles) } end
  local island = world:grid(100, 10, { name = function(x, y) return "i" .. x .. "," .. y end })
  for i = 1, options.things do
    world:thing { type = "stone", heat = 0, location = island[1 + i % #island] }
  end
  if not options.asleep then world:get("rule:crack").watch = nil end
end)
game.action("wander", "", function(self, world)
  self.location = world:choose(world:neighbours(self.location))
end)
game.rule("wander", { on = "walker", actions = { "wander" } })
game.trigger("hot", "", function(self) return self.heat > 9 end)
game.action("crack", "", function(self) self.cracked = true end)
game.rule("crack", { on = "stone", watch = { "heat", "location", within = 2 }, triggers = { "hot" }, actions = { "crack" } })
)";

/// Milliseconds a turn, into a file, as the median of three stretches.
double time_a_turn(std::int64_t things, bool asleep, std::int64_t turns) {
  const test::ScratchFolder folder;
  Match match = Match::create(folder / "sleep.db");
  Moment tip =
      match.start(test::lua_game(sleepers), {.settings = {{"things", things}, {"asleep", asleep}}});
  tip = match.run(tip, {2}).end;  // Every subject starts awake.
  std::vector<double> times(3);
  for (double& time : times) {
    time = time_of([&] { tip = match.run(tip, {turns}).end; }) * 1000 / static_cast<double>(turns);
  }
  return median(times);
}

}  // namespace

void measure_sleep(Report& report) {
  constexpr std::int64_t things = 100'000;
  Report::heading("A turn of ten walkers, beside 100,000 idle things");
  const double alone = time_a_turn(0, true, 2000);
  const double asleep = time_a_turn(things, true, 2000);
  Report::figure("without the things", alone, "ms");
  Report::figure("with their rule asleep", asleep, "ms");
  Report::figure("with their rule awake", time_a_turn(things, false, 10), "ms");
  report.at_most("added by the sleeping things", asleep - alone, "ms", 1);
}

}  // namespace elsewhen::bench
