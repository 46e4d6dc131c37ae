#include "elsewhen/game_tests.h"

#include "elsewhen/export.h"
#include "elsewhen/playthrough.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* mine = R"(local game = require "elsewhen"
game.action("break", "", function() error("cave-in") end)
local prices = require "prices"
game.option("gold", 3)
game.players { "ann", "bob" }
game.setup(function(world, options)
  world:place("pit", { depth = 0 })
  for _, player in ipairs(world.players) do player.gold = options.gold end
end)
game.prereq("shallow", "The pit is not too deep.", function(_, w) return w:get("pit").depth < 9 end)
game.action("dig", "", function(player, world, depth)
  world:get("pit").depth = world:get("pit").depth + depth
  player.roll = world:random(1, 1000000)
  if world:get("pit").depth == 5 then world:win(player) else world:end_turn() end
end)
game.action("echo", "", function(_, world) world.globals.echoes = (world.globals.echoes or 0) + 1 end)
game.move("dig", { choices = { 1, 2, 4 }, prereqs = { "shallow" }, actions = { "dig" },
                   cost = function(_, _, depth) return { gold = depth * prices.dig } end })
game.move("break", { listed = false, actions = { "break" } })
game.rule("echo", { on = { name = "pit" }, when = { "changed", "shout" }, actions = { "echo" } })
game.look { cards = { dig = { sentence = "{subject} digs" }, echo = { sentence = "It echoes" } } }
)";

class GameTesting : public InAFile {
protected:
  GameTesting() {
    folder.write("game/game.lua", mine);
    folder.write("game/prices.lua", "return { dig = 1 }");
  }

  /// Its first line is `tests/a.lua:1`.
  void write_tests(const std::string& code) {
    folder.write("game/tests/a.lua",
                 "local test = require 'elsewhen.test' "
                 "local scenario, expect = test.scenario, test.expect " +
                     code);
  }

  /// Empty if the scenario passes.
  std::string failure_of(const std::string& body) {
    write_tests("scenario('s', function(world) local pit = world:get('pit') " + body + "\nend)");
    return describe_failure(test_game(game).results.at(0));
  }

  std::string text(std::string_view moment = "main") {
    return export_text(*match, "text", at(moment));
  }

  std::filesystem::path game = folder / "game";
};

TEST_F(GameTesting, WhatIsTruePasses) {
  EXPECT_EQ(failure_of(R"(
    expect.equal({ pit, 2.0, { a = {} } }, { "pit", 2, { a = {} } })
    expect.same_items(test.moves(), { "dig 2", "dig 1" })
    expect.has(pit, { depth = 0, name = "pit" })
    expect.legal("dig 1")
    expect.refused("dig 4", "cost")
    expect.cost("dig 4", { gold = 4, gems = 0 })
    expect.fails("break", "cave-in")
    expect.fails(function() world:play("dig 1") pit.depth = 7 error("late") end, "late")
    expect.equal({ pit.depth, world.turn }, { 0, 1 })
    world:play("dig 1", "dig 2")
    expect.review { "Ann digs", { "It echoes" }, "Bob digs", "It echoes" }
    expect.equal(world.to_move, "ann")
    pit.depth = 9
    expect.refused("dig 1", "shallow")
    expect.refused("dig 1", "too deep"))"),
            "");
}

TEST_F(GameTesting, EachExpectationCanFailAndSaysHow) {
  EXPECT_EQ(failure_of("\nexpect.equal({ pit.depth }, { 1 }, 'the depth')"),
            "tests/a.lua:2: the depth\n  expected: [1]\n  actual:   [0]");
  for (const auto& [body, message] : std::vector<std::pair<const char*, const char*>>{
           {"expect.equal(1, '1')", "the values differ"},
           {"expect.equal(nil, false)", "the values differ"},
           {"expect.equal(nil)", "expect.equal needs"},
           {"pcall(expect.equal, 1, 2)", "the values differ"},
           {"expect.same_items({ 1, 1, 2 }, { 1, 2, 2 })", "the items differ"},
           {"expect.has(pit, { width = 1 })", "the stats of pit differ"},
           {"expect.has(nil, { width = 1 })", "this is neither"},
           {"expect.truthy(nil)", "the value is not true"},
           {"expect.falsy(0)", "the value is true"},
           {"expect.legal('dig 4')", "'dig 4' is not legal"},
           {"expect.refused('dig 1')", "'dig 1' is not refused"},
           {"expect.refused('dig 4', 'shallow')", "'dig 4' is refused for another reason"},
           {"expect.cost('dig 2', { gold = 1 })", "'dig 2' has another cost"},
           {"expect.cost('fly', {})", "'fly' has no price"},
           {"expect.fails('dig 1')", "it does not fail"},
           {"expect.fails('break', 'flood')", "it fails in another way"},
           {"expect.fails(function() expect.truthy(nil) end)", "the value is not true"},
           {"world:play('dig 1') expect.review { 'Bob digs' }", "the review lacks 'Bob digs'\n"},
           {"world:play('dig 1') expect.review { 'It echoes', { 'Ann digs' } }",
            "the review lacks 'Ann digs' in that place"},
           {"world:play('dig 4')", "'dig 4' is not legal"},
           {"world:run()", "no turn can run until ann has moved"},
           {"test.act(function() test.moves() end)", "this cannot be done within"},
           {"world:imagine(function() error('boom') end)", "boom"},
           {"error(select(2, pcall(world.imagine, world, function() error('boom', 0) end)))",
            "boom"},
           {"io.open('x')", "'io' is not available"}}) {
    EXPECT_THAT(failure_of(body), StartsWith(std::string("tests/a.lua:1: ") + message)) << body;
  }
  EXPECT_THAT(
      failure_of("\n\nworld:play('break')"),
      AllOf(StartsWith("tests/a.lua:3: "), HasSubstr("cave-in"), HasSubstr("in game.lua:2")));
}

TEST_F(GameTesting, ArrangingWakesNoRuleAndActingDoes) {
  EXPECT_EQ(failure_of(R"(
    pit.depth = 2
    world:imagine(function() world:play("dig 1") end)
    expect.equal({ pit.depth, world.globals.echoes }, { 2 })
    expect.equal(test.act(function() pit.depth = 1 return "done" end), "done")
    world:emit("shout", pit)
    expect.equal(world.globals.echoes, 2)
    world:play("dig 1")
    expect.equal(world.globals.echoes, 3))"),
            "");
}

TEST_F(GameTesting, AScenarioHasTheDiceOfARealMatchWithItsSeed) {
  start(load_game(game), {.seed = 7});
  match->play(at("main"), {"dig 1"});
  write_tests(R"(scenario("s", { seed = 7, options = { gold = 9 } }, function(world)
    world.globals.noise = world:random(1, 6)
    world:play("dig 1")
    expect.has(world:get("ann"), { gold = 8, roll = )" +
              to_string(get("main", "ann", "roll")) + " }) end)");
  EXPECT_EQ(describe_failure(test_game(game).results.at(0)), "");
}

TEST_F(GameTesting, OneFailureLeavesTheRestToRunAfresh) {
  const std::string version = load_game(game)->version();
  folder.write("game/tests/support/help.lua",
               "return function(x)\nrequire('elsewhen.test').expect.equal(x, 0) end");
  write_tests(R"(local is_zero, prices = require "tests.support.help", require "prices"
    scenario("Deep", function(world) world:get("pit").depth = prices.dig
      is_zero(world:get("pit").depth) end)
    scenario("endless", function() while true do end end)
    scenario("odd", { options = { silver = 1 } }, function() end)
    scenario("fresh", function(world) is_zero(world:get("pit").depth) end))");
  GameTests request;
  request.host.budgets.instructions = 1'000'000;
  std::vector<std::string> found;
  for (const TestResult& result : test_game(game, request).results) {
    found.push_back(describe_failure(result));
  }
  EXPECT_THAT(found, ElementsAre(AllOf(StartsWith("tests/a.lua:3"),
                                       HasSubstr("in tests/support/help.lua:2")),
                                 AllOf(StartsWith("tests/a.lua:4"), HasSubstr("instructions")),
                                 AllOf(StartsWith("tests/a.lua:5"), HasSubstr("silver")), ""));
  EXPECT_EQ(test_game(game, {.filter = "deep"}).results.size(), 1U);
  EXPECT_EQ(load_game(game)->version(), version);
}

TEST_F(GameTesting, NothingToRunAndAFileThatDoesNotLoadAreErrors) {
  const auto complaint = [&] { return message_from([&] { test_game(game); }); };
  EXPECT_THAT(complaint(), HasSubstr("there are no scenarios"));
  write_tests("\nscenario('s', function(");
  EXPECT_THAT(complaint(), StartsWith("tests/a.lua:2"));
  write_tests("require('elsewhen').option('late', 1)");
  EXPECT_THAT(complaint(), HasSubstr("can only be declared while it loads"));
  write_tests("");
  folder.write("game/tests/p.txt", "Elsewhen playthrough\nseed 1\ndig 1\n");
  EXPECT_THAT(complaint(), StartsWith("tests/p.txt:3: this is not a line"));
}

TEST_F(GameTesting, APlaythroughShowsAChangeOfRulesAsADiff) {
  start(load_game(game), {.seed = 3, .settings = {{"gold", 8}}});
  match->play(at("main"), {"dig 1", "dig 4"});
  const std::string recorded = text();
  EXPECT_THAT(recorded, AllOf(StartsWith("Elsewhen playthrough\nseed 3\noption gold = 8\n"),
                              HasSubstr("\nturn 2\n> bob: dig 4\n  Bob pays 4 gold\n"),
                              HasSubstr("  Bob digs\n    It echoes\n\nresult: bob\n")));
  folder.write("game/tests/p.txt", "\xEF\xBB\xBF" + recorded + " \r\n");
  EXPECT_FALSE(test_game(game).results.at(0).failure);

  folder.write("game/prices.lua", "return { dig = 2 }");
  const TestResult dearer = test_game(game).results.at(0);
  EXPECT_THAT(describe_failure(dearer),
              AllOf(StartsWith("tests/p.txt:9: "),
                    HasSubstr("> ann: dig 1\n  -   Ann pays 1 gold\n  +   Ann pays 2 gold\n")));
  EXPECT_THAT(dearer.new_text.value_or(""), HasSubstr("Bob pays 8 gold"));

  folder.write("game/prices.lua", "return { dig = 3 }");
  const TestResult broken = test_game(game).results.at(0);
  EXPECT_THAT(describe_failure(broken), StartsWith("tests/p.txt:14: 'dig 4' is not legal"));
  EXPECT_FALSE(broken.new_text);
}

TEST_F(GameTesting, APlaythroughReplaysStepsEditsAndAnyMoment) {
  const auto expect_replay = [&](const std::shared_ptr<const Rulebook>& rules) {
    const Branch main = match->history().branch(at("main").branch);
    for (Turn turn(0); turn <= main.tip.turn; turn = turn.next()) {
      for (const Move& move : match->history().moves(main.id, turn)) {
        const std::string recorded = write_playthrough(*match, {main.id, turn, move.last_tick});
        EXPECT_EQ(replay_playthrough(*rules, "p.txt", recorded).text, recorded);
      }
    }
  };
  start(counters);
  set("main", "c2", "note", "two\nlines: \"x\"");
  run("main", 2);
  match->step(at("main"));
  match->step(at("main"));
  set("main", "c3", "total", -5);
  run("main", 2);
  EXPECT_THAT(text(), HasSubstr("\nedit at step 2: "));
  expect_replay(lua_game(counters));

  const auto starter = load_game(checkout() / "templates" / "starter");
  start(starter);
  match->step(at("main"));
  set("main", "red", "coins", 2);
  run("main", 6);
  expect_replay(starter);
}

}  // namespace
}  // namespace elsewhen::test
