#include <set>

#include <gmock/gmock.h>

#include "elsewhen/difference.h"

#include "support/errors.h"
#include "support/games.h"

/// Dice and hypotheticals.

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::HasSubstr;
using testing::IsEmpty;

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

TEST(Cards, OtherThanActionsMayNeitherWriteNorDraw) {
  for (const std::string deed : {"self.n = 1", "world:random()", "math.random(6)",
                                 "world:emit('e')", "world:end_turn()", "world:thing('t')"}) {
    Table table("game.prereq('p', '', function(self, world) " + deed +
                " end) game.rule('r', { prereqs = { 'p' } })");
    EXPECT_THAT(message_from([&] { table.run(); }), HasSubstr("only actions and the set-up"))
        << deed;
  }
}

TEST(Hypothetical, RunsWritesEventsAndTurnsAndLeavesNoRecord) {
  Table table(R"(
    game.setup(function(world) world:thing("seed", { size = 1 }) end)
    game.action("grow", "", function(self) self.size = self.size * 2 end)
    game.rule("grow", { on = { name = "seed" }, when = { "turn", "rain" }, actions = { "grow" } })
    game.trigger("dream", "", function(self, world)
      return not self.dreaming and { world:imagine(function(scratch)
        self.dreaming = true
        scratch:emit("rain", "seed")
        scratch:run(3)
        return scratch:get("seed").size, scratch.turn
      end) }
    end)
    game.action("tell", "", function(self, _, dream) self.dream = dream end)
    game.rule("dream", { triggers = { "dream" }, actions = { "tell" } }))");
  table.run();
  // 2 by then, doubled by the rain; the first turn to run is the rest of this one.
  EXPECT_EQ(table.global("dream"), Value::list({16, 3}));
  EXPECT_EQ(table.get("seed", "size"), Value(2));
  EXPECT_EQ(table.global("dreaming"), nil);
  EXPECT_EQ(table.journal.present().changes.size(), 2);
  EXPECT_EQ(table.journal.present().effects.size(), 2);
}

TEST(Hypothetical, LetsAPrereqLookAheadThroughMoves) {
  Table table(std::string(test::nim) + R"(
    local function mover_wins(world)
      for _, move in ipairs(world:moves()) do
        if move.move == "take" and world:imagine(function()
          world:play(move)
          return world.over or not mover_wins(world)
        end) then return true end
      end
      return false
    end
    game.prereq("winning", "", function(player, world)
      return not player.asking and world:imagine(function()
        for _, each in ipairs(world.players) do each.asking = true end
        return mover_wins(world)
      end)
    end)
    game.move("boast", { prereqs = { "winning" } }))");
  // Whoever is to move loses just when the heap is a multiple of four.
  for (int stones = 10; stones > 0; --stones) {
    EXPECT_EQ(table.moves().back() == "boast", stones % 4 != 0) << stones;
    table.play("take 1");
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

TEST(Hypothetical, ThatFailsIsUndoneAndOneThatNeverEndsIsStopped) {
  Table caught(R"(game.setup(function(world)
    world.globals.ok = pcall(world.imagine, world, function() world:thing("ghost"); error("no") end)
  end))");
  EXPECT_EQ(caught.global("ok"), Value(false));
  EXPECT_FALSE(caught.world.exists(EntityId("ghost")));

  Table endless(R"(
    game.action("again", "", function(_, world) world:imagine(function() world:run(2) end) end)
    game.rule("again", { actions = { "again" } }))");
  const World before = endless.world;
  EXPECT_THAT(message_from([&] { endless.run(); }), HasSubstr("nest at most 16 deep"));
  EXPECT_THAT(differences(before, endless.world), IsEmpty());
}

}  // namespace
}  // namespace elsewhen
