#include "elsewhen/check.h"

#include "elsewhen/scene.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Check, ReportsFailingCardsHiddenStateAndCardsThatNeverRan) {
  const auto failing = lua_game(R"(
    game.action("risk", "", function(_, world) assert(world:random(20) > 1, "unlucky") end)
    game.action("unused", "", function() end)
    game.rule("risk", { actions = { "risk" } }))");
  const CheckReport report = check_game(failing, {});
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_THAT(report.findings[0].message, AllOf(HasSubstr("game.lua:2"), HasSubstr("unlucky")));
  EXPECT_THAT(report.never_ran, ElementsAre(failing->find_card(CardKind::action, "unused")));

  const auto counting = lua_game(R"(local calls = 0
    game.action("count", "", function(self) calls = calls + 1; self.n = calls end)
    game.rule("count", { actions = { "count" } }))");
  EXPECT_EQ(check_game(counting, {}).findings.at(0).kind, Finding::Kind::hidden_state);
}

TEST(Check, FindsHiddenStateInCppByRewinding) {
  const GameHost host{.native = [](Rulebook& game) {
    game.action("count", "", [calls = 0](const EntityId& self, Scene& scene, const Value&) mutable {
      scene.set(self, "n", ++calls);
    });
    game.rule({.name = "count", .actions = {"count"}});
  }};
  const CheckReport report = check_game(load_native_game("leaky", host), {.host = host});
  EXPECT_THAT(report.findings.at(0).message, HasSubstr("went another way after a rewind"));
}

TEST(Check, ReportsAMatchThatIsStuckAndNotationsThatAreAlike) {
  const auto finding = [](const std::string& script) {
    return check_game(lua_game("game.players { 'a' } " + script), {}).findings.at(0).message;
  };
  EXPECT_THAT(finding(""), HasSubstr("a has no legal move"));
  EXPECT_THAT(
      finding("game.move('m', { choices = { 1, 2 }, notation = function() return 'x' end })"),
      HasSubstr("both written 'x'"));
}

}  // namespace
}  // namespace elsewhen::test
