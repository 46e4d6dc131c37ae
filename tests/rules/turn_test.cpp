#include <gmock/gmock.h>

#include "elsewhen/difference.h"
#include "elsewhen/standings.h"

#include "support/errors.h"
#include "support/games.h"

/// The order of a turn: rules, events, moves and results.

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// `noting(name, rule, act)` declares a rule that adds `name:subject` to world.log, and then acts.
std::string with_log(const std::string& script) {
  return R"(
    local function noting(name, rule, act)
      game.action(name, "", function(self, world, detail)
        world.globals.log = (world.globals.log and world.globals.log .. " " or "") .. name .. ":" .. self
        if act then act(self, world, detail) end
      end)
      rule.actions = { name }
      if rule.move then rule.move = nil; game.move(name, rule) else game.rule(name, rule) end
    end
  )" + script;
}

std::string log_of(const Table& table) {
  return to_label(table.global("log"));
}

TEST(Turn, RunsRulesByPriorityThenAsListedAndSubjectsInNaturalOrder) {
  Table table(with_log(R"(
    game.setup(function(world)
      for _, name in ipairs { "w10", "w2" } do world:thing(name, { type = "w" }) end
    end)
    noting("closing", { when = "turn_end" })
    noting("z", { on = "w" })
    noting("a", {})
    noting("urgent", { priority = 5, on = { name = "w10" } })
    noting("off", { enabled = false })
    noting("opening", { when = "turn_start", on = "w" }))"));
  table.run();
  EXPECT_EQ(log_of(table), "opening:w2 opening:w10 urgent:w10 z:w2 z:w10 a:world closing:world");
}

TEST(Turn, PicksSubjectsBySeveralTypesByKindAndByMembership) {
  Table table(with_log(R"(
    game.setup(function(world)
      world:thing("cat", { type = "cat" }); world:thing("dog", { type = "dog" }); world:place("den")
      world:join("dog", world:character("pack")); world:join("den", "pack")
    end)
    noting("pets", { on = { "dog", "cat" } })
    noting("places", { on = "place" })
    noting("pack", { on = { members = "pack" } }))"));
  table.run();
  EXPECT_EQ(log_of(table), "pets:cat pets:dog places:den pack:den pack:dog");
}

TEST(Turn, SkipsSubjectsThatDiedAndThoseBornDuringThePass) {
  Table table(with_log(R"(
    game.setup(function(world) for i = 1, 3 do world:thing("c" .. i, { type = "c" }) end end)
    noting("act", { on = "c" }, function(self, world)
      if self.name == "c1" then world:destroy("c2"); world:thing("c9", { type = "c" }) end
    end))"));
  table.run();
  EXPECT_EQ(log_of(table), "act:c1 act:c3");
}

TEST(Turn, NeedsAnyTriggerAndAllPrereqsAndPassesOnWhatTheTriggerReturned) {
  Table table(R"(
    game.trigger("never", "", function() return false end)
    game.trigger("later", "", function(_, world) return world.turn >= 2 and { at = world.turn } end)
    game.prereq("yes", "", function() return true end)
    game.prereq("odd", "", function(_, _, found) return found.at % 2 == 1 end)
    game.action("note", "", function(self, _, found) self["at" .. found.at] = true end)
    game.rule("r", { triggers = { "never", "later" }, prereqs = { "yes", "odd" }, actions = { "note" } }))");
  table.run(4);
  EXPECT_EQ(table.global("at3"), Value(true));
  for (const char* key : {"at1", "at2", "at4"}) {
    EXPECT_EQ(table.global(key), nil);
  }
}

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

TEST(Failure, NamesFileLineCardAndSubjectAndLeavesNoWrite) {
  Table table(
      R"(game.setup(function(world) world:thing("w1", { type = "w" }); world:thing("w2", { type = "w" }) end)
    game.action("stumble", "", function(self)
      self.a = 1; self.b = 2
      if self.name == "w2" then return self.missing + 1 end
    end)
    game.rule("walk", { on = "w", actions = { "stumble" } }))");
  const World before = table.world;
  const Error error = test::error_from([&] { table.run(); });
  EXPECT_EQ(error.kind(), ErrorKind::card_failed);
  EXPECT_EQ(error.where(), "game.lua:4");
  EXPECT_THAT(error.cause(), AllOf(HasSubstr("'stumble'"), HasSubstr("'w2'"), HasSubstr("turn 1")));
  EXPECT_THAT(differences(before, table.world), IsEmpty());
}

TEST(Moves, AreTheChoicesThatPassThePrereqs) {
  Table table(test::nim);
  for (const char* move : {"take 3", "take 3", "take 2"}) {
    table.play(move);
  }
  EXPECT_THAT(table.moves(), ElementsAre("take 1", "take 2"));
  EXPECT_THAT(message_from([&] { table.play("take 3"); }),
              HasSubstr("the prereq 'enough' forbids it (\"The heap holds that many stones.\")"));
  EXPECT_THAT(message_from([&] { table.play("take 4"); }), HasSubstr("take 1 and take 2"));
  table.play("take 2");
  EXPECT_EQ(table.global("_result"), Value("second"));
  EXPECT_EQ(table.referee.turn(), Turn(4));
  EXPECT_THAT(table.moves(), IsEmpty());
  EXPECT_THAT(message_from([&] { table.play("take 1"); }), HasSubstr("has finished"));
}

TEST(Moves, FollowTheOpeningAndComeBeforeTheTurnsEndWhichKnowsWhoseTurnItWas) {
  Table table(with_log(R"(
    game.players { "a", "b" }
    noting("open", { when = "turn_start" })
    noting("each", {})
    noting("wait", { move = true })
    noting("pass", { move = true }, function(_, world) world:end_turn() end)
    noting("close", { when = "turn_end" }, function(self, _, player) self.closed_by = player end))"));
  table.play("wait");
  EXPECT_EQ(player_to_move(table.world), EntityId("a"));
  table.play("pass");
  EXPECT_EQ(log_of(table), "open:world each:world wait:a pass:a close:world");
  EXPECT_EQ(table.global("closed_by"), Value(EntityId("a")));
  EXPECT_EQ(player_to_move(table.world), EntityId("b"));
  std::vector<MoveKind> kinds;
  for (const Move& move : table.journal.present().moves) {
    kinds.push_back(move.kind);
  }
  EXPECT_THAT(
      kinds, ElementsAre(MoveKind::world, MoveKind::decision, MoveKind::decision, MoveKind::world));
}

TEST(Moves, AndEditsThatChangeNothingStillTakeATick) {
  Table table(R"(game.players { "a" }; game.move("wait", {}))");
  table.play("wait");
  table.referee.edit({{world_entity, "unset", nil}});
  EXPECT_EQ(table.journal.present().moves.at(0).last_tick, Tick(1));
  EXPECT_EQ(table.journal.present().moves.at(1).last_tick, Tick(2));
}

TEST(Moves, AnOpeningThatEndsItsTurnSkipsThePlayer) {
  Table table(R"(
    game.players { "a", "b", "c" }
    game.action("stun", "", function(_, world, player) if player.name == "b" then world:end_turn() end end)
    game.rule("stun", { when = "turn_start", actions = { "stun" } })
    game.action("pass", "", function(_, world) world:end_turn() end)
    game.move("pass", { actions = { "pass" } }))");
  table.play("pass");
  table.play("pass");
  EXPECT_EQ(table.referee.turn(), Turn(3));
  EXPECT_EQ(table.journal.present().moves.at(0).player, EntityId("c"));
}

TEST(Moves, AParserMayOnlyProposeAndAnUnlistedMoveIsOfferedToNobody) {
  Table table(R"(
    game.players { "a" }
    game.prereq("small", "Is small.", function(_, _, n) return n < 9 end)
    game.move("n", { choices = { 1, 2 }, prereqs = { "small" }, parse = function(_, _, text)
      if text == "any" then return { 1, 2 } end
      if text == "moon" then return nil, "there is no moon" end
      return { tonumber(text:match("%d+")) }
    end })
    game.move("secret", { listed = false }))");
  EXPECT_THAT(table.moves(), ElementsAre("n 1", "n 2"));
  EXPECT_EQ(table.referee.judge("#2!").decision, (Decision{"n", 2}));
  EXPECT_EQ(table.referee.judge("3").decision, std::nullopt);
  EXPECT_EQ(table.referee.judge("9").prereq, Text("small"));
  EXPECT_EQ(table.referee.judge("moon").reason, "there is no moon");
  EXPECT_THAT(table.referee.judge("any").reason, HasSubstr("ambiguous between n 1 and n 2"));
  EXPECT_EQ(table.referee.judge("secret").decision, (Decision{"secret", nil}));
}

/// The result, and then each player's rank and score, after a set-up that finishes in that way.
std::string result_of(const std::string& finishing) {
  const Table table(R"(
    game.players { { name = "a", team = "north" }, "b", { name = "c", team = "north" } }
    game.setup(function(world) )" +
                    finishing + " end)");
  std::string text = to_label(table.global("_result"));
  for (const auto& [player, rank, score] : standings_of(table.world)) {
    text += " " + std::to_string(*rank) + "/" + to_string(score);
  }
  return text;
}

TEST(Result, GivesEveryPlayerARankAndAScore) {
  EXPECT_EQ(result_of("world:win('b')"), "b 2/0 1/1 2/0");
  EXPECT_EQ(result_of("world:win('c')"), "north 1/1 2/0 1/1");
  EXPECT_EQ(result_of("world:win('north'); world:win('b')"), "north 1/1 2/0 1/1");
  EXPECT_EQ(result_of("world:finish()"), "draw 1/0.5 1/0.5 1/0.5");
  EXPECT_EQ(result_of("world:finish { 'c', 'b' }"), "c 3/0 2/0 1/1");
  EXPECT_EQ(result_of("world:finish { a = 7, b = 7, c = 2.5 }"), "draw 1/7 1/7 2/2.5");
  EXPECT_EQ(result_of("world:finish { { player = 'north', rank = 2 }, { player = 'b', rank = 2, "
                      "score = -1 } }"),
            "lost 2/0 2/-1 2/0");
  EXPECT_EQ(result_of("world:lose(); world:win('b')"), "lost 2/0 2/0 2/0");
  EXPECT_THAT(message_from([] { result_of("world:win('z')"); }), HasSubstr("There are a, b and c"));
}

TEST(Result, CannotBeMistakenForAPlayerOrATeam) {
  EXPECT_THAT(message_from([] { const Table table("game.players { 'draw', 'b' }"); }),
              HasSubstr("no player or team can be called 'draw'"));
  EXPECT_THAT(
      message_from([] { const Table table("game.players { { name = 'a', team = 'lost' } }"); }),
      HasSubstr("no player or team can be called 'lost'"));
}

TEST(Decks, AreStatsSoAnEditChangesWhatTheRuleDoesAndAWrongCardIsRefused) {
  Table table(R"(
    game.action("up", "", function(self) self.n = (self.n or 0) + 1 end)
    game.action("double", "", function(self) self.n = self.n * 2 end)
    game.rule("count", { actions = { "up" } }))");
  const EntityId rule("rule:count");
  table.run();
  table.referee.edit({{rule, keys::actions, Value::list({"up", "double"})}});
  table.run();
  EXPECT_EQ(table.global("n"), Value(4));
  EXPECT_THAT(message_from([&] {
                table.referee.edit({{rule, keys::actions, Value::list({"down"})}});
              }),
              HasSubstr("no action card 'down'. There are double and up"));
  EXPECT_EQ(table.world.get(rule, keys::actions), Value::list({"up", "double"}));
}

}  // namespace
}  // namespace elsewhen
