#include <gmock/gmock.h>

#include "elsewhen/standings.h"

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::ElementsAre;
using testing::HasSubstr;

/// The result, and then each player's rank and score, after a set-up that finishes in that way.
std::string result_of(const std::string& finishing) {
  const Table table(R"(
    game.players { { name = "a", team = "north" }, "b", { name = "c", team = "north" } }
    game.setup(function(world) )" +
                    finishing + " end)");
  std::string text = to_label(table.global("_result"));
  for (const auto& [player, rank, score] : standings_of(table.world)) {
    text += " " + std::to_string(*rank) + "/" + to_string(score);
  }
  return text;
}

TEST(Result, GivesEveryPlayerARankAndAScore) {
  EXPECT_EQ(result_of("world:win('b')"), "b 2/0 1/1 2/0");
  EXPECT_EQ(result_of("world:win('c')"), "north 1/1 2/0 1/1");
  EXPECT_EQ(result_of("world:win('north'); world:win('b')"), "north 1/1 2/0 1/1");
  EXPECT_EQ(result_of("world:finish()"), "draw 1/0.5 1/0.5 1/0.5");
  EXPECT_EQ(result_of("world:finish { 'c', 'b' }"), "c 3/0 2/0 1/1");
  EXPECT_EQ(result_of("world:finish { a = 7, b = 7, c = 2.5 }"), "draw 1/7 1/7 2/2.5");
  EXPECT_EQ(result_of("world:finish { { player = 'north', rank = 2 }, { player = 'b', rank = 2, "
                      "score = -1 } }"),
            "lost 2/0 2/-1 2/0");
  EXPECT_EQ(result_of("world:lose(); world:win('b')"), "lost 2/0 2/0 2/0");
  EXPECT_THAT(message_from([] { result_of("world:win('z')"); }), HasSubstr("There are a, b and c"));
}

TEST(Result, CannotBeMistakenForAPlayerOrATeam) {
  EXPECT_THAT(message_from([] { const Table table("game.players { 'draw', 'b' }"); }),
              HasSubstr("no player or team can be called 'draw'"));
  EXPECT_THAT(
      message_from([] { const Table table("game.players { { name = 'a', team = 'lost' } }"); }),
      HasSubstr("no player or team can be called 'lost'"));
}

/// `out a b` drops those players out together, and `pass` ends the turn.
std::string knockout(const std::string& seats) {
  return "game.players " + seats + R"(
    game.action("pass", "", function(_, world) world:end_turn() end)
    game.action("out", "", function(_, world, chosen) world:drop_out(chosen.who) end)
    game.action("stop", "", function(_, world) world:finish() end)
    game.move("pass", { actions = { "pass" } })
    game.move("stop", { actions = { "stop" } })
    game.move("out", { actions = { "out" }, steps = {
      { name = "who", count = { 1, 4 }, choices = function(_, world) return world.playing end } } }))";
}

std::vector<std::int64_t> ranks(const Table& table) {
  std::vector<std::int64_t> all;
  for (const Standing& standing : standings_of(table.world)) {
    all.push_back(standing.rank.value());
  }
  return all;
}

TEST(DroppingOut, SkipsTheirTurnsAndRanksThemByHowLongTheyLasted) {
  Table table(knockout(R"({ "a", "b", "c", "d" })"));
  table.play("out b");
  table.play("pass");
  EXPECT_EQ(player_to_move(table.world), EntityId("c"));
  table.play("out c");
  EXPECT_EQ(player_to_move(table.world), EntityId("d"));
  EXPECT_EQ(table.referee.turn(), Turn(2));
  table.play("out a");
  EXPECT_TRUE(table.referee.is_finished());
  EXPECT_THAT(ranks(table), ElementsAre(2, 4, 3, 1));
}

TEST(DroppingOut, TogetherIsATieAndAloneIsALoss) {
  Table table(knockout(R"({ "a", "b", "c" })"));
  table.play("out c");
  table.play("out a+b");
  EXPECT_THAT(ranks(table), ElementsAre(1, 1, 2));
  EXPECT_EQ(table.global("_result"), Value("draw"));

  Table stopped(knockout(R"({ "a", "b", "c" })"));
  stopped.play("out b");
  stopped.play("stop");
  EXPECT_THAT(ranks(stopped), ElementsAre(1, 2, 1));

  Table alone(knockout(R"({ { name = "a", team = "us" }, { name = "b", team = "us" } })"));
  alone.play("out b");
  alone.play("out a");
  EXPECT_THAT(ranks(alone), ElementsAre(2, 2));
}

TEST(DroppingOut, LeavesATeamInWhileOneOfItPlays) {
  Table table(knockout(R"({ { name = "a", team = "x" }, { name = "b", team = "y" },
                            { name = "c", team = "x" }, { name = "d", team = "y" } })"));
  table.play("out b+c");
  EXPECT_FALSE(has_finished(table.world));
  table.play("out d");
  EXPECT_THAT(ranks(table), ElementsAre(1, 2, 1, 2));
  EXPECT_EQ(table.global("_result"), Value("x"));
}

TEST(Figures, StartAtNoughtAndCountOnlyWhatWasDeclared) {
  Table table(R"(
    game.players { "red", "blue" }
    game.figure("hits", "Hits.")
    game.action("hit", "", function(player, world, name)
      world:count(player, name); world:count(player, name, 2)
      player.read = world:figure(player, name)
    end)
    game.move("hit", { choices = { "hits", "hist" }, actions = { "hit" } }))");
  table.play("hit hits");
  EXPECT_EQ(table.get("red", "read"), Value(3));
  EXPECT_EQ(table.get("blue", "_figure:hits"), Value(0));
  EXPECT_THAT(message_from([&] { table.play("hit hist"); }), HasSubstr("no figure 'hist'"));
}

}  // namespace
}  // namespace elsewhen
