#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "game.h"
#include "support/errors.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Expects a card to read from the sealed top level what the same code reads in stock Lua.
void expect_unchanged_by_sealing(const std::string& top_level, const std::string& values) {
  const std::string read =
      top_level + "\nlocal function read() local values = table.pack(" + values + R"()
      for i = 1, values.n do values[i] = tostring(values[i]) end
      return table.concat(values, " ")
    end )";
  const std::string expected = stock_result_of(read + "return read()");
  Game game(read + "card(read)");
  EXPECT_EQ(game.play(), expected);
  EXPECT_EQ(game.play(), expected);
}

TEST(SealedTables, TheyReadAsBefore) {
  expect_unchanged_by_sealing(
      R"(local list, holes, map = {"a", "b", "c"}, {1, nil, 3}, {x = {y = 5}, off = false}
         local by_table = {[list] = "found"}
         map.self = map
         size = 8
         function string.shout(s) return s:upper() .. "!" end
         local function joined(...)
           local text = "" for k, v in ... do text = text .. k .. v end return text
         end)",
      R"(list[2], #list, #holes, rawlen(list), rawget(list, 3), rawget(_G, "size"), map.x.y,
         map.off, map.absent, map.self == map, by_table[list], getmetatable(list), type(list),
         joined(ipairs(list)), joined(pairs(list)), joined(next, list), table.concat(list),
         ("hey"):shout(), ("y"):gsub(".", map.x), table.move(list, 1, 2, 1, {})[2],
         table.unpack(list))");
}

TEST(SealedTables, TheirMetatablesWorkAsBefore) {
  expect_unchanged_by_sealing(
      R"(local Vector = {}
         Vector.__index = Vector
         local function vector(x) return setmetatable({x = x}, Vector) end
         function Vector:twice() return self + self end
         function Vector.__add(a, b) return vector(a.x + b.x) end
         function Vector.__eq(a, b) return a.x == b.x end
         function Vector.__lt(a, b) return a.x < b.x end
         function Vector:__len() return self.x end
         function Vector:__call(n) return self.x * n end
         function Vector:__tostring() return "v" .. self.x end
         local unit = vector(1)
         local echo echo = setmetatable({own = 1}, {__index = function(t, k) return t == echo and k end})
         local locked = setmetatable({}, {__metatable = "locked"})
         local relay = setmetatable({}, {__newindex = function(_, target, v) target.got = v end})
         local function relayed() local t = {} relay[t] = 4 return t.got end)",
      R"(unit:twice(), vector(2):twice(), unit == vector(1), unit < vector(2), #unit, rawlen(unit),
         unit(7), getmetatable(unit) == Vector, getmetatable(vector(3)) == Vector,
         rawget(unit, "twice"), rawget(Vector, "__index") == Vector, echo.own, echo.other,
         getmetatable(locked), relayed())");
}

TEST(SealedTables, AConstructorMayMakeItsClassItsOwnIndex) {
  expect_unchanged_by_sealing(
      R"(local function new(self, o) self.__index = self return setmetatable(o or {}, self) end
         local Piece = {new = new, worth = 1}
         local Queen = Piece:new {worth = 9}
         local Unused = {new = new, worth = 0})",
      "Piece:new().worth, Queen:new().worth, Queen:new():new().worth, Unused:new().worth");
}

TEST(SealedTables, ThatIndexDoesNotOutliveTheCall) {
  Game game(R"(local Fresh, Derived = {}, {__index = "base"}
               card(function()
                 local before = tostring(Fresh.__index) .. Derived.__index
                 Fresh.__index, Derived.__index = Fresh, Derived
                 return before
               end))");
  EXPECT_EQ(game.play(), "nilbase");
  EXPECT_EQ(game.play(), "nilbase");
}

TEST(SealedTables, EveryWriteFailsAtItsLineAndNamesWhatItChanges) {
  const std::string top_level =
      "total = 0 local list, config, Class = {2, 1}, {rows = {{}}}, {} Class.__index = Class "
      "local object, set = setmetatable({}, {__index = {}}), {[{}] = true} "
      "local tools = require 'tools' card(function()\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"total = 1", "the global 'total'"},
      {"fresh = 1", "the global 'fresh'"},
      {"rawset(_G, 'total', 1)", "the global 'total'"},
      {"list[1] = nil", "the field 'list[1]'"},
      {"config.rows[1]['a b'] = 1", "the field 'config.rows[1][\"a b\"]'"},
      {"table.insert(list, 3)", "the field 'list[3]'"},
      {"table.remove(list)", "the field 'list[2]'"},
      {"table.sort(list)", "the field 'list[1]'"},
      {"table.move({1}, 1, 1, 1, list)", "the field 'list[1]'"},
      {"setmetatable(list, {})", "the metatable of 'list'"},
      {"Class.__index = {}", "the field 'Class.__index'"},
      {"getmetatable(setmetatable({}, Class)).n = 1", "the field 'Class.n'"},
      {"setmetatable({}, {__newindex = list}).n = 1", "the field 'list.n'"},
      {"getmetatable(object).__index.n = 1", "the field '(a metatable of object).__index.n'"},
      {"next(set).n = 1", "the field '(a key of set).n'"},
      {"math.pi = 3", "the field 'math.pi'"},
      {"require('tools').n = 1", "the field 'tools.n'"},
      {"pcall(function() total = 1 end)", "the global 'total'"},
      {"xpcall(rawset, print, list, 1, 0)", "the field 'list[1]'"}};
  for (const auto& [write, subject] : cases) {
    Game game(top_level + write + " end) card(function() return total .. table.concat(list) end)",
              {}, {{"tools", "return {}"}});
    const Error error = game.failure(1);
    EXPECT_EQ(error.kind(), ErrorKind::hidden_state) << write;
    EXPECT_EQ(error.where(), "game.lua:2") << write;
    EXPECT_THAT(error.cause(), StartsWith(subject + " cannot be changed"));
    EXPECT_EQ(error.advice(), "Keep state in a stat, or declare it `local` inside the card.");
    EXPECT_EQ(game.play(2), "021") << write;
  }
}

TEST(SealedTables, AWriteInANestedCallCannotBeCaughtEither) {
  Game game("card(function() total = 1 end)\ncard(function() pcall(play, 1) end)");
  const Error error = game.failure(2);
  EXPECT_EQ(error.kind(), ErrorKind::hidden_state);
  EXPECT_EQ(error.where(), "game.lua:1");
}

TEST(SealedTables, ALongChainIsSealedToItsEnd) {
  Game game(R"(local chain = {} for _ = 1, 20000 do chain = {rest = chain} end
               card(function() local t = chain while t.rest do t = t.rest end t.n = 1 end))");
  const Error error = game.failure();
  EXPECT_EQ(error.kind(), ErrorKind::hidden_state);
  EXPECT_LT(error.cause().size(), 300U);
}

TEST(SealedTables, TheHostReadsThemThroughPushContents) {
  Game game("local moves = {4, 5} card(function() return moves, {6} end)");
  lua_State* lua = game.sandbox().lua();
  game.push(1);
  game.sandbox().call(0, 2);
  Sandbox::push_contents(lua, -2);
  EXPECT_EQ(lua_rawlen(lua, -1), 2U);
  lua_rawgeti(lua, -1, 2);
  EXPECT_EQ(lua_tointeger(lua, -1), 5);
  Sandbox::push_contents(lua, 2);
  EXPECT_EQ(lua_rawequal(lua, -1, 2), 1);
  EXPECT_EQ(lua_gettop(lua), 5);
}

TEST(Locals, AChangeIsUndoneAndNamesTheVariableAndTheFunction) {
  for (const char* change :
       {"count = count + 1", "count = 0.0", "count = nil", "count = {}",
        "pcall(function() return function() count = 1 end end) ; (function() count = 2 end)()"}) {
    Game game(
        std::string("local unused, count = 'text', 0\ncard(function() local _ = unused, 1.5 ") +
        change + " end)\ncard(function() return count end)");
    const Error error = game.failure(1);
    EXPECT_EQ(error.kind(), ErrorKind::hidden_state) << change;
    EXPECT_EQ(error.where(), "game.lua:2") << change;
    EXPECT_THAT(error.cause(), StartsWith("the local 'count' ")) << change;
    EXPECT_EQ(game.play(2), "0") << change;
  }
}

TEST(Locals, TheCardThatWasCalledIsBlamedBeforeOthersThatAssign) {
  Game game("local n\ncard(function() n = 1 end)\ncard(function() n = 2 end)");
  EXPECT_EQ(game.failure(2).where(), "game.lua:3");
}

TEST(Locals, ACounterInsideAModuleIsWatchedToo) {
  Game game("card(function() return require('ids').fresh() end) require 'ids'", {},
            {{"ids", "local last = 0\nreturn {fresh = function() last = last + 1 end}"}});
  EXPECT_THAT(game.failure().what(), StartsWith("ids.lua:2: the local 'last' "));
}

TEST(Locals, TheyAreRestoredAfterACallThatFailsForAnotherReason) {
  Game game(R"(local n = 0
               card(function() n = 1 error("boom") end)
               card(function() n = 2 while true do end end)
               card(function() return n end))",
            {.instructions = 10'000});
  EXPECT_EQ(game.failure(1).cause(), "boom");
  EXPECT_EQ(game.play(3), "0");
  EXPECT_THAT(game.failure(2).cause(), HasSubstr("instructions"));
  EXPECT_EQ(game.play(3), "0");
}

TEST(Locals, EachOfTwoNestedCallsMustLeaveThemAsItFoundThem) {
  Game game(R"(local busy, nan = false, 0 / 0
               card(function()
                 if busy then return "inner" end
                 busy, nan = true, nan
                 local result = play(1) .. tostring(busy)
                 busy = false
                 return result
               end)
               card(function() busy = true end)
               card(function() pcall(play, 2) busy = false end))");
  EXPECT_EQ(game.play(1), "innertrue");
  EXPECT_EQ(game.failure(3).where(), "game.lua:9");
}

TEST(Locals, ThoseOfTheCardItselfAreFreeToChange) {
  EXPECT_EQ(result_of("local n = 0 local function add() n = n + 1 end add() add() return n"), "2");
}

TEST(Iterators, OneThatOutlivesLoadingIsRefused) {
  for (const char* iterator :
       {"('a b'):gmatch('%a')", "pairs {1}", "pairs {a = 1}", "pairs(frozen {1})"}) {
    const Error error = failure_of_loading(std::string("local step = ") + iterator +
                                           "\ncard(function() return step() end)");
    EXPECT_EQ(error.kind(), ErrorKind::hidden_state) << iterator;
    EXPECT_THAT(error.what(), StartsWith("game.lua:2: 'step' is an iterator")) << iterator;
  }
  EXPECT_EQ(Game("local step = ipairs {} card(function() return step({5}, 0) end)").play(), "1");
}

TEST(Sealing, NothingMoreCanBeLoadedAfterwards) {
  Game game("card(function() card(print) end)");
  EXPECT_THAT(game.failure().cause(), HasSubstr("only while the game loads"));
  EXPECT_THAT(message_from([&] {
                game.sandbox().run({"late.lua", ""});
              }),
              HasSubstr("only while the game loads"));
}

}  // namespace
}  // namespace elsewhen::test
