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

TEST(Entities, JoinTextAtEveryDepthOfTheStack) {
  const Table table(R"(
    local function deep(entity, left)
      local name = "<" .. entity .. ">"
      return left == 0 and 0 or #name + deep(entity, left - 1)
    end
    game.setup(function(world) world.globals.length = deep(world.globals, 20000) end))");
  EXPECT_EQ(table.global("length"), Value(20000 * 7));
}

}  // namespace
}  // namespace elsewhen
