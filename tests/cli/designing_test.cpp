#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Designing = CommandTest;

TEST_F(Designing, InitWritesAGameThatPassesItsCheckAndNeverOverwritesIt) {
  EXPECT_THAT(text({"init", "my game"}), HasSubstr("elsewhen run 'my game' -o"));
  const Value report = json({"check", "my game", "--matches", "3"});
  EXPECT_EQ(at(report, "ok"), true);
  EXPECT_EQ(at(report, "never_ran"), Value::list({}));
  EXPECT_EQ(at(json({"init", "other"}), "files/0"), "other/game.lua");

  const auto script = folder.write("my game/game.lua", "-- mine");
  EXPECT_THAT(error({"init", "my game"}), HasSubstr("exists already"));
  EXPECT_EQ(bytes_of(script), "-- mine");
}

TEST_F(Designing, TestRunsAGamesScenariosAndUpdatesItsPlaythroughs) {
  text({"init", "g"});
  EXPECT_EQ(text({"test", "g"}), "OK: 3 tests passed.\n");
  EXPECT_THAT(error({"test", "g", "no such"}), HasSubstr("no test has 'no such'"));

  const auto typed = folder.write("g/tests/short.txt", "Elsewhen playthrough\n> red: down\n");
  EXPECT_THAT(text({"test", "g", "short"}, 1), AllOf(HasSubstr("+ seed 1"), HasSubstr("--update")));
  EXPECT_EQ(at(json({"test", "g", "--update"}), "updated/0"), "tests/short.txt");
  text({"run", "g", "-o", "m.db", "--turns", "0"});
  text({"play", "m.db", "down"});
  EXPECT_EQ(bytes_of(typed), text({"export", "m.db", "--format", "text"}));

  folder.write("g/tests/a.lua", R"(local test = require "elsewhen.test"
test.scenario("sums", function() test.expect.equal(1 + 1, 3) end))");
  EXPECT_EQ(text({"test", "g"}, 1),
            "FAILED sums\n  tests/a.lua:2: the values differ\n    expected: 3\n    actual:   2\n\n"
            "1 of 5 tests failed.\n");
  EXPECT_EQ(at(json({"test", "g"}, 1), "tests/0/failure/actual"), "2");
}

TEST_F(Designing, CheckReportsFailingCardsAndThoseThatNeverRan) {
  folder.write("bad.lua", R"(local game = require "elsewhen"
game.action("unused", "Is in no deck.", function() end)
game.action("trip", "Fails in turn 3.", function(_, world) assert(world.turn < 3, "tripped") end)
game.rule("trip", { actions = { "trip" } })
)");
  EXPECT_THAT(text({"check", "bad.lua"}, 1),
              AllOf(HasSubstr("bad.lua:3"), HasSubstr("action  unused  bad.lua:2")));
  const Value report = json({"check", "bad.lua"}, 1);
  EXPECT_EQ(at(report, "findings/0/kind"), "card_failed");
  EXPECT_EQ(at(report, "never_ran/0/card"), "unused");
  EXPECT_THAT(text({"check", "bad.lua", "--turns", "2"}), HasSubstr("OK"));
}

TEST_F(Designing, PerftPrintsOneNumber) {
  EXPECT_EQ(text({"perft", "tic-tac-toe", "3"}), "504\n");  // 9 × 8 × 7
  // Five steps of the king, nine of the rook, and castling.
  EXPECT_EQ(
      at(json({"perft", "--set", "fen=4k3/8/8/8/8/8/8/4K2R w K - 0 1", "chess", "1"}), "count"),
      15);
}

}  // namespace
}  // namespace elsewhen::test
