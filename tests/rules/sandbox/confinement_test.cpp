#include <string>

#include <gmock/gmock.h>

#include "game.h"
#include "support/errors.h"

/// What a script can reach: its globals and its modules.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

}  // namespace
}  // namespace elsewhen::test
