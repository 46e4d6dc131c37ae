#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "game.h"
#include "support/errors.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Budgets small{.instructions = 200'000, .memory = 8'000'000};

TEST(Confinement, TheGlobalsAreJustTheSafeOnes) {
  std::string names;
  Sandbox sandbox({}, {.print = [&](std::string_view line) { names.append(line).append(" "); }});
  sandbox.run({.path = "game.lua", .text = "for name in pairs(_G) do print(name) end"});
  EXPECT_EQ(names,
            "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal "
            "rawget rawlen rawset require select setmetatable string table tonumber tostring type "
            "utf8 xpcall ");
}

TEST(Confinement, UsingAWithheldNameSaysSo) {
  for (const char* use :
       {"os.time()", "io.write('x')", "debug.traceback()", "coroutine.wrap(print)",
        "return package.path", "load('')", "loadfile('x')", "dofile('x')", "collectgarbage()",
        "warn('x')", "string.dump(print)", "require 'os'"}) {
    const Error error = failure_of_loading(std::string("\n") + use);
    EXPECT_THAT(error.what(), HasSubstr("is not available in a game")) << use;
    EXPECT_EQ(error.where(), "game.lua:2") << use;
  }
  EXPECT_EQ(result_of("return os == nil and string.dump == nil"), "true");
}

TEST(Confinement, BytecodeIsRefused) {
  const std::string compiled = stock_result_of("return string.dump(function() end)");
  EXPECT_THAT(failure_of_loading(compiled).cause(), HasSubstr("compiled Lua"));
  EXPECT_EQ(failure_of_loading("require 'm'", {{"m", compiled}}).where(), "m.lua:1");
}

TEST(Confinement, TheMetatableOfStringsIsProtected) {
  EXPECT_EQ(result_of("return getmetatable('')"), "string");
}

TEST(Modules, AModuleRunsOnceAndCanBeRequiredInACardAfterwards) {
  Game game(R"(assert(require "a.b" == require "a.b")
               pcall(require, "absent") pcall(require, "absent")
               card(function() return require("a.b").size end)
               card(function() return require "late" end))",
            {}, {{"a.b", "print(...) return {size = 8}"}, {"late", ""}});
  EXPECT_EQ(game.play(1), "8");
  EXPECT_EQ(game.failure(2).cause(), "the module 'late' was not required while the game loaded");
  EXPECT_THAT(game.printed(), ElementsAre("a.b\ta.b.lua"));
  EXPECT_THAT(game.modules_asked(), ElementsAre("a.b", "absent"));
}

TEST(Modules, TheHostCanProvideOne) {
  Sandbox sandbox({}, {});
  lua_pushinteger(sandbox.lua(), 7);
  sandbox.provide("seven");
  EXPECT_EQ(message_from([&] {
              sandbox.run({"game.lua", "error(require 'seven')"});
            }),
            "game.lua:1: 7");
  EXPECT_EQ(lua_gettop(sandbox.lua()), 0);
}

TEST(Modules, AMissingOrCircularOneIsNamed) {
  EXPECT_STREQ(failure_of_loading("\nrequire 'x'").what(), "game.lua:2: there is no module 'x'");
  const Error circle =
      failure_of_loading("require 'a'", {{"a", "require 'b'"}, {"b", "\nrequire 'a'"}});
  EXPECT_EQ(circle.cause(), "modules require each other in a circle: a -> b -> a");
  EXPECT_EQ(circle.where(), "b.lua:2");
}

TEST(Errors, AFailureOfLoadingIsBadInputAtItsLine) {
  for (const char* text : {"\n\nlocal = 3", "\r\n\r\nerror('x')", "\xEF\xBB\xBF\n\nx = {} + 1",
                           "#!/usr/bin/lua\n\nx()"}) {
    const Error error = failure_of_loading(text);
    EXPECT_EQ(error.kind(), ErrorKind::bad_input) << text;
    EXPECT_EQ(error.where(), "game.lua:3") << text;
    EXPECT_THAT(error.cause(), testing::Not(HasSubstr("game.lua"))) << text;
  }
}

TEST(Errors, LongPathsStayWholeEvenIfTheyEndAlike) {
  const std::string tail(80, 'x');
  const Modules modules = {{"a/" + tail, ""}, {"b/" + tail, "\nerror('no')"}, {"c/" + tail, "\n="}};
  const std::string first = "require 'a/" + tail + "' ";
  EXPECT_EQ(failure_of_loading(first + "require 'b/" + tail + "'", modules).what(),
            "b/" + tail + ".lua:2: no");
  EXPECT_EQ(failure_of_loading(first + "require 'c/" + tail + "'", modules).where(),
            "c/" + tail + ".lua:2");
}

TEST(Errors, AnyValueGivesAPlaceAndAStableMessage) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"error('boom')", "boom"},
      {"error('boom', 0)", "boom"},
      {"assert(false, 'boom')", "boom"},
      {"error(12)", "12"},
      {"error()", "the script raised an error without a message"},
      {"error({})", "the script raised an error with a table in place of a message"},
      {"error({message = 'boom'})", "boom"},
      {"error(setmetatable({}, {__tostring = function() return 'boom' end}))", "boom"},
      {"error(setmetatable({}, {__tostring = error}))",
       "the script raised an error with a table in place of a message"},
      {"local _, e = pcall(function() error('boom') end)\nerror(e)", "boom"},
      {"refuse()", "no such square"}};
  for (const auto& [body, cause] : cases) {
    const Error error = failure_of("\n" + body);
    EXPECT_EQ(error.kind(), ErrorKind::card_failed) << body;
    EXPECT_EQ(error.what(), "game.lua:2: " + cause) << body;
  }
}

TEST(Errors, LevelTwoBlamesTheCaller) {
  EXPECT_EQ(failure_of("local function f() error('x', 2) end\nf()").where(), "game.lua:2");
}

TEST(Errors, TheHostsErrorKeepsItsAdviceAndAnyPlaceOfItsOwn) {
  const Error unplaced = failure_of("\nrefuse('')");
  EXPECT_EQ(unplaced.kind(), ErrorKind::card_failed);
  EXPECT_STREQ(unplaced.what(), "game.lua:2: the way is blocked. Go round.");
  const Error placed = failure_of("refuse('main@3')");
  EXPECT_EQ(placed.kind(), ErrorKind::illegal_move);
  EXPECT_EQ(placed.where(), "main@3");
  EXPECT_EQ(result_of("return select(2, pcall(refuse))"), "game.lua:1: no such square");
}

TEST(Calls, ArgumentsAndResultsAreThoseOfLuaCall) {
  Game game("card(function(a, b) return a + b, a * b, 'more' end)");
  lua_State* lua = game.sandbox().lua();
  lua_pushliteral(lua, "below");
  game.push(1);
  lua_pushinteger(lua, 3);
  lua_pushinteger(lua, 4);
  game.sandbox().call(2, LUA_MULTRET);
  ASSERT_EQ(lua_gettop(lua), 4);
  EXPECT_EQ(lua_tointeger(lua, 2), 7);
  EXPECT_EQ(lua_tointeger(lua, 3), 12);

  lua_settop(lua, 1);
  game.push(1);
  lua_pushinteger(lua, 3);
  EXPECT_THROW(game.sandbox().call(1, 2), Error);
  ASSERT_EQ(lua_gettop(lua), 1);
  EXPECT_STREQ(lua_tostring(lua, 1), "below");
}

TEST(Calls, ANestedFailureKeepsItsOwnLineAndCanBeCaught) {
  Game game(R"(card(function() error("inner") end)
               card(function() play(1) end)
               card(function() return pcall(play, 1) end))");
  EXPECT_STREQ(game.failure(2).what(), "game.lua:1: inner");
  EXPECT_EQ(game.play(3), "false");
}

TEST(Calls, XpcallGivesItsHandlerTheErrorAndItsFunctionTheArguments) {
  EXPECT_EQ(result_of("return select(2, xpcall(error, string.upper, 'x'))"), "X");
  EXPECT_EQ(result_of("return select(2, xpcall(math.max, error, 3, 9, 4))"), "9");
}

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

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (; times > 0; --times) {
    all += text;
  }
  return all;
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

TEST(Errors, AHugeMessageIsCutBetweenCharacters) {
  const std::string cause = failure_of("error('x' .. ('é'):rep(1e6))").cause();
  EXPECT_EQ(cause, "x" + repeated("é", 8'191) + "…");
}

TEST(Confinement, ATableCannotBeMadeWeakBehindTheSandboxsBack) {
  EXPECT_EQ(result_of(R"(local metatable = {}
                         local t = setmetatable({ {} }, metatable)
                         metatable.__mode = "v"
                         for _ = 1, 100000 do local _ = {} end
                         metatable.__mode = nil
                         return type(t[1]))"),
            "table");
}

TEST(Confinement, ALoopThatIsLeftByBreakClosesItsValue) {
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

TEST(Confinement, AComparisonServesAsTheKeyOfAnUpvalue) {
  EXPECT_EQ(result_of(R"(local words = { [true] = "less", [false] = "more" }
                         local function word(a, b) return words[a < b] end
                         local function reword(a, b) words[a + 1 == b + 1] = "same" end
                         local before = word(1, 2) .. word(2, 1)
                         reword(1, 1)
                         return before .. word(1, 2) .. word(2, 1))"),
            "lessmoresamemore");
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

TEST(Confinement, AConcatThatOutgrowsTheStackGivesItsResultOrFails) {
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

TEST(Confinement, AConcatWorksWhileTheStackIsDueToShrinkOrToGrow) {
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
