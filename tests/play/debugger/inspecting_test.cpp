#include "debugger_fixture.h"

/// What a pause shows: the stack, the variables and a failure.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(Debugged, TheStackNamesEachFunctionAndTheCardThatItRunsFor) {
  begin(nested_calls);
  break_at({4, 14});
  run("main", 1);
  ASSERT_EQ(pauses.size(), 4U);
  EXPECT_THAT(stack_of(pauses[2]), ElementsAre("double|action 'grow' on pot|game.lua:4",
                                               "|action 'grow' on pot|game.lua:19"));
  EXPECT_THAT(stack_of(pauses[3]),
              ElementsAre("|modifier 'luck'|game.lua:14", "|action 'grow' on pot|game.lua:21"));
  EXPECT_EQ(pauses[3].turn, Turn(1));
  EXPECT_THAT(*pauses[3].stack[0].text, HasSubstr("A comment."));
}

TEST_F(Debugged, VariablesOpenIntoTablesAndStatsWithoutRunningAScript) {
  begin(R"(
local sizes = { 10, 20, name = "big" }
local loud = { __index = error, __pairs = error, __len = error, __tostring = error }
game.setup(function(world)
  world:thing("pot", { type = "jar", tags = { "a", { b = 2.0 } } })
  world:thing("coin", { location = "pot" })
end)
local function look(self, world, ...)
  local odd, many = setmetatable({ [self] = 0 / 0, w10 = "\255\n", w2 = {} }, loud), {}
  for i = 1, 1200 do many[i] = i end
  odd[1] = odd
  self.seen = sizes[1]
end
game.action("look", "Look.", function(self, world)
  local outer = true
  look(self, world, 1.5)
end)
game.rule("look", { on = "jar", actions = { "look" } }))");
  break_at({12});
  at_pause = [this] {
    EXPECT_THAT(parts(), ElementsAre("self = pot", "world = the world",
                                     R"(odd = {{…}, w2 = {…}, w10 = "\xFF\n", [pot] = nan})",
                                     "many = {1200 entries}", "...[1] = 1.5",
                                     HasSubstr("loud = {__index = function"),
                                     R"(sizes = {10, 20, name = "big"})", HasSubstr("_G = {")));
    EXPECT_THAT(parts({"odd", "[1]", "[1]"}),
                ElementsAre(HasSubstr("[1] = {"), "w2 = {}", HasSubstr("w10"), "[pot] = nan"));
    EXPECT_THAT(parts({"sizes"}), ElementsAre("[1] = 10", "[2] = 20", R"(name = "big")"));
    EXPECT_THAT(parts({"self", "tags", "[2]"}), ElementsAre("b = 2.0"));
    EXPECT_THAT(parts({"self", "(contents)", "[1]"}), testing::Contains("location = pot"));
    EXPECT_THAT(parts({"world"}), testing::Contains("turn = 1"));
    EXPECT_THAT(parts({}, 1), ElementsAre("self = pot", "world = the world", "outer = true",
                                          "look = function at game.lua:8"));
    const Variables last = debugger->variables({.path = {3}, .first = 1198});
    EXPECT_EQ(last.total, 1200U);
    ASSERT_EQ(last.page.size(), 2U);
    EXPECT_EQ(last.page[1].value, "1200");
    EXPECT_EQ(debugger->variables({.frame = 2}).total, 0U);
    EXPECT_EQ(debugger->variables({.path = {3, 5000}}).total, 0U);
  };
  run("main", 1);
  EXPECT_EQ(lines(), Lines{12});
  EXPECT_EQ(get("main", "pot", "seen"), Value(10));
  EXPECT_EQ(debugger->variables({}).total, 0U);
}

TEST_F(Debugged, AFailurePausesOnceWithItsFramesOnlyIfThatIsWanted) {
  host.budgets.instructions = 20'000'000;
  begin(R"(
local function dive() return 1 + dive() end
game.modifier("bad", "Fail.", { stat = "x", value = function()
  local clue = 42
  return clue + {}
end })
game.action("go", "Go.", function(self, world)
  pcall(error)
  while self.how == "loop" do end
  if self.how == "dive" then dive() end
  world:effective(self, "x")
end)
game.rule("go", { actions = { "go" } }))");
  const auto fail = [this] { return error_from([this] { run("main", 1); }); };
  const std::string plain = fail().what();
  EXPECT_THAT(lines(), IsEmpty());
  debugger->pause_on_failure(true);
  at_pause = [this] { EXPECT_THAT(parts(), ElementsAre("clue = 42")); };
  EXPECT_EQ(fail().what(), plain);
  ASSERT_EQ(pauses.size(), 1U);
  EXPECT_THAT(pauses[0].failure, HasSubstr("arithmetic on a table"));
  EXPECT_EQ(lines(), Lines{5});

  at_pause = [this] { open_all({}, 2); };
  set("main", "world", "how", "loop");
  EXPECT_THAT(fail().what(), HasSubstr("budget"));
  set("main", "world", "how", "dive");
  EXPECT_THAT(fail().what(), HasSubstr("stack overflow"));
  EXPECT_EQ(lines(), (Lines{9, 2}));
}

}  // namespace
}  // namespace elsewhen::test
