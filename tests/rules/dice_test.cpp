#include <set>

#include <gmock/gmock.h>

#include "support/games.h"

namespace elsewhen {
namespace {

using test::Table;

const std::string rollers = R"(
  game.setup(function(world) for i = 1, 2 do world:thing("r" .. i, { type = "r" }) end end)
  game.action("roll", "", function(self, world)
    self.rolls = { world:random(1, 1 << 40), math.random(1 << 40) }
  end)
  game.action("waste", "", function(self, world) self.wasted = world:random() end)
  game.rule("roll", { on = "r", actions = { "roll" } }))";

TEST(Dice, DifferBySeedTurnSubjectAndDraw) {
  std::set<Value> seen;
  for (const int seed : {1, 2}) {
    Table table(rollers, seed);
    for (int turn = 0; turn < 2; ++turn) {
      table.run();
      for (const char* roller : {"r1", "r2"}) {
        const Value rolls = table.get(roller, "rolls");
        seen.insert(rolls.as_list().begin(), rolls.as_list().end());
      }
    }
  }
  EXPECT_EQ(seen.size(), 16);
}

TEST(Dice, AreLeftAloneByOtherRulesOtherSubjectsAndEdits) {
  Table plain(rollers);
  Table busy(rollers + R"(game.rule("waste", { on = "r", priority = 1, actions = { "waste" } }))");
  busy.referee.edit({{EntityId("r1"), keys::kind, nil}});
  plain.run(3);
  busy.run(3);
  EXPECT_EQ(busy.get("r2", "rolls"), plain.get("r2", "rolls"));
}

TEST(Dice, OfARuleThatIsWokenAgainAndAgainAreNewEachTime) {
  Table table(R"(
    game.setup(function(world) for i = 1, 3 do world:thing("r" .. i, { type = "r" }) end end)
    game.action("poke", "", function(_, world) world:emit("poke"); world:emit("poke") end)
    game.action("roll", "", function(self, world) self.roll = world:random(1, 1 << 40) end)
    game.rule("poke", { on = "r", actions = { "poke" } })
    game.rule("roll", { when = "poke", actions = { "roll" } }))");
  table.run();
  std::set<Value> rolls;
  for (const Change& change : table.journal.present().changes) {
    rolls.insert(change.new_value);
  }
  EXPECT_EQ(rolls.size(), 6);
}

TEST(Dice, OfANamedStreamKeepTheirOrderThroughAnExtraMove) {
  const std::string script = R"(
    game.players { "a" }
    game.action("draw", "", function(self, world)
      self.plain = world:random(1, 1 << 40)
      self.card = world:random(1, 1 << 40, "deck")
    end)
    game.move("draw", { actions = { "draw" } })
    game.move("wait", {}))";
  Table direct(script);
  Table delayed(script);
  direct.play("draw");
  delayed.play("wait");
  delayed.play("draw");
  EXPECT_EQ(delayed.get("a", "card"), direct.get("a", "card"));
  EXPECT_NE(delayed.get("a", "plain"), direct.get("a", "plain"));
  delayed.play("draw");
  EXPECT_NE(delayed.get("a", "card"), direct.get("a", "card"));
}

TEST(Dice, ShuffleIntoEveryOrderAlike) {
  const Table table(R"(game.setup(function(world)
    for _ = 1, 6000 do
      local order = table.concat(world:shuffle { "a", "b", "c" })
      world.globals[order] = (world.globals[order] or 0) + 1
    end
  end))");
  for (const char* order : {"abc", "acb", "bac", "bca", "cab", "cba"}) {
    EXPECT_NEAR(table.global(order).as_real(), 1000, 110);
  }
}

TEST(Hypothetical, NeitherSeesNorDisturbsTheRealDice) {
  const std::string peek = R"(
    game.action("peek", "", function(self, world)
      if self.peeking then return end
      self.seen = world:imagine(function()
        self.peeking = true
        world:run()
        return world:get("r1").rolls
      end)
    end)
    game.rule("peek", { priority = 1, actions = { "peek" } }))";
  Table plain(rollers);
  Table peeking(rollers + peek);
  plain.run();
  peeking.run();
  EXPECT_EQ(peeking.get("r1", "rolls"), plain.get("r1", "rolls"));
  EXPECT_TRUE(peeking.global("seen").is(ValueType::list));
  EXPECT_NE(peeking.global("seen"), plain.get("r1", "rolls"));
}

}  // namespace
}  // namespace elsewhen
