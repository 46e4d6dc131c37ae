#include <string>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// A game with a rule that runs the body, which is on line 2, each turn and on the event `again`.
std::string each_turn(const std::string& body, const std::string& top = "") {
  return top + " game.action('a', '', function(self, world)\n" + body +
         " end) game.rule('r', { when = { 'turn', 'again' }, actions = { 'a' } })";
}

std::string set_up(const std::string& body) {
  return "game.setup(function(world)\n" + body + " end)";
}

/// What stops the game within a hundred turns.
std::string end_of(const std::string& script, const Budgets& budgets = {}) {
  return message_from([&] {
    Table table(test::lua_game(script, {.budgets = budgets}));
    table.run(100);
  });
}

auto stops_for(const std::string& cause) {
  return AllOf(StartsWith("game.lua:2: "), HasSubstr(cause));
}

TEST(Budgets, StopAWorldThatGrowsFromTurnToTurn) {
  EXPECT_THAT(end_of(each_turn("for _ = 1, 50 do world:thing() end"), {.world_size = 1'000}),
              stops_for("the world holds more than 1000 stats"));
  EXPECT_THAT(
      end_of(each_turn("self['k' .. world.turn] = ('x'):rep(1e5)"), {.memory = 4 * mebibyte}),
      stops_for("the world holds more than 4194304 bytes"));
}

TEST(Budgets, StopATurnWhoseStepsAreEachWithinThem) {
  const auto many = [](const std::string& body) {
    return "game.setup(function(world) for _ = 1, 100 do world:thing { type = 'w' } end end)"
           "game.action('a', '', function(self, world)\n" +
           body + " end) game.rule('r', { on = 'w', actions = { 'a' } })";
  };
  EXPECT_THAT(end_of(many("for i = 1, 50 do self.n = i end"), {.world_size = 1'000}),
              stops_for("one turn made more than 1000 changes"));
  EXPECT_THAT(end_of(many("world.globals.text = self .. ('x'):rep(1e5)"), {.memory = 4 * mebibyte}),
              stops_for("one turn wrote more than 4194304 bytes"));
}

TEST(Budgets, DoNotCountWhatIsGoneOrWasOnlyImagined) {
  Table table(test::lua_game(each_turn(R"(
    self.text = world.turn .. ("x"):rep(1e6)
    for i = 1, 10 do world:imagine(function() self.other = i .. ("x"):rep(1e6) end) end
    for i = 1, 2 do self.list = { self.text, i } local _ = self.list end)"),
                             {.budgets = {.memory = 6 * mebibyte}}));
  table.run(10);
  EXPECT_THAT(table.global("text").view(), StartsWith("10x"));
}

TEST(Budgets, CountTheListsThatAScriptHoldsOutsideLua) {
  const std::string hoard =
      R"(local kept, text = {}, ("x"):rep(1e5) for i = 1, 100 do )"
      R"(kept[i] = world:imagine(function() self.l = { text } return self.l end) end)";
  EXPECT_THAT(end_of(each_turn(hoard), {.memory = 4 * mebibyte}),
              stops_for("the script holds more than its budget of 4194304 bytes"));
  EXPECT_THAT(
      end_of(each_turn("world:emit('again', nil, ('x'):rep(1e5))"), {.memory = 4 * mebibyte}),
      stops_for("one step passed on more than 4194304 bytes"));
}

TEST(Budgets, LetASetUpBuildALargeWorldButNotGoOnForEver) {
  constexpr Budgets small{.step_size = 1'000};
  EXPECT_EQ(Table(test::lua_game(set_up("world:grid(30, 30)"), {.budgets = small}))
                .world.all("portal")
                .size(),
            4U * 30 * 29);
  EXPECT_THAT(end_of(set_up("while true do world:thing() end"), small),
              stops_for("more than 1500 places and things"));
  EXPECT_THAT(end_of(set_up("for i = 1, 5000 do world.globals.n = i end"), small),
              stops_for("one step made more than"));
  EXPECT_THAT(end_of(each_turn("world:grid(30, 30)"), small),
              stops_for("one step made more than 1000 changes"));
}

TEST(Budgets, CountAPortalAlikeHoweverManyExitsItsOriginHas) {
  const Table table(test::lua_game(
      set_up("world:place('hub') for _ = 1, 5000 do world:portal('hub', world:place()) end"),
      {.budgets = {.instructions = 1'000'000}}));
  EXPECT_EQ(table.world.exits(EntityId("hub")).size(), 5'000U);
}

TEST(Budgets, StopAChainOfEffectsBeforeItFillsTheStackOrTakesMinutes) {
  EXPECT_THAT(end_of(each_turn("world:emit('again')"), {.depth = 1'000'000'000}),
              HasSubstr("which fills the program's stack"));
  EXPECT_THAT(end_of(each_turn("for _ = 1, 1e7 do end world:emit('again')"),
                     {.instructions = 20'000'000, .seconds = 1}),
              AllOf(StartsWith("game.lua:1: "), HasSubstr("past the budget of 1 s")));
}

TEST(Limits, OnWhatAGameDeclaresAreRefusedAtTheLine) {
  const std::string tools =
      "local function f() end local function list(n, make) local t = {} "
      "for i = 1, n do t[i] = make and make(i) or 'n' .. i end return t end\n";
  for (const auto& [code, cause] : std::vector<std::pair<std::string, std::string>>{
           {"for i = 1, 100001 do game.action('a' .. i, '', f) end", "100000 cards"},
           {"for i = 1, 10001 do game.rule('r' .. i, {}) end", "10000 rules and moves"},
           {"for i = 1, 1001 do game.option('o' .. i, 1) end", "1000 options"},
           {"for i = 1, 1001 do game.figure('f' .. i) end", "1000 figures"},
           {"game.players(list(1001))", "1000 players"},
           {"game.sets(list(1001))", "1000 sets"},
           {"game.rule('r', { actions = list(1001) })", "1000 cards in a deck"},
           {"game.action('a(' .. table.concat(list(101), ', ') .. ')', '', f)", "100 parameters"},
           {"game.move('m', { steps = list(101, function(i) "
            "return { name = 's' .. i, choices = { 1 } } end) })",
            "100 steps"}}) {
    EXPECT_THAT(end_of(tools + code), stops_for("a game may have at most " + cause));
  }
}

TEST(Limits, OnWhatACardBuildsAreExact) {
  struct Case {
    std::string start;
    std::string one_more;
    int most = 0;
    std::string cause;
  };
  for (const auto& [start, one_more, most, cause] : std::vector<Case>{
           {"local last", "last = world:thing { location = last }", 1'000, "1000 deep"},
           {"local last",
            "local box = world:thing() if last then last.location = box end last = box", 1'000,
            "1000 deep"},
           {"local one = world:thing()", "world:join(one, world:character())", 1'000,
            "more than 1000 characters"},
           {"world:pile('p', 'open')", "world:thing { location = 'p' }", 5'000,
            "5000 cards in a pile"}}) {
    const std::string body =
        fmt::format("{0} for _ = 1, {1} do {2} end\n{2}", start, most, one_more);
    EXPECT_THAT(end_of(set_up(body)), AllOf(StartsWith("game.lua:3: "), HasSubstr(cause)));
  }
}

TEST(Limits, OnTextHoldForWhatIsLookedUp) {
  EXPECT_THAT(end_of(each_turn("world:read('\\xff')")), stops_for("text must be UTF-8"));
}

TEST(Limits, HoldForWhatACardReturns) {
  const auto listing = [](const std::string& fields, const Budgets& budgets = {}) {
    const std::string script =
        "game.players { 'a' } for i = 1, 20 do\ngame.move('m' .. i, { " + fields + " }) end";
    return message_from([&] { Table(test::lua_game(script, {.budgets = budgets})).moves(); });
  };
  EXPECT_THAT(listing("choices = function() local all, text = {}, ('x'):rep(1e7) "
                      "for i = 1, 1e6 do all[i] = text end return all end"),
              stops_for("at most 16777216 values"));
  EXPECT_THAT(
      listing("choices = function() return { ('x'):rep(1e6) } end", {.memory = 8 * mebibyte}),
      stops_for("the choices of the moves take more than 8388608 bytes"));
  EXPECT_THAT(listing("notation = function() return ('x'):rep(4097) end"),
              stops_for("a notation may be at most 4096 bytes long"));
}

}  // namespace
}  // namespace elsewhen
