#include "elsewhen/value_json.h"

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// Red has 3 gold. The modifier `banner` is on line 27.
constexpr const char* camp = R"lua(local game = require "elsewhen"
game.players { { name = "red", team = "warm" }, { name = "blue", team = "cold" }, { name = "grey", team = "cold" } }
game.figure("hires", 'Those "hired", at C:\\new.\nAll.')
game.figure("hi", "")
game.setup(function(world)
  world:grid(5, 4, { stats = { type = "field" } })
  world:get("1,1").soil = "rock"
  world:thing("flag", { type = "flag", owner = world.players[1] })
  for _, player in ipairs(world.players) do player.gold = 3 end
end)
game.prereq("soft", "Nobody camps on rock.", function(_, _, chosen) return not chosen.to.soil end)
game.action("hire(might)", "Hire one of might {might}.", function(player, world, chosen, might)
  world:thing(chosen.who, { type = "unit", location = chosen.to, might = might })
  world:count(player, "hires")
end)
game.move("hire", { actions = { "hire(2)" }, steps = {
  { name = "who", text = "Whom to hire.", choices = { "scout", "knight", "giant" },
    cost = function(_, _, chosen) return { gold = ({ scout = 1, knight = 3, giant = 9 })[chosen.who] } end },
  { name = "to", word = "at", prereqs = { "soft" },
    choices = function(_, world) return { world:get("1,1"), world:get("2,1") } end } } })
game.action("raid", "Hit.", function(_, world) world:emit("hit", world:get("scout"), 5) world:emit("hit", world:get("flag"), 1) end)
game.action("ward", "Soak 1.", function(_, world, n) if n > 1 then world:alter(n - 1) else world:cancel() end end)
game.action("die", "Die.", function(self, world) world:destroy(self) end)
game.rule("ward", { when = "before hit", actions = { "ward" } })
game.rule("die", { when = "hit", actions = { "die" } })
game.move("raid", { listed = false, actions = { "raid" } })
game.modifier("banner", "Units have 1 more might.", { on = "flag", stat = "might", value = function(_, _, target, might)
  if target.type == "unit" then return might + 1 end end })
game.modifier("cheer", "Units are glad.", { on = "flag", stat = "glad", value = function(_, _, target)
  if target.type == "field" then error("not a unit") end return target.type == "unit" or nil end })
game.action("quit", "Give up.", function(player, world) world:count(world.globals, "hi", 7) world:drop_out(player) end)
game.action("pass", "Pass.", function(_, world) world:end_turn() end)
game.move("quit", { listed = false, actions = { "quit" } })
game.move("pass", { actions = { "pass" } })
game.look { resources = { { stat = "gold", limit = 10 } } }
)lua";

class Pricing : public CommandTest {
protected:
  Pricing() {
    folder.write("camp.lua", camp);
    text({"run", "camp.lua", "-o", "m.db", "--turns", "0"});
  }
};

TEST_F(Pricing, MovesAreListedBareOrWithTheirCosts) {
  EXPECT_EQ(text({"moves", "m.db"}), "hire scout at 2,1\nhire knight at 2,1\npass\n");
  EXPECT_EQ(text({"moves", "m.db", "--costs"}),
            "hire scout at 2,1   1 gold\nhire knight at 2,1  3 gold\npass                free\n");
  EXPECT_EQ(json({"moves", "m.db"}).at("costs").at("hire scout at 2,1"),
            from_json(R"([{"payer": "red", "resource": "gold", "amount": 1, "available": 3}])"));
  EXPECT_EQ(text({"moves", "m.db", "--why", "hire knight 2,1"}),
            "'hire knight 2,1' is legal, and costs 3 gold\n");
  EXPECT_THAT(text({"moves", "m.db", "--why", "hire giant at 2,1"}, 1), HasSubstr("9 gold"));
  const Value dear = json({"moves", "m.db", "--why", "hire giant at 2,1"}, 1);
  EXPECT_EQ(at(dear, "prereq"), "cost");
  EXPECT_EQ(at(dear, "cost/0/amount"), 9);
  EXPECT_THAT(error({"moves", "m.db", "--why", "pass", "--after", "hire"}), HasSubstr("--after"));
}

TEST_F(Pricing, TheNextStepGivesEachPickItsPriceOrWhatForbidsIt) {
  EXPECT_THAT(
      text({"moves", "m.db", "--after", "hire"}),
      AllOf(HasSubstr("Next, who: Whom to hire.\n"), HasSubstr("  scout   1 gold  hire scout …\n"),
            HasSubstr("  giant   9 gold  no: ")));
  const Value next = json({"moves", "m.db", "--after", "hire knight"});
  EXPECT_EQ(at(next, "cost/0/amount"), 3);
  EXPECT_EQ(at(next, "step/picks/0/prereq"), "soft");
  EXPECT_EQ(at(next, "step/picks/1/move"), "hire knight at 2,1");
  EXPECT_EQ(at(next, "step/picks/1/whole"), true);
  EXPECT_EQ(at(json({"moves", "m.db", "--after", "pass"}), "whole"), true);
  EXPECT_THAT(text({"moves", "m.db", "--after", "hire", "--as", "blue"}, 1),
              HasSubstr("the move of red"));

  text({"play", "m.db", "hire knight at 2,1"});
  EXPECT_THAT(text({"moves", "m.db", "--after", "hire"}, 1),
              AllOf(HasSubstr("No legal move starts"), HasSubstr("  scout   1 gold  no: ")));
}

TEST_F(Pricing, APriceOfOneNamesTheUnit) {
  folder.write("day.lua", R"(local game = require "elsewhen"
game.players { "a" }
game.setup(function(world) world:get("a").hours = 5 end)
game.move("nap", { steps = { { name = "length", choices = { 1, 2 },
  cost = function(_, _, chosen) return { hours = chosen.length } end } } })
game.look { resources = { { stat = "hours", unit = "hour" } } }
)");
  text({"run", "day.lua", "-o", "day.db", "--turns", "0"});
  EXPECT_EQ(text({"moves", "day.db", "--costs"}), "nap 1  1 hour\nnap 2  2 hours\n");
  EXPECT_EQ(text({"moves", "day.db", "--why", "nap 1"}), "'nap 1' is legal, and costs 1 hour\n");
  EXPECT_THAT(text({"moves", "day.db", "--after", "nap"}), HasSubstr("1 hour "));
  EXPECT_EQ(at(json({"moves", "day.db", "--why", "nap 1"}), "cost/0/resource"), "hours");
}

TEST_F(Pricing, AMoveWithTooManyChoicesSaysSoAndStillHasSteps) {
  folder.write("many.lua", R"(local game = require "elsewhen"
game.players { "a" }
local cards = {}
for i = 1, 40 do cards[i] = i end
game.move("keep", { steps = { { name = "cards", choices = cards, count = 5 } } })
)");
  text({"run", "many.lua", "-o", "many.db", "--turns", "0"});
  EXPECT_THAT(call({"moves", "many.db"}).err, HasSubstr("too many to list"));
  EXPECT_THAT(text({"moves", "many.db", "--after", "keep"}), HasSubstr("cards (5 of these"));
}

TEST_F(Pricing, WhyListsTheModifiersAlsoOfAStatThatWasNeverStored) {
  text({"play", "m.db", "hire scout at 2,1"});
  EXPECT_THAT(text({"why", "m.db", "scout.might"}),
              AllOf(HasSubstr("scout.might is 2"), HasSubstr("\"Hire one of might 2.\""),
                    HasSubstr("Its effective value is 3, by 1 modifier:\n"
                              "  2 → 3  banner from flag  (camp.lua:27)\n")));
  const Value glad = json({"why", "m.db", "scout.glad"});
  EXPECT_EQ(at(glad, "value"), nil);
  EXPECT_EQ(at(glad, "effective"), true);
  EXPECT_EQ(at(glad, "modifiers/0/description"), "Units are glad.");
  EXPECT_THAT(text({"why", "m.db", "1,1.glad"}), HasSubstr("not a unit"));

  EXPECT_THAT(text({"why", "m.db", "--rule", "banner", "--on", "flag"}),
              HasSubstr("from flag, it makes scout.might 3 instead of 2"));
  EXPECT_EQ(at(json({"why", "m.db", "--rule", "banner", "--on", "red"}), "fired"), false);
  text({"edit", "m.db", "rule:banner.enabled=false"});
  EXPECT_EQ(at(json({"why", "m.db", "scout.might"}), "effective"), 2);
  EXPECT_THAT(text({"why", "m.db", "--rule", "banner", "--on", "scout"}),
              HasSubstr("switched off"));
  EXPECT_THAT(text({"check", "camp.lua", "--matches", "1", "--turns", "1"}),
              HasSubstr("no card asked for an effective 'glad'"));
}

TEST_F(Pricing, LogAndWhyTellWhatBeforeRulesDid) {
  text({"play", "m.db", "hire scout at 2,1", "raid"});
  EXPECT_THAT(text({"log", "m.db"}),
              AllOf(HasSubstr("new thing  location=2,1  might=2  type=\"unit\"\n"),
                    HasSubstr("alters hit  5 → 4\n"), HasSubstr("scout  destroyed\n"),
                    HasSubstr("cancels hit\n"), Not(HasSubstr("_cancelled"))));
  EXPECT_THAT(text({"log", "m.db", "--all"}),
              AllOf(HasSubstr("_cancelled"), HasSubstr("scout.might")));
  EXPECT_THAT(text({"why", "m.db", "--rule", "die", "--on", "flag"}),
              HasSubstr("the event 'hit' was cancelled by the rule 'ward', at camp.lua:22"));
  EXPECT_EQ(at(json({"why", "m.db", "--rule", "ward", "--on", "flag"}), "fired"), true);
}

TEST_F(Pricing, ShowGivesTeamsResourcesAndFiguresAndGroupsPlacesThatAreAlike) {
  text({"play", "m.db", "hire scout at 2,1", "pass", "quit"});
  EXPECT_THAT(text({"show", "m.db"}), AllOf(HasSubstr("  red   team warm  Gold 2/10\n"
                                                      "  blue  team cold  Gold 3/10  out\n"),
                                            HasSubstr("figures  red  blue  grey  world\n"),
                                            HasSubstr("  hires    1     0     0"),
                                            HasSubstr("  type=\"field\"  soil=\"rock\": 1,1\n"),
                                            HasSubstr("  type=\"field\": 1,2 1,3 ")));
  EXPECT_EQ(
      at(json({"show", "m.db"}), "players/1"),
      from_json(R"({"player": "blue", "team": "cold", "out": true, "resources": {"gold": 3}})"));
}

TEST_F(Pricing, TheFiguresViewHoldsEachBranchsOwnTip) {
  text({"play", "m.db", "hire scout at 2,1", "pass", "hire knight at 2,1", "quit"});
  text({"fork", "m.db", "--at", "main@1", "--name", "later"});
  text({"fork", "m.db", "--at", "main@1.1", "--name", "early"});
  EXPECT_THAT(
      sqlite("m.db",
             "SELECT branch, coalesce(player, '-'), figure, value FROM figures "
             "WHERE value > 0 ORDER BY 1, 2"),
      ElementsAre("later|red|hires|1", "main|-|hi|7", "main|blue|hires|1", "main|red|hires|1"));
  EXPECT_THAT(sqlite("m.db",
                     "SELECT figure, count(*), description FROM figures WHERE branch = 'early' "
                     "GROUP BY 1, 3"),
              ElementsAre("hi|3|", "hires|3|Those \"hired\", at C:\\new.\nAll."));
}

}  // namespace
}  // namespace elsewhen::test
