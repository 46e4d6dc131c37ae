#include "living_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// Things wander, heat and cool at random. Each rule's effect depends only on what it watches.
std::string ecology(bool asleep) {
  return std::string("local asleep = ") + (asleep ? "true" : "false") + R"(
    game.setup(function(world)
      local tiles = world:grid(6, 6)
      for i = 1, 12 do world:thing("t" .. i, { type = "t", location = world:choose(tiles), heat = 0 }) end
    end)
    game.action("stir", "", function(_, world)
      local thing, deed = world:choose(world:all("t")), world:random(6)
      if deed == 1 then thing.location = world:choose(world:all("place"))
      elseif deed == 2 then world.globals.limit = world:random(3)
      elseif deed == 3 then world:thing({ type = "t", location = thing.location, heat = 1 }); world:destroy(thing)
      elseif deed == 4 and world:exits(thing.location)[1] then world:destroy(world:exits(thing.location)[1])
      else thing.heat = world:random(0, 5) end
    end)
    game.rule("stir", { actions = { "stir" } })
    game.action("cool", "", function(self, world)
      if self.heat > (world.globals.limit or 2) then self.heat = self.heat - 1 end
    end)
    game.rule("cool", { on = "t", watch = asleep and { "heat", "world.limit" } or nil, actions = { "cool" } })
    game.action("feel", "", function(self, world)
      local warmth = 0
      for _, place in ipairs(world:reachable(self.location, { within = 2 })) do
        for _, other in ipairs(world:contents(place)) do warmth = warmth + other.heat end
      end
      self.warmth = warmth
    end)
    game.rule("feel", { on = "t", watch = asleep and { "heat", "location", within = 2 } or nil, actions = { "feel" } }))";
}

TEST_F(Living, RulesThatSleepDoWhatTheyWouldAwake) {
  const auto history = [&](bool asleep) {
    start(ecology(asleep));
    run("main", 60);
    set("main", "world", "limit", 0);
    reopen();
    run("main", 60);
    EXPECT_THAT(flaws(), IsEmpty());
    return query(
        "SELECT turn || entity || key || ifnull(new, '') FROM history WHERE turn > 0 AND key NOT "
        "LIKE '\\_%' ESCAPE '\\' "
        "ORDER BY turn, tick");
  };
  const std::vector<std::string> awake = history(false);
  EXPECT_GT(awake.size(), 300U);
  EXPECT_EQ(history(true), awake);
}

TEST_F(Living, ASleepingRuleRunsNoCardUntilItIsWoken) {
  start(R"(
    game.setup(function(world) for i = 1, 50 do world:thing("t" .. i, { type = "t", hp = 1 }) end end)
    game.trigger("hurt", "", function(self) return self.hp < 1 end)
    game.action("fall", "", function(self) self.fallen = true end)
    game.rule("fall", { on = "t", watch = "hp", triggers = { "hurt" }, actions = { "fall" } }))");
  run("main", 1);
  int cards = 0;
  const Witness witness{.card_ran = [&cards](const Card&) { ++cards; }};
  match->set_witness(&witness);
  console("main", "world:join('t3', world:character('guild'))");
  run("main", 5);
  EXPECT_EQ(cards, 0);
  set("main", "t7", "hp", 0);
  run("main", 5);
  EXPECT_EQ(cards, 2);
  EXPECT_EQ(get("main", "t7", "fallen"), Value(true));
  EXPECT_THAT(message_from([] { lua_game("game.rule('r', { when = 'moved', watch = 'hp' })"); }),
              HasSubstr("cannot have a watch"));
}

}  // namespace
}  // namespace elsewhen::test
