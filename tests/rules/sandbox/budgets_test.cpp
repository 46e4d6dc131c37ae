#include <chrono>
#include <string>
#include <thread>

#include <gmock/gmock.h>

#include "game.h"
#include "support/errors.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

constexpr Budgets small{.instructions = 200'000, .memory = 8'000'000};

TEST(Budgets, NoEndlessLoopOutlivesTheInstructions) {
  const std::string start =
      "local function spin() while true do end end "
      "local liar = setmetatable({}, {__len = function() return 1 << 30 end, __index = type, "
      "__newindex = rawequal}); ";
  for (const char* loop :
       {"spin()",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(spin) end",
        "while true do xpcall(spin, spin) end",
        "xpcall(error, spin)",
        "return pcall(spin)",
        "local x <close> = setmetatable({}, {__close = spin}) spin()",
        "pcall(function() local x <close> = setmetatable({}, {__close = error}) spin() end)",
        "error(setmetatable({}, {__tostring = spin}))",
        "table.sort({1, 2}, spin)",
        "string.gsub('a', '.', spin)",
        "('a'):rep(40):find(('a*'):rep(20) .. 'b')",
        "('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40) .. 'b')",
        "for _ in ('('):rep(5000):gmatch('%b()') do end",
        "('a'):rep(5000):gsub('.-b', '')",
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(liar, 1, 0)",
        "table.remove(liar, 1)",
        "table.concat(liar)",
        "table.sort(liar)",
        "table.unpack(liar, 1, 100000)",
        "string.pack('c2000000000', '')",
        "for _ in ipairs(liar) do end"}) {
    const Error error = failure_of("\n" + start + loop, small);
    EXPECT_EQ(error.cause(), "the script ran past its budget of 200000 instructions") << loop;
    EXPECT_EQ(error.where(), "game.lua:2") << loop;
  }
}

/// So many instructions that only the time can stop a loop.
constexpr Budgets one_second{.instructions = 1'000'000'000'000, .seconds = 1};

class UncountedWork : public testing::TestWithParam<const char*> {};

TEST_P(UncountedWork, StopsWhenTheProcessorTimeIsUp) {
  Game game(std::string("card(function()\n") + GetParam() + " end) card(function() return 1 end)",
            one_second);
  const Error error = game.failure(1);
  EXPECT_EQ(error.cause(), "the script ran past its budget of 1 s of processor time");
  EXPECT_EQ(error.where(), "game.lua:2");
  EXPECT_EQ(game.play(2), "1");
}

INSTANTIATE_TEST_SUITE_P(
    Budgets, UncountedWork,
    testing::Values(
        R"(local s = ("\0"):rep(1e7) while true do pcall(function() while s <= s do end end) end)",
        "local function f(...) while true do select('#', ...) end end f(table.unpack({}, 1, 1e5))",
        "local t = table.pack(table.unpack({}, 1, 9e5)) while true do next(t) end"));

TEST(Budgets, WaitingUsesNoProcessorTime) {
  Sandbox sandbox({.seconds = 1}, {.print = [](std::string_view) {
                    std::this_thread::sleep_for(std::chrono::milliseconds(100));
                  }});
  EXPECT_NO_THROW(sandbox.run({"game.lua", "for _ = 1, 14 do print() for _ = 1, 999 do end end"}));
}

TEST(Budgets, AHugeStringFromAnEarlierCardChangesNoCount) {
  Game game(R"(card(function() while true do print() for _ = 1, 77 do end end end)
               card(function() return #("x"):rep(1e5):rep(30) end))",
            {.instructions = 2'000'000});
  game.failure(1);
  const std::size_t lines = game.printed().size();
  EXPECT_EQ(game.play(2), "3000000");
  game.failure(1);
  EXPECT_EQ(game.printed().size(), 2 * lines);
}

TEST(Budgets, AScriptThatLuaWouldTakeHoursOverIsRefusedAtItsLine) {
  const Error slow = error_from([] {
    Sandbox(one_second, {}).run({"game.lua", "\nif x then" + repeated(" elseif x then", 500'000)});
  });
  EXPECT_STREQ(slow.what(), "game.lua:2: compiling ran past the budget of 1 s of processor time");
  const std::string start = "local t = {} t.a = t\n\nlocal _ = t";
  EXPECT_STREQ(failure_of_loading(start + repeated(".a", 1'001)).what(),
               "game.lua:3: at most 1000 fields may be read one from another");
  EXPECT_EQ(result_of(start + repeated(".a", 900) + repeated(" _ = t.a.a", 2'000) + " return 1"),
            "1");
  EXPECT_THAT(failure_of_loading(std::string((16U << 20U) + 1, ' ')).cause(), HasSubstr("16 MiB"));
}

TEST(Budgets, NativeWorkCountsByItsSize) {
  for (const char* work :
       {"s .. 'x'", "s:sub(2)", "s:upper()", "s:reverse()", "s:find('b', 1, true)", "s:byte(1, -1)",
        "s:rep(2)", "('%s'):format(s)", "tonumber(s)", "utf8.len(s)", "utf8.offset(s, #s)",
        "table.concat({s, s})", "print(s)", "next(t)", "pairs(t)", "table.copy(t)"}) {
    const auto script = [&](const std::string& times) {
      return "local s, t = ('a'):rep(20000), {} for i = 1, 2000 do t[i] = i end "
             "for _ = 1, " +
             times + " do local _ = " + work + " end return 'done'";
    };
    EXPECT_EQ(result_of(script("1"), small), "done") << work;
    EXPECT_THAT(failure_of(script("200"), small).cause(), HasSubstr("instructions")) << work;
  }
  EXPECT_EQ(result_of("return #string.rep('', math.maxinteger)", small), "0");
}

TEST(Budgets, MakingATableCountsForMoreThanItsInstructions) {
  EXPECT_EQ(result_of("for _ = 1, 40000 do local _ = 1 end return 'done'", small), "done");
  EXPECT_THAT(failure_of("for _ = 1, 40000 do local _ = {} end", small).cause(),
              HasSubstr("instructions"));
}

TEST(Budgets, NestedCallsShareTheInstructionsAndEachOutermostCallStartsAfresh) {
  Game game(R"(card(function() for _ = 1, 120000 do end return "done" end)
               card(function() pcall(play, 1) pcall(play, 1) end))",
            small);
  EXPECT_EQ(game.play(1), "done");
  EXPECT_THAT(game.failure(2).cause(), HasSubstr("instructions"));
  EXPECT_EQ(game.play(1), "done");
  EXPECT_EQ(game.play(1), "done");
}

TEST(Budgets, ARunawayStopsAtTheSameStepWhateverRanBefore) {
  Game game(R"(local names = {} for i = 1, 500 do names["n" .. i] = i end
               card(function() for _ in pairs(names) do end while true do print() end end)
               card(function() for _ = 1, 333 do end end))",
            small);
  game.failure(1);
  const std::size_t lines = game.printed().size();
  game.play(2);
  game.failure(1);
  EXPECT_EQ(game.printed().size(), 2 * lines);
}

TEST(Budgets, NoScriptOutgrowsTheMemory) {
  const std::string start = "card(function() local failing = setmetatable({}, {__close = error})\n";
  for (const char* growth :
       {"local t = {} while true do t[#t + 1] = 0 end", "local t while true do t = {t} end",
        "local s = 'x' while true do s = s .. s end", "local s = ('x'):rep(1 << 30)",
        "pcall(string.rep, 'x', 1 << 30)", "local s = ('x'):rep(5000) s:gsub('.', s)",
        "while true do pcall(function() local t while true do t = {t} end end) end",
        "pcall(function() local x <close> = failing; ('x'):rep(1e9) end)"}) {
    Game game(start + growth + " end) card(function() return #{1} end)", {.memory = small.memory});
    const Error error = game.failure(1);
    EXPECT_EQ(error.cause(), "the script needs more than its budget of 8000000 bytes of memory")
        << growth;
    EXPECT_EQ(error.where(), "game.lua:2") << growth;
    EXPECT_EQ(game.play(2), "1") << growth;
  }
}

TEST(Budgets, GarbageDoesNotCountAsMemory) {
  EXPECT_EQ(result_of(R"(local held = ("x"):rep(2500000) held = held .. "y"
                         local more = held .. "z"
                         for i = 1, 20 do local _ = ("x"):rep(1000000) end
                         for i = 1, 200000 do local _ = {i} end
                         return #held + #more)",
                      {.memory = small.memory}),
            "5000003");
}

TEST(Budgets, EndlessRecursionIsAStackOverflowAtItsLine) {
  for (const char* recursion :
       {"local function f() return 1 + f() end f()", "play(1)",
        "local t = setmetatable({}, {__index = function(t, k) return t[k + 1] end}) return t[1]",
        "local function f() string.gsub('a', '.', f) end f()"}) {
    const Error error = failure_of(std::string("\n") + recursion);
    EXPECT_EQ(error.cause(), "stack overflow: calls are nested too deeply") << recursion;
    EXPECT_EQ(error.where(), "game.lua:2") << recursion;
  }
}

}  // namespace
}  // namespace elsewhen::test
