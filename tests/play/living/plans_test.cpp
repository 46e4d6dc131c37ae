#include "elsewhen/plans.h"

#include "living_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Planning : public Living {
protected:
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

TEST_F(Planning, AJourneyTakesThePortalsLengthsAndRunsAheadOfTheRules) {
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

TEST_F(Planning, AContradictionCancelsTheRestOnOneBranchAlone) {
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

TEST_F(Planning, ANewJourneyTakesThePlaceOfTheOld) {
  start(corridor);
  console("main", "world:travel('mara', 'd')");
  run("main", 2);
  schedule_journey(*match, at("main"), EntityId("mara"), EntityId("a"));
  run("main", 5);
  EXPECT_EQ(where("main"), "a");
  EXPECT_EQ(get("main", "mara", "ended"), Value("journey"));
}

TEST_F(Planning, AStepIsAllOrNothingAndAForkCanStartBetweenTwoPlans) {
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

TEST_F(Planning, APlanThatCannotBeIsAnErrorThatChangesNothing) {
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

}  // namespace
}  // namespace elsewhen::test
