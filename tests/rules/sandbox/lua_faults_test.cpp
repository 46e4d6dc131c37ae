#include <string>

#include <gmock/gmock.h>

#include "game.h"

/// The faults of Lua 5.4.4 that the sandbox works round.

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

TEST(FaultsOfLua, ATableCannotBeMadeWeakBehindTheSandboxsBack) {
  EXPECT_EQ(result_of(R"(local metatable = {}
                         local t = setmetatable({ {} }, metatable)
                         metatable.__mode = "v"
                         for _ = 1, 100000 do local _ = {} end
                         metatable.__mode = nil
                         return type(t[1]))"),
            "table");
}

TEST(FaultsOfLua, ALoopThatIsLeftByBreakClosesItsValue) {
  EXPECT_EQ(result_of(R"(local log = ""
                         local value = setmetatable({}, { __close = function() log = log .. "c" end })
                         for key in next, { 1 }, nil, value do
                           local _ = function() return key end
                           break
                         end
                         log = log .. "-"
                         do local _ <close> = value end
                         return log)"),
            "c-c");
}

TEST(FaultsOfLua, AComparisonServesAsTheKeyOfAnUpvalue) {
  EXPECT_EQ(result_of(R"(local words = { [true] = "less", [false] = "more" }
                         local function word(a, b) return words[a < b] end
                         local function reword(a, b) words[a + 1 == b + 1] = "same" end
                         local before = word(1, 2) .. word(2, 1)
                         reword(1, 1)
                         return before .. word(1, 2) .. word(2, 1))"),
            "lessmoresamemore");
}

/// Lua 5.4.4 would go on in freed memory if its stack moved during a `__concat`.
constexpr const char* concat_tools = R"(
  local function dive(n) if n == 0 then return 0 end return 1 + dive(n - 1) end
  local function litter() for _ = 1, 300 do local _ = ("x"):rep(100000) end end
  local function joining(work)
    local metatable = {}
    local value = setmetatable({}, metatable)
    metatable["__con" .. "cat"] = work
    return "a" .. "b" .. value .. "c"
  end
)";

TEST(FaultsOfLua, AConcatThatOutgrowsTheStackGivesItsResultOrFails) {
  for (const char* work : {"return tostring(dive(50000))", "return dive(50000)",
                           "return select('#', ('x'):rep(50000):byte(1, -1))",
                           "return select(2, pcall(dive, 50000))"}) {
    Game game(std::string(concat_tools) + "card(function() return 'n' .. joining(function() " +
              "return tostring((function() " + work +
              " end)()) end) end) card(function() return 1 end)");
    try {
      EXPECT_EQ(game.play(1), "nab50000") << work;
    } catch (const Error& error) {
      EXPECT_THAT(error.cause(), HasSubstr("stack overflow")) << work;
      EXPECT_THAT(error.where(), HasSubstr("game.lua:")) << work;
    }
    EXPECT_EQ(game.play(2), "1") << work;
  }
}

TEST(FaultsOfLua, AConcatWorksWhileTheStackIsDueToShrinkOrToGrow) {
  const auto result = [](const std::string& body) {
    return Game(concat_tools + ("card(function() " + body + " end)")).play();
  };
  EXPECT_EQ(result("dive(100000) return joining(function() litter() return 'x' end)"), "abx");
  EXPECT_EQ(result("dive(100000) return joining(function() pcall(error) return 'x' end)"), "abx");
  EXPECT_EQ(result("return joining(function() return dive(1000) end)"), "ab1000");
  EXPECT_EQ(result(R"(local function down(n)
                        if n == 0 then return 0 end
                        return #joining(function() return dive(20) end) + down(n - 1)
                      end
                      return down(30000))"),
            "120000");
}

}  // namespace
}  // namespace elsewhen::test
