#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/games.h"
#include "what_ran.h"

namespace elsewhen {
namespace {

using test::cards_run;
using test::log_of;
using test::message_from;
using test::Table;
using test::with_log;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Events, WaitForTheFiringToEndAndThenRunDepthFirst) {
  Table table(with_log(R"(
    noting("start", {}, function(_, world)
      world:emit("one"); world:emit("two"); world.globals.log = world.globals.log .. " done"
    end)
    noting("on_two", { when = "two" })
    noting("on_one", { when = "one" }, function(_, world) world:emit("deeper") end)
    noting("also_on_one", { when = "one" })
    noting("on_deeper", { when = "deeper" }))"));
  table.run();
  EXPECT_EQ(log_of(table),
            "start:world done on_one:world on_deeper:world also_on_one:world on_two:world");
  std::vector<std::size_t> parents;
  for (const Effect& effect : table.journal.present().effects) {
    parents.push_back(effect.parent);
  }
  EXPECT_THAT(parents, ElementsAre(0, 1, 2, 1, 1));
}

TEST(Events, BuiltInOnesCarryTheirDetailsAndTheSetUpAndEditsEmitNone) {
  Table table(R"(
    local function keep(event)
      game.action(event, "", function(self, world, detail)
        world.globals[event] = { self, detail }
      end)
      game.rule(event, { on = "rat", when = event, actions = { event } })
    end
    keep "created"; keep "destroyed"; keep "moved"; keep "changed"
    game.setup(function(world)
      world:place("a"); world:place("b")
      world:thing("old", { type = "rat", hp = 1 }).location = "a"
    end)
    game.action("act", "", function(_, world)
      local old = world:get("old")
      if world.turn == 1 then old.location = "b"; old.hp = 2 else world:destroy(old) end
      world:thing("young" .. world.turn, { type = "rat" })
    end)
    game.rule("act", { actions = { "act" } }))");
  table.referee.edit({{EntityId("old"), "hp", 0}});
  for (const char* event : {"created", "moved", "changed"}) {
    EXPECT_EQ(table.global(event), nil);
  }
  table.run(2);
  EXPECT_EQ(to_string(table.global("created")), "[young2]");
  EXPECT_EQ(to_string(table.global("moved")), "[old, {from: a, to: b}]");
  EXPECT_EQ(to_string(table.global("changed")), R"([old, {key: "hp", new: 2, old: 0}])");
  EXPECT_EQ(to_string(table.global("destroyed")),
            R"([old, {hp: 2, kind: "thing", location: b, type: "rat"}])");
}

TEST(Events, AFiringIsRecordedOnlyIfItOrWhatItSetsOffChangesSomething) {
  Table table(R"(
    game.action("nothing", "", function(self, world) self.same = nil; world:emit("unheard") end)
    game.action("shout", "", function(_, world) world:emit("noise") end)
    game.action("hear", "", function(self, world) self.heard = world.turn == 1 or self.heard end)
    game.rule("idle", { actions = { "nothing" } })
    game.rule("loud", { actions = { "nothing", "shout", "nothing" } })
    game.rule("ears", { when = "noise", actions = { "nothing", "hear" } }))");
  table.run();
  EXPECT_THAT(table.journal.present().effects,
              ElementsAre(Effect{"loud", "shout", "game.lua:3", "", world_entity, 0},
                          Effect{"ears", "hear", "game.lua:4", "noise", world_entity, 1}));
  table.run();
  EXPECT_EQ(table.referee.turn(), Turn(2));
  EXPECT_THAT(table.journal.present().effects, IsEmpty());
  EXPECT_TRUE(table.journal.present().is_over());
}

TEST(Events, ThatSetEachOtherOffForEverNameTheLoopAndAreUndone) {
  Table table(R"(
    game.action("ping", "", function(self, world) self.n = (self.n or 0) + 1; world:emit("ping") end)
    game.action("pong", "", function(_, world) world:emit("pong") end)
    game.rule("serve", { when = { "turn", "pong" }, actions = { "ping" } })
    game.rule("return", { when = "ping", actions = { "pong" } }))");
  EXPECT_THAT(
      message_from([&] { table.run(); }),
      AllOf(HasSubstr("more than 1000 deep"),
            HasSubstr("'return' on 'world' sets off 'serve' on 'world' sets off 'return'")));
  EXPECT_EQ(table.global("n"), nil);
  EXPECT_EQ(table.referee.turn(), Turn(0));
}

TEST(Events, ThatMultiplyAndWritesThatNeverEndStopAtTheStepBudget) {
  const GameHost host{.budgets = {.step_size = 500}};
  Table fan(test::lua_game(R"(
    game.action("split", "", function(_, world, depth)
      if (depth or 0) < 30 then for _ = 1, 2 do world:emit("split", nil, (depth or 0) + 1) end end
    end)
    game.rule("split", { when = { "turn", "split" }, actions = { "split" } }))",
                           host));
  EXPECT_THAT(message_from([&] { fan.run(); }), HasSubstr("more than 500 firings"));
  Table loop(test::lua_game(R"(
    game.action("count", "", function(self) for i = 1, math.huge do self.n = i end end)
    game.rule("count", { actions = { "count" } }))",
                            host));
  EXPECT_THAT(message_from([&] { loop.run(); }), HasSubstr("more than 500 changes"));
}

constexpr const char* duel = R"(
  game.players { "red" }
  game.setup(function(world)
    world:thing("knight", { type = "knight", hp = 10 })
    world:thing("page", { hp = 10 })
  end)
  game.action("strike", "", function(_, world, damage)
    world:emit("hit", "knight", damage)
    world:emit("hit", "page", damage)
  end)
  game.move("strike", { choices = { 1, 2, 5 }, actions = { "strike" } })
  game.action("wound", "", function(self, _, damage) self.hp = self.hp - damage end)
  game.action("absorb", "", function(_, world, damage)
    if damage > 1 then world:alter(damage - 1) else world:cancel() end
  end)
  game.rule("wound", { when = "hit", priority = 9, actions = { "wound" } })
  game.rule("armour", { on = "knight", when = "before hit", actions = { "absorb" } })
  game.rule("shield", { on = "knight", when = "before hit", actions = { "absorb" } })
)";

TEST(BeforeEvents, AlterOneEventInTurnAheadOfAllItsRules) {
  Table table(duel);
  table.play("strike 5");
  EXPECT_EQ(table.get("knight", "hp"), Value(7));
  EXPECT_EQ(table.get("page", "hp"), Value(5));
  EXPECT_THAT(cards_run(table), ElementsAre("strike", "absorb", "absorb", "wound", "wound"));
}

TEST(BeforeEvents, CancelWhatFollowsAndAreRecordedWithoutChangingTheHash) {
  Table table(duel);
  table.referee.edit({{EntityId("page"), "hp", 9}});
  const Hash expected = table.world.hash();
  table.referee.edit({{EntityId("page"), "hp", 10}});
  table.play("strike 1");
  EXPECT_EQ(table.world.hash(), expected);
  EXPECT_THAT(cards_run(table), ElementsAre("strike", "absorb", "wound"));
  EXPECT_EQ(table.journal.present().effects[1].event, Text("before hit"));
}

TEST(BeforeEvents, ComeBetweenAMovesCostAndItsActions) {
  Table table(R"(
    game.players { "red" }
    game.setup(function(world) world:get("red").mana = 5 end)
    game.action("cast", "", function(player, _, power) player.cast = power end)
    game.move("cast", { choices = { 1, 2 }, cost = { mana = 1 }, actions = { "cast" } })
    game.action("ward", "", function(_, world, it)
      if it.choice == 1 then world:cancel() else world:alter { move = it.move, choice = 7 } end
    end)
    game.rule("ward", { when = "before move", actions = { "ward" } }))");
  table.play("cast 1");
  EXPECT_EQ(table.get("red", "cast"), nil);
  table.play("cast 2");
  EXPECT_EQ(table.get("red", "cast"), Value(7));
  EXPECT_EQ(table.get("red", "mana"), Value(3));
}

TEST(BeforeEvents, AreTheOnlyPlaceToCancelAndCannotPrecedeWhatHasHappened) {
  Table table(std::string(duel) + R"(game.rule("late", { when = "hit", actions = { "absorb" } }))");
  EXPECT_THAT(message_from([&] { table.play("strike 5"); }),
              HasSubstr("only a rule that runs before"));
  EXPECT_EQ(table.get("knight", "hp"), Value(10));
  EXPECT_THAT(message_from([] { test::lua_game("game.rule('r', { when = 'before destroyed' })"); }),
              HasSubstr("no rule can run 'before destroyed'"));
}

TEST(BeforeEvents, ThatSetEachOtherOffForEverAreNamedAndUndone) {
  Table table(std::string(duel) + R"(
    game.action("riposte", "", function(self, world) self.hp = self.hp + 1; world:emit("hit", self, 9) end)
    game.rule("riposte", { on = "knight", when = "before hit", actions = { "riposte" } }))");
  EXPECT_THAT(message_from([&] { table.play("strike 5"); }),
              AllOf(HasSubstr("more than 1000 deep"), HasSubstr("'riposte' on 'knight' sets off")));
  EXPECT_EQ(table.get("knight", "hp"), Value(10));
}

}  // namespace
}  // namespace elsewhen
