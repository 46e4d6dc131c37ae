#include <gmock/gmock.h>

#include "lua_answer.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::answer;
using test::failure;
using test::Table;
using testing::AllOf;
using testing::HasSubstr;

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

TEST(Networks, AnswerCardsAboutALayerAsAWhole) {
  const Table table(R"(game.setup(function(world)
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

TEST(Grid, OfHexagonsShiftsTheEvenRowsRight) {
  const Table table("game.setup(function(world) world:grid(4, 4, { portals = 'hex' }) end)");
  const auto around = [&](const char* place) {
    std::string names;
    for (const EntityId& each : table.world.neighbours(EntityId(place), default_layer)) {
      names += each.str() + " ";
    }
    return names;
  };
  EXPECT_EQ(around("2,2"), "1,2 2,1 2,3 3,1 3,2 3,3 ");
  EXPECT_EQ(around("2,3"), "1,2 1,3 1,4 2,2 2,4 3,3 ");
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

}  // namespace
}  // namespace elsewhen
