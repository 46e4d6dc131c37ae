#include "elsewhen/explain.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

class Why : public InAFile {
protected:
  Why() {
    start(R"(
      game.players { "a" }
      game.setup(function(world) world:thing("bell", { type = "bell" }); world:thing("cat") end)
      game.action("pull", "", function(_, world) world:emit("pulled", "bell"); world:end_turn() end)
      game.action("rest", "", function(_, world) world:end_turn() end)
      game.move("pull", { actions = { "pull" } }); game.move("rest", { actions = { "rest" } })
      game.prereq("whole", "It has not cracked.", function(self) return (self.rings or 0) < 1 end)
      game.action("ring", "", function(self) self.rings = (self.rings or 0) + 1 end)
      game.rule("ring", { on = "bell", when = "pulled", prereqs = { "whole" }, actions = { "ring" } }))");
    match->play(at("main"), {"pull", "rest", "pull"});
  }

  std::string reason(const char* moment, const char* subject) {
    return explain_rule(*match, at(moment), "ring", EntityId(subject)).reasons.at(0);
  }
};

TEST_F(Why, AValueLeadsBackThroughItsEffectsToTheMove) {
  const auto found = explain_stat(*match, at("main"), EntityId("bell"), "rings");
  ASSERT_TRUE(found);
  EXPECT_EQ(match->name(found->moment), "main@1.2");
  EXPECT_EQ(found->effects.at(0).source, Text("game.lua:8"));
  EXPECT_EQ(found->effects.at(1).card, Text("pull"));
  EXPECT_EQ(found->move.notation, "pull");
  EXPECT_FALSE(explain_stat(*match, at("main@0"), EntityId("bell"), "rings"));
  EXPECT_THAT(message_from([&] { explain_stat(*match, at("main"), EntityId("bel"), "rings"); }),
              HasSubstr("bell"));
}

TEST_F(Why, ARuleDidOrDidNotFire) {
  EXPECT_THAT(reason("main@1", "bell"), HasSubstr("it fired"));
  EXPECT_THAT(reason("main@2", "bell"), HasSubstr("no such event"));
  EXPECT_THAT(reason("main@3", "bell"),
              HasSubstr("prereq 'whole' (\"It has not cracked.\", game.lua:7) was not true"));
  EXPECT_THAT(reason("main@1", "cat"), HasSubstr("which cat is not"));
}

}  // namespace
}  // namespace elsewhen::test
