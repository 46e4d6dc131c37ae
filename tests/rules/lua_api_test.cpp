#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/files.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

/// What a piece of Lua returns when it runs as a set-up.
std::string answer(const std::string& body) {
  const Table table(
      "game.setup(function(world) local g = world.globals; g.answer = { (function() " + body +
      " end)() } end)");
  const std::string list = to_string(table.global("answer"));
  return list.substr(1, list.size() - 2);
}

std::string failure(const std::string& body) {
  return message_from([&] { answer(body); });
}

TEST(LuaValues, ComeBackFromAStatAsTheyWentIn) {
  EXPECT_EQ(answer("g.a, g.b = 1, 1.0; return math.type(g.a), math.type(g.b)"),
            R"("integer", "float")");
  EXPECT_EQ(answer("g.v = { 1, { deep = g, [3] = false } }; return g.v, g.v[2].deep == g, #g.v"),
            "[1, {3: false, deep: world}], true, 2");
  EXPECT_EQ(answer("g.v = { [g] = 'me' }; return g.v[g], type(g.v), g.v == g.v"),
            R"("me", "table", true)");
  EXPECT_EQ(answer("g.v = { 'a', 'b' }; return table.concat(g.v), table.unpack(g.v)"),
            R"("ab", "a", "b")");
  EXPECT_EQ(answer("g.v = { b = 1, a10 = 2, a9 = 3 }; local s = ''"
                   "for k, v in pairs(g.v) do s = s .. k .. '=' .. v .. ' ' end; return s"),
            R"("a9=3 a10=2 b=1 ")");
}

/// A grid of 5 by 4 with a row of two pieces, and a diagonal of three that a fourth ends.
constexpr const char* pieces = R"(
  world:grid(5, 4, { portals = "none" })
  for name, at in pairs { a = "1,1", b = "2,2", c = "3,3", d = "2,1" } do
    world:thing(name, { location = at, owner = "red", shape = name == "c" and "round" or nil })
  end
  world:thing("e", { location = "4,4", owner = "blue", shape = "round" })
  world:get("5,2").wall, world:get("4,2").wall = true, true
)";

TEST(LuaSquares, FindPlacesAndRaysByColumnAndRow) {
  const std::string board = pieces;
  EXPECT_EQ(answer(board + "return world:square(5, 4), not world:square(6, 4)"), "5,4, true");
  EXPECT_EQ(answer(board + "return world:ray('a', 2, 1), world:ray('5,1', 1, 0)"),
            "[3,2, 5,3], []");
  EXPECT_EQ(answer(board + "world:destroy('3,1'); return world:ray('1,1', 1, 0)"), "[2,1]");
  EXPECT_EQ(answer(board + "world:get('5,4').x = -70; return world:square(-70, 4)"), "5,4");
  EXPECT_EQ(answer(board + "return world:ray('5,4', math.maxinteger, 0)"), "[]");
}

TEST(LuaSquares, SlideUntilAPieceAWallOrTheEdge) {
  const std::string board = pieces;
  EXPECT_EQ(answer(board + "return world:slide('5,1', -1, 0)"), "3,1, d, 2");
  EXPECT_EQ(answer(board + "return world:slide('a', 1, 1)"), "1,1, b, 0");
  EXPECT_EQ(answer(board + "local to, by, n = world:slide('a', 0, 1); return to, not by, n"),
            "1,4, true, 3");
  EXPECT_EQ(answer(board + "return world:slide('1,2', 1, 0, 'wall')"), "3,2, 4,2, 2");
}

TEST(LuaSquares, MeasureTheLongestLineOfPiecesOrOfPlaces) {
  const std::string board = pieces;
  EXPECT_EQ(answer(board + "return world:line('a'), world:line('b'), world:line('d'), "
                           "world:line('e'), world:line('e', 'shape'), world:line('5,2', 'wall')"),
            "3, 3, 2, 1, 2, 2");
}

TEST(LuaSquares, RefuseWhatHasNoOneAnswer) {
  const std::string board = pieces;
  EXPECT_THAT(failure(board + "world:slide('a', 0, 0)"), HasSubstr("cannot be 0, 0"));
  EXPECT_THAT(failure(board + "world:line(world:thing('lost'))"),
              HasSubstr("'lost' is not on a grid"));
  EXPECT_THAT(failure(board + "world:ray('nowhere', 1, 0)"),
              HasSubstr("'nowhere' is not on a grid"));
  EXPECT_THAT(failure(board + "world:square(1.5, 1)"), HasSubstr("x must be a whole number"));
  EXPECT_THAT(failure(board + "world:place('twin', { x = 3, y = 1 }); world:ray('a', 1, 0)"),
              HasSubstr("2 places have x = 3 and y = 1"));
}

TEST(LuaValues, InAStatAreChangedByAssigningACopy) {
  EXPECT_THAT(failure("g.v = { 1 }; g.v[1] = 2"), HasSubstr("table.copy"));
  EXPECT_THAT(failure("g.v = { 1 }; table.insert(g.v, 2)"), HasSubstr("table.copy"));
  EXPECT_EQ(
      answer("local t = { 1 }; g.v = t; t[1] = 9; local c = table.copy(g.v); c[2] = 2; return c"),
      "[1, 2]");
}

TEST(LuaValues, ThatAFileCannotHoldAreRefusedAtTheirLine) {
  EXPECT_THAT(failure("g.v = 0 / 0"), AllOf(HasSubstr("game.lua:1"), HasSubstr("NaN")));
  EXPECT_THAT(failure("g.v = { math.huge }"), HasSubstr("infinity"));
  EXPECT_THAT(failure("g.v = print"), HasSubstr("not a function"));
  EXPECT_THAT(failure("g.v = world"), HasSubstr("the world itself"));
  EXPECT_THAT(failure("g.v = '\\xff'"), HasSubstr("UTF-8"));
  EXPECT_THAT(failure("local t = {}; t[1] = t; g.v = t"), HasSubstr("holds itself"));
}

TEST(LuaEntities, AreOneObjectANameAndStandForThatName) {
  EXPECT_EQ(
      answer(
          "local a = world:thing('w2'); local t = { [a] = 1 }"
          "return t[world:get('w2')], 'is ' .. a, a < world:thing('w10'), world:get('w3') == nil"),
      R"(1, "is w2", true, true)");
  EXPECT_EQ(
      answer("local s = ''; for k, v in pairs(world:thing('t', { hp = 2 })) do s = s .. k .. v end "
             "return s"),
      R"("hp2kindthing")");
  EXPECT_EQ(
      answer(
          "local a = world:thing('a', { hp = 1 }); world:destroy(a); return a.name, a.hp == nil"),
      R"("a", true)");
  EXPECT_THAT(failure("local a = world:thing('a'); world:destroy(a); a.hp = 1"),
              HasSubstr("'a' does not exist"));
}

TEST(LuaEntities, KeepTheirIdentityThroughManyBirthsAndDeaths) {
  Table table(R"(
    game.setup(function(world) world.globals.kept = world:thing("a name too long to lie inline") end)
    game.action("churn", "", function(self, world)
      for _ = 1, 3000 do world:destroy(world:thing({ type = "mayfly" })) end
      assert(self.kept == world:get("a name too long to lie inline") and self == world.globals)
    end)
    game.rule("churn", { actions = { "churn" } }))");
  table.run(5);
  EXPECT_EQ(table.global("_serial"), Value(15000));
}

TEST(LuaWorld, SaysWhatWasMeantWhenItIsMisused) {
  EXPECT_THAT(failure("world.get('a')"), HasSubstr("Write a colon"));
  EXPECT_THAT(failure("world:neighbors('a')"),
              AllOf(HasSubstr("no 'neighbors'"), HasSubstr("neighbours")));
  EXPECT_THAT(failure("world.score = 1"), HasSubstr("world.globals"));
  EXPECT_THAT(failure("world:neighbours(nil)"),
              HasSubstr("must be an entity or its name, not nil"));
  EXPECT_THAT(failure("world:choose({})"), HasSubstr("empty list"));
  EXPECT_THAT(failure("world:grid(2, 2, { portal = 'all' })"), HasSubstr("no field 'portal'"));
  EXPECT_THAT(failure("world:play('e4')"), HasSubstr("world:imagine"));
  EXPECT_THAT(failure("world:emit('moved')"), HasSubstr("the engine's"));
}

TEST(LuaWorld, AnswersGraphQuestions) {
  const std::string map = "world:grid(3, 2); world:get('1,1>2,1').toll = 5; ";
  EXPECT_EQ(answer(map + "return world:path('1,1', '2,1')"), "[1,1, 2,1], 1, [1,1>2,1]");
  EXPECT_EQ(answer(map + "return (select(2, world:path('1,1', '2,1', { cost = 'toll' })))"), "3");
  EXPECT_EQ(answer(map + "return (world:path('1,1', '3,1', { forbidden = { '2,1' },"
                         "estimate = function(a, b) return math.abs(a.x - b.x) end }))"),
            "[1,1, 1,2, 2,2, 3,2, 3,1]");
  EXPECT_EQ(answer(map + "return world:reachable('1,1', { within = 1,"
                         "cost = function(portal) return not portal.toll and 1 end })"),
            "[1,1, 1,2]");
  EXPECT_EQ(answer(map + "return world:components { forbidden = function(p) return p.x == 2 end }"),
            "[[1,1, 1,2], [3,1, 3,2]]");
  EXPECT_EQ(
      answer(map +
             "world:connect('1,1', '3,2', { layer = 'wire' }) return world:exits('3,2', 'wire'),"
             "world:portal_between('1,1', '3,2') == nil, #world:entrances('2,2')"),
      "[wire:3,2>1,1], true, 3");
  EXPECT_THAT(
      failure(map + "world:path('1,1', '3,1', { cost = function(p) world:destroy(p) end })"),
      HasSubstr("may only read"));
}

TEST(LuaGame, KeepingStateOutsideTheWorldIsAnErrorThatNamesIt) {
  for (const char* deed : {"count = count + 1", "seen[1] = true", "total = 1"}) {
    Table table(std::string("local count, seen = 0, {}; game.action('a', '', function() ") + deed +
                " end); game.rule('r', { actions = { 'a' } })");
    EXPECT_EQ(test::error_from([&] { table.run(); }).kind(), ErrorKind::hidden_state) << deed;
  }
}

TEST(LuaGame, AWrongDeclarationNamesItsLine) {
  const auto loading = [](const std::string& script) {
    return message_from([&] { test::lua_game("\n" + script); });
  };
  EXPECT_THAT(loading("game.rule('r', { actions = { 'typo' } })"),
              AllOf(HasSubstr("game.lua:2"), HasSubstr("no action card 'typo'")));
  EXPECT_THAT(loading("game.rule('r', { action = {} })"),
              AllOf(HasSubstr("game.lua:2"), HasSubstr("actions")));
  EXPECT_THAT(loading("game.action('a', function() end)"), HasSubstr("description must be text"));
  EXPECT_THAT(loading("game.rule('r', {}) game.move('r', {})"),
              HasSubstr("already a rule or move"));
  EXPECT_THAT(loading("local x = math.random(6)"), HasSubstr("no dice"));
  EXPECT_THAT(loading("if then"), HasSubstr("game.lua:2"));
}

TEST(LuaGame, OptionsTakeTheTypeOfTheirDefault) {
  const auto game = test::lua_game(R"(
    game.option("count", 3); game.option("rate", 0.5); game.option("label", "x"); game.option("on", true)
    game.players(function(options) local seats = {}
      for i = 1, options.count do seats[i] = "p" .. i end
      return seats
    end))");
  const Table table(game, 1, {{"count", "2"}, {"rate", "1"}, {"label", "007"}, {"on", "false"}});
  EXPECT_EQ(to_string(table.global("_options")),
            R"({count: 2, label: "007", on: false, rate: 1.0})");
  EXPECT_EQ(to_string(table.global("_players")), "[p1, p2]");
  EXPECT_THAT(message_from([&] {
                game->choose_options({{"count", "many"}});
              }),
              HasSubstr("type integer"));
  EXPECT_THAT(message_from([&] {
                game->choose_options({{"cuont", "1"}});
              }),
              HasSubstr("There are count, rate, label and on"));
}

TEST(GameFiles, AreKeptWithTheModulesTheyRequiredAndLoadWithoutTheFolder) {
  RuleSource source;
  {
    const test::ScratchFolder folder;
    folder.write("my game/game.lua", "require 'cards.attack'; require 'elsewhen.settings'");
    folder.write("my game/cards/attack.lua",
                 "\nrequire('elsewhen').action('hit', '', function() end)");
    folder.write("my game/unused.lua", "error()");
    source = load_game(folder / "my game")->source();
  }
  EXPECT_EQ(source.name, "my game");
  EXPECT_THAT(source.files,
              ElementsAre(Key("cards/attack.lua"), Key("elsewhen/settings.lua"), Key("game.lua")));
  EXPECT_EQ(load_stored_game(source)->find_card(CardKind::action, "hit")->source,
            Text("cards/attack.lua:2"));
}

TEST(GameFiles, SavedOnWindowsAreTheSameVersion) {
  const test::ScratchFolder folder;
  const auto clean = folder.write("a/game.lua", "local name = 'caf\xC3\xA9'\nreturn name\n");
  const auto marked =
      folder.write("b/game.lua", "\xEF\xBB\xBFlocal name = 'caf\xC3\xA9'\r\nreturn name\r\n");
  const auto latin = folder.write("c/game.lua", "local name = 'caf\xE9'\r\nreturn name\r\n");
  EXPECT_EQ(load_game(marked)->version(), load_game(clean)->version());
  EXPECT_EQ(load_game(latin)->version(), load_game(clean)->version());
}

TEST(GameFiles, CannotRequireAnythingOutsideTheirFolder) {
  const test::ScratchFolder folder;
  const auto outside = folder.write("outside.lua", "return 1");
  folder.write("game/game.lua", "");
  std::filesystem::create_symlink(outside, folder / "game/link.lua");
  for (const std::string& module :
       {std::string("../outside"), std::string("link"), (folder / "outside").string()}) {
    const auto game = folder.write("game/game.lua", "require '" + module + "'");
    EXPECT_THAT(message_from([&] { load_game(game); }), HasSubstr("game.lua:1")) << module;
  }
}

TEST(GameFiles, AnUnknownGameListsTheExamples) {
  EXPECT_THAT(message_from([] { load_game("walker"); }),
              AllOf(HasSubstr("tic-tac-toe"), HasSubstr("walkers")));
}

TEST(Entities, JoinTextAtEveryDepthOfTheStack) {
  const test::Table table(R"(
    local function deep(entity, left)
      local name = "<" .. entity .. ">"
      return left == 0 and 0 or #name + deep(entity, left - 1)
    end
    game.setup(function(world) world.globals.length = deep(world.globals, 20000) end))");
  EXPECT_EQ(table.global("length"), Value(20000 * 7));
}

TEST(Networks, AnswerCardsAboutALayerAsAWhole) {
  const test::Table table(R"(game.setup(function(world)
    for _, name in ipairs { "a", "b", "c" } do world:place(name) end
    world:portal("b", "a", { capacity = 5 }); world:portal("a", "c", { capacity = 2 })
    world:portal("b", "c", { toll = 9 })
    local amount, carried, cut = world:max_flow("b", "c")
    local tree, toll = world:spanning_tree { cost = "toll" }
    local central = world:centrality { cost = "toll" }
    world.globals.found = { amount, carried[world:get("b>a")], cut, tree, toll, central[world:get("a")],
                            world:topological_order() }
    world:portal("c", "a")
    world.globals.cycle = select(2, world:topological_order())
  end))");
  EXPECT_EQ(to_string(table.global("found")), "[3, 2, [a>c, b>c], [a>c, b>a], 2, 1, [b, a, c]]");
  EXPECT_EQ(to_string(table.global("cycle")), "[a, c]");
}

}  // namespace
}  // namespace elsewhen
