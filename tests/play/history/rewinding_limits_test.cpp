#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

using RewindingLimits = InAFile;

std::string nim_with(const std::string& limit) {
  return std::string(nim) + "game.rewinding('" + limit + R"(')
    game.action("save", "", function(_, world) if world.turn == 2 then world:checkpoint() end end)
    game.rule("save", { when = "turn_end", actions = { "save" } }))";
}

TEST_F(RewindingLimits, PlayersGoBackOnlyToCheckpointsAndDesignersAnywhere) {
  start(nim_with("checkpoints"));
  match->play(at("main"), {"take 1", "take 1", "take 1", "take 1"});
  EXPECT_THAT(message_from([&] { match->play(at("main@3"), {"take 2"}); }),
              HasSubstr("only to a checkpoint"));
  EXPECT_THAT(message_from([&] {
                match->play(at("main@1"), {"take 2"}, {EntityId("second"), "x"});
              }),
              HasSubstr("only to a checkpoint"));
  EXPECT_EQ(match->history().branches().size(), 1U);
  EXPECT_TRUE(match->play(at("main@2"), {"take 2"}).forked);
  EXPECT_TRUE(match->play(at("main@0"), {"take 2"}).forked);
  EXPECT_TRUE(match->play(at("main@3"), {"take 2"}, {.branch = "designed"}).forked);
}

TEST_F(RewindingLimits, PlayersGoBackOnlyAfterTheEnd) {
  start(nim_with("after_end"));
  match->play(at("main"), {"take 3", "take 3"});
  EXPECT_THAT(match->why_not_from(at("main@1")), HasSubstr("once the match has finished"));
  match->play(at("main"), {"take 3", "take 1"});
  EXPECT_TRUE(match->play(at("main@1"), {"take 2"}).forked);
}

}  // namespace
}  // namespace elsewhen::test
