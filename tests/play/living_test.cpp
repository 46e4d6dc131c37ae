#include <gmock/gmock.h>

#include "elsewhen/plans.h"
#include "elsewhen/replay.h"
#include "elsewhen/workbench.h"

#include "match_fixture.h"

/// Plans, rules that sleep, other times and limits on rewinding.

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Living : public InAFile {
protected:
  std::string console(std::string_view moment, std::string_view code) {
    const ConsoleReply reply = run_console(*match, at(moment), code);
    return reply.results.empty() ? "" : reply.results.front();
  }

  std::string where(std::string_view moment) { return to_label(get(moment, "mara", "location")); }
};

/// a - b - c - d in a row, where b to c takes three turns, and an island.
constexpr const char* corridor = R"(
  game.setup(function(world)
    for _, name in ipairs { "a", "b", "c", "d", "island" } do world:place(name) end
    world:connect("a", "b"); world:connect("b", "c", { length = 3 }); world:connect("c", "d")
    world:thing("mara", { type = "person", location = "a" })
  end)
  game.action("note", "", function(self, _, plan) self.ended = plan.reason or plan.type end)
  game.rule("note", { when = { "plan_done", "plan_cancelled" }, actions = { "note" } })
  game.action("look", "", function(self) self.at_dawn = self.location end)
  game.rule("look", { on = "person", when = "turn_start", actions = { "look" } })
)";

TEST_F(Living, AJourneyTakesThePortalsLengthsAndRunsAheadOfTheRules) {
  start(corridor);
  schedule_journey(*match, at("main"), EntityId("mara"), EntityId("d"));
  EXPECT_THAT(planned_values(match->world_at(at("main")), EntityId("mara"), keys::location),
              ElementsAre(std::pair(Turn(1), Value(EntityId("b"))),
                          std::pair(Turn(4), Value(EntityId("c"))),
                          std::pair(Turn(5), Value(EntityId("d")))));
  run("main", 6);
  EXPECT_THAT(query("SELECT turn || new FROM history WHERE key = 'at_dawn' ORDER BY turn"),
              ElementsAre("1b", "4c", "5d"));
  EXPECT_EQ(get("main", "mara", "ended"), Value("journey"));
  EXPECT_THAT(match->world_at(at("main")).all(kinds::plan), IsEmpty());
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Living, AContradictionCancelsTheRestOnOneBranchAlone) {
  start(corridor);
  console("main", "world:travel('mara', 'd')");
  run("main", 6);
  set("main@2", "mara", "location", EntityId("a"), "dragged");
  match->edit(at("main@2"), {{EntityId("b>c"), keys::kind, nil}}, "caved");
  match->fork(at("main@2"), "same");
  reopen();
  for (const char* branch : {"dragged", "caved", "same"}) {
    run(branch, 4);
  }
  EXPECT_EQ(where("same"), "d");
  EXPECT_EQ(where("caved"), "b");
  EXPECT_EQ(get("caved", "mara", "ended"), Value("b>c is gone"));
  EXPECT_EQ(get("dragged", "mara", "ended"), Value("mara.location is a, and not b"));
  EXPECT_THAT(query("SELECT turn FROM effects WHERE card = 'cancel_plan'"), ElementsAre("4", "4"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Living, ANewJourneyTakesThePlaceOfTheOld) {
  start(corridor);
  console("main", "world:travel('mara', 'd')");
  run("main", 2);
  schedule_journey(*match, at("main"), EntityId("mara"), EntityId("a"));
  run("main", 5);
  EXPECT_EQ(where("main"), "a");
  EXPECT_EQ(get("main", "mara", "ended"), Value("journey"));
}

TEST_F(Living, AStepIsAllOrNothingAndAForkCanStartBetweenTwoPlans) {
  start(corridor);
  console("main", R"(
    local bag = world:thing("bag", { location = "mara" })
    world:plan { subject = "mara", type = "first", steps = { { after = 1, set = { awake = true, location = bag } } } }
    world:plan { subject = bag, steps = { { turn = 1, expect = { torn = false }, set = { open = 1 } },
                                          { turn = 1, clear = { "open" }, set = { [world.globals] = { n = 2 } } } } })");
  match->step(at("main"));
  EXPECT_EQ(get("main", "mara", "awake"), nil);
  EXPECT_THAT(to_label(get("main", "mara", "ended")), HasSubstr("inside itself"));
  reopen();
  run("main", 1);
  EXPECT_EQ(get("main", "world", "n"), Value(2));
  EXPECT_THAT(query("SELECT new FROM history WHERE key = 'open' AND new NOT NULL"),
              ElementsAre("1"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Living, APlanThatCannotBeIsAnErrorThatChangesNothing) {
  start(corridor);
  run("main", 3);
  const std::string before = name({.end = at("main")});
  const auto refusal = [&](const char* code) {
    return message_from([&] { console("main", code); });
  };
  EXPECT_THAT(refusal("world:plan { steps = { { turn = 3, set = { x = 1 } } } }"),
              HasSubstr("cannot have a step in turn 3, as it is turn 3 already"));
  EXPECT_THAT(refusal("world:plan { steps = {} }"), HasSubstr("needs a step"));
  EXPECT_THAT(refusal("world:plan { steps = { { aftre = 1 } } }"), HasSubstr("no field 'aftre'"));
  EXPECT_THAT(refusal("world:plan { steps = { { after = 1, set = { kind = 'place' } } } }"),
              HasSubstr("engine's stat 'kind'"));
  EXPECT_THAT(refusal("world:travel('mara', 'island')"), HasSubstr("no path from 'a' to 'island'"));
  EXPECT_THAT(refusal("world:travel('mara', 'a')"), HasSubstr("there already"));
  const Value past = Value::list({Value::map({{"turn", 1}})});
  EXPECT_THAT(message_from([&] {
                match->edit(at("main"), {{EntityId("p"), keys::kind, kinds::plan},
                                         {EntityId("p"), "steps", past}});
              }),
              HasSubstr("in turn 1"));
  EXPECT_EQ(name({.end = at("main")}), before);
}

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

constexpr const char* seer = R"(
  game.action("roll", "", function(self, world) self.die = world:random(1000000) end)
  game.action("recall", "", function(self, world)
    self.then_ = world.turn > 2 and world:read(world.turn - 2, self, "die") or nil
  end)
  game.rule("roll", { actions = { "roll", "recall" } })
  game.trigger("long", "", function(_, world) return (world:read("alt") or 0) > 5 end)
  game.action("scry", "", function(self, world) self.there = world:read("alt", self, "die") end)
  game.rule("scry", { triggers = { "long" }, actions = { "scry" } })
)";

TEST_F(Living, ACardReadsItsOwnPastOnWhicheverBranchItIs) {
  start(seer);
  run("main", 5);
  set("main@3", "world", "die", 7, "other");
  reopen();
  run("other", 3);
  EXPECT_EQ(get("main@5", "world", "then_"), get("main@3", "world", "die"));
  EXPECT_EQ(get("other@4", "world", "then_"), get("main@2", "world", "die"));
  EXPECT_EQ(get("other@5", "world", "then_"), Value(7));
  EXPECT_THAT(message_from([&] { console("main", "world:read(5, 'world', 'die')"); }),
              HasSubstr("does not lie behind"));
  EXPECT_THAT(message_from([&] { console("main", "world:read('nope', 'world', 'die')"); }),
              AllOf(HasSubstr("no branch 'nope'"), HasSubstr("other")));
}

TEST_F(Living, WhatWasReadOfAnotherBranchStaysSoHoweverThatGrows) {
  start(seer);
  match->fork(at("main"), "alt", 99);
  run("alt", 3);
  run("main", 2);  // The trigger says no.
  run("alt", 4);
  run("main", 2);
  EXPECT_EQ(get("main@2", "world", "there"), nil);
  EXPECT_EQ(get("main", "world", "there"), get("alt@7", "world", "die"));

  run("alt", 4);
  match->relabel(match->find_branch("alt"), {"renamed"});
  reopen();
  EXPECT_THAT(flaws(), IsEmpty());
  EXPECT_FALSE(replay(*match, {.source = match->find_branch("main")}).divergence);
}

std::string nim_with(const std::string& limit) {
  return std::string(nim) + "game.rewinding('" + limit + R"(')
    game.action("save", "", function(_, world) if world.turn == 2 then world:checkpoint() end end)
    game.rule("save", { when = "turn_end", actions = { "save" } }))";
}

TEST_F(Living, PlayersGoBackOnlyToCheckpointsAndDesignersAnywhere) {
  start(nim_with("checkpoints"));
  match->play(at("main"), {"take 1", "take 1", "take 1", "take 1"});
  EXPECT_THAT(message_from([&] { match->play(at("main@3"), {"take 2"}); }),
              HasSubstr("only to a checkpoint"));
  EXPECT_THAT(message_from([&] {
                match->play(at("main@1"), {"take 2"}, {EntityId("second"), "x"});
              }),
              HasSubstr("only to a checkpoint"));
  EXPECT_EQ(match->history().branches().size(), 1U);
  EXPECT_TRUE(match->play(at("main@2"), {"take 2"}).forked);
  EXPECT_TRUE(match->play(at("main@0"), {"take 2"}).forked);
  EXPECT_TRUE(match->play(at("main@3"), {"take 2"}, {.branch = "designed"}).forked);
}

TEST_F(Living, PlayersGoBackOnlyAfterTheEnd) {
  start(nim_with("after_end"));
  match->play(at("main"), {"take 3", "take 3"});
  EXPECT_THAT(match->why_not_from(at("main@1")), HasSubstr("once the match has finished"));
  match->play(at("main"), {"take 3", "take 1"});
  EXPECT_TRUE(match->play(at("main@1"), {"take 2"}).forked);
}

}  // namespace
}  // namespace elsewhen::test
