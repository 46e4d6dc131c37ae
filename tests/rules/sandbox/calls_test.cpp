#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "game.h"

/// The host's calls, and the errors that come out of them.

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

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

TEST(Errors, AFailureOfTheDiskIsNoFaultOfTheCardAndCannotBeCaught) {
  EXPECT_EQ(failure_of("fail_disk()").kind(), ErrorKind::storage);
  EXPECT_EQ(failure_of("pcall(fail_disk); return 1").kind(), ErrorKind::storage);
}

TEST(Errors, AHugeMessageIsCutBetweenCharacters) {
  const std::string cause = failure_of("error('x' .. ('é'):rep(1e6))").cause();
  EXPECT_EQ(cause, "x" + repeated("é", 8'191) + "…");
}

}  // namespace
}  // namespace elsewhen::test
