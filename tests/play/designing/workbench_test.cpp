#include "elsewhen/workbench.h"

#include <atomic>
#include <thread>

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Workbench : public InAFile {
protected:
  ConsoleReply console(const std::string& code, const char* moment = "main") {
    return run_console(*match, at(moment), code);
  }

  Outcome adopt(const std::string& script) {
    const std::string code = "local game = require 'elsewhen' " + script;
    return adopt_version(*match, at("main"),
                         revise_rules(*match, at("main"), {{"game.lua", code}}));
  }

  std::string stat(const char* entity, const char* key) {
    return to_string(get("main", entity, key));
  }
};

TEST_F(Workbench, TheConsoleAnswersWithoutWritingToAMatchThatIsOpenForReading) {
  start(nim);
  reopen(Access::read);
  EXPECT_THAT(console("world:get('heap').stones + 1, 'a', {1, 2}, nil, print").results,
              ElementsAre("11", "a", "[1, 2]", "nil", "function"));
  const ConsoleReply reply = console("for _, m in ipairs(world:moves()) do print(m.choice) end");
  EXPECT_THAT(reply.printed, ElementsAre("1", "2", "3"));
  EXPECT_FALSE(reply.outcome);
  EXPECT_FALSE(console("h = world:get 'heap' h.stones = 1 h.stones = 10").outcome);
  EXPECT_FALSE(console("world:destroy(world:thing {})").outcome);
  EXPECT_THAT(console("h").results, ElementsAre("nil"));
}

TEST_F(Workbench, TheConsoleReadsTheVeryTickInsideAStep) {
  start(counters);
  run("main", 1);
  EXPECT_THAT(console("world:get('c1').last ~= nil, world:get('c1').total", "main@1.1").results,
              ElementsAre("true", "0"));
  EXPECT_TRUE(console("world:get('c1').total = -1", "main@1.1").outcome.value().forked);
}

TEST_F(Workbench, TheConsoleLeavesTheWorldAsTheSameCodeInASetUpWould) {
  const std::string before = R"(
    world:grid(3, 1)
    world:thing("box", { location = "1,1" }) world:thing("bag", { location = "box" })
    world:join("bag", world:character "old")
    world:thing("pip", { location = "3,1" }) )";
  const std::string code = R"(
    world:get("bag").location = "2,1" world:get("box").location = "bag"
    local ant = world:thing { type = "ant", location = world:place { depth = 2 } }
    world:thing("crumb", { location = ant })
    world:connect(ant.location, "1,1", { layer = "tunnel" })
    world:join(ant, world:character "nest") world:destroy "old"
    world:get("1,1>2,1").destination = ant
    world:destroy "3,1" world:thing("3,1", { location = "2,1" }) world:portal("2,1", "3,1")
    world:get("1,1").x = nil )";
  start("game.setup(function(world) " + before + " end)");
  console(code);
  const Table expected("game.setup(function(world) " + before + code + " end)");
  EXPECT_EQ(match->world_at(at("main")).hash(), expected.world.hash());
  EXPECT_EQ(match->history().moves(BranchId(1), Turn(0)).size(), 2U);
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Workbench, AConsoleErrorNamesItsLineAndRecordsNothing) {
  start(nim);
  const Moment tip = at("main");
  const auto failure = [this](const std::string& code) {
    return message_from([&] { console("world:get('heap').stones = 1\n" + code); });
  };
  EXPECT_EQ(failure("error 'no'"), "console:2: no");
  EXPECT_THAT(failure("x = = 1"), HasSubstr("console:2: unexpected symbol"));
  EXPECT_THAT(failure("world:destroy 'ghost'"), HasSubstr("console:2: 'ghost' does not exist"));
  EXPECT_THAT(failure("world:emit 'rain'"), HasSubstr("console:2: an edit cannot emit"));
  EXPECT_THAT(failure("world:end_turn()"), HasSubstr("console: an edit cannot end the turn"));
  EXPECT_THAT(failure("world:win 'first'"), HasSubstr("an edit cannot finish the match"));
  EXPECT_THAT(failure("world:chance(0.5, 'deck')"), HasSubstr("named stream"));
  EXPECT_EQ(at("main"), tip);
  EXPECT_EQ(stat("heap", "stones"), "10");
}

constexpr const char* two_cards = R"(
game.action("a", "", function() end)
game.action("b", "", function() end)
)";

TEST_F(Workbench, ANewVersionKeepsEditedDecksUnlessItChangesThemItself) {
  const std::string cards = two_cards;
  start(cards +
        R"(game.rule("kept", { actions = { "a" } }) game.rule("redone", { actions = { "a" } })
                   game.rule("deleted", {}) game.rule("dropped", {}))");
  console(R"(world:get("rule:kept").actions = {} world:get("rule:redone").actions = {}
             world:get("rule:kept").order = 9 world:destroy "rule:deleted")");
  match->edit(at("main"), {{rule_entity("made"), keys::kind, kinds::rule}});
  adopt(cards + R"(game.rule("added", {}) game.rule("kept", { actions = { "a" }, priority = 2 })
                   game.rule("redone", { actions = { "b" } }) game.rule("deleted", {}))");
  reopen();
  EXPECT_EQ(stat("rule:kept", "actions"), "[]");
  EXPECT_EQ(stat("rule:kept", "priority"), "2");
  EXPECT_EQ(stat("rule:redone", "actions"), "[\"b\"]");
  EXPECT_THAT(query("SELECT entity FROM state WHERE branch = 'main' AND turn = 0 AND key = 'order' "
                    "ORDER BY value"),
              ElementsAre("rule:added", "rule:redone", "rule:kept", "rule:made"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Workbench, AVersionThatDoesNotLoadOrLacksACardInUseIsRefused) {
  start(std::string(two_cards) + "game.rule('r', {})");
  set("main", "rule:r", "actions", Value::list({"b"}));
  const Moment tip = at("main");
  EXPECT_EQ(error_from([this] { adopt("\n\nnonsense("); }).where(), "game.lua:3");
  EXPECT_THAT(message_from([this] { adopt("game.rule('r', {})"); }),
              HasSubstr("rule:r: in the new version there is no action card 'b'"));
  EXPECT_EQ(adopt_version(*match, tip, revise_rules(*match, tip, {})).end, tip);
  EXPECT_EQ(at("main"), tip);
}

TEST_F(Workbench, ARevisionMayStartToUseTheSharedLibrary) {
  start(nim);
  adopt(std::string("require 'elsewhen.checks'") + nim);
  reopen();
  EXPECT_TRUE(match->rules_at(at("main"))->source().files.contains("elsewhen/checks.lua"));
}

TEST_F(Workbench, ASeriesHasAPointForEachTurnThatLeftTheStatDifferentOnThatBranch) {
  start(R"(game.action("tick", "", function(_, world)
             world.globals.n = -1
             world.globals.n = world.turn // 100
           end)
           game.rule("tick", { actions = { "tick" } }))");
  run("main", 350);
  set("main@150", "world", "n", 7, "alt");
  run("alt", 2);
  const auto series = [this](const char* branch, std::int64_t first, std::int64_t last) {
    std::string text;
    for (const auto& [turn, value] : stat_series(*match, match->find_branch(branch), world_entity,
                                                 "n", Turn(first), Turn(last))) {
      text += std::to_string(turn.number) + ":" + to_string(value) + " ";
    }
    return text;
  };
  EXPECT_EQ(series("main", 0, 1000), "0:nil 1:0 100:1 200:2 300:3 ");
  EXPECT_EQ(series("main", 120, 299), "120:1 200:2 ");
  EXPECT_EQ(series("alt", 50, 1000), "50:0 100:1 150:7 151:1 ");
  EXPECT_EQ(series("alt", 200, 300), "");
}

TEST_F(Workbench, ALoopingCardIsStoppedFromAnotherThreadAndTheTurnsBeforeItAreKept) {
  start(R"(game.action("spin", "", function(_, world)
             world.globals.seen = world.turn
             if world.turn == 3 then print "spinning" end
             while world.turn == 3 do pcall(function() while true do end end) end
           end)
           game.rule("spin", { actions = { "spin" } }))");
  std::atomic<bool> spinning = false;
  std::atomic<bool> stop = false;
  reopen(Access::write, {.print =
                             [&spinning](std::string_view) {
                               spinning = true;
                               spinning.notify_one();
                             },
                         .should_stop = [&stop] { return stop.load(); }});
  const std::jthread user([&] {
    spinning.wait(false);
    stop = true;
  });
  EXPECT_TRUE(run("main", 10).stopped);
  EXPECT_EQ(error_from([this] { match->step(at("main")); }).kind(), ErrorKind::stopped);
  EXPECT_EQ(error_from([this] { console("while true do end"); }).kind(), ErrorKind::stopped);
  reopen();
  EXPECT_EQ(match->name(at("main")), "main@2");
  EXPECT_EQ(stat("world", "seen"), "2");
}

}  // namespace
}  // namespace elsewhen::test
