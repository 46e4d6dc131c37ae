#include <map>

#include <gmock/gmock.h>

#include "elsewhen/standings.h"

#include "support/errors.h"
#include "support/games.h"
#include "what_ran.h"

namespace elsewhen {
namespace {

using test::log_of;
using test::message_from;
using test::Table;
using test::with_log;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Moves, AreTheChoicesThatPassThePrereqs) {
  Table table(test::nim);
  for (const char* move : {"take 3", "take 3", "take 2"}) {
    table.play(move);
  }
  EXPECT_THAT(table.moves(), ElementsAre("take 1", "take 2"));
  EXPECT_THAT(message_from([&] { table.play("take 3"); }),
              HasSubstr("the prereq 'enough' forbids it (\"The heap holds that many stones.\")"));
  EXPECT_THAT(message_from([&] { table.play("take 4"); }), HasSubstr("take 1 and take 2"));
  table.play("take 2");
  EXPECT_EQ(table.global("_result"), Value("second"));
  EXPECT_EQ(table.referee.turn(), Turn(4));
  EXPECT_THAT(table.moves(), IsEmpty());
  EXPECT_THAT(message_from([&] { table.play("take 1"); }), HasSubstr("has finished"));
}

TEST(Moves, FollowTheOpeningAndComeBeforeTheTurnsEndWhichKnowsWhoseTurnItWas) {
  Table table(with_log(R"(
    game.players { "a", "b" }
    noting("open", { when = "turn_start" })
    noting("each", {})
    noting("wait", { move = true })
    noting("pass", { move = true }, function(_, world) world:end_turn() end)
    noting("close", { when = "turn_end" }, function(self, _, player) self.closed_by = player end))"));
  table.play("wait");
  EXPECT_EQ(player_to_move(table.world), EntityId("a"));
  table.play("pass");
  EXPECT_EQ(log_of(table), "open:world each:world wait:a pass:a close:world");
  EXPECT_EQ(table.global("closed_by"), Value(EntityId("a")));
  EXPECT_EQ(player_to_move(table.world), EntityId("b"));
  std::vector<MoveKind> kinds;
  for (const Move& move : table.journal.present().moves) {
    kinds.push_back(move.kind);
  }
  EXPECT_THAT(
      kinds, ElementsAre(MoveKind::world, MoveKind::decision, MoveKind::decision, MoveKind::world));
}

TEST(Moves, AndEditsThatChangeNothingStillTakeATick) {
  Table table(R"(game.players { "a" }; game.move("wait", {}))");
  table.play("wait");
  table.referee.edit({{world_entity, "unset", nil}});
  EXPECT_EQ(table.journal.present().moves.at(0).last_tick, Tick(1));
  EXPECT_EQ(table.journal.present().moves.at(1).last_tick, Tick(2));
}

TEST(Moves, AnOpeningThatEndsItsTurnSkipsThePlayer) {
  Table table(R"(
    game.players { "a", "b", "c" }
    game.action("stun", "", function(_, world, player) if player.name == "b" then world:end_turn() end end)
    game.rule("stun", { when = "turn_start", actions = { "stun" } })
    game.action("pass", "", function(_, world) world:end_turn() end)
    game.move("pass", { actions = { "pass" } }))");
  table.play("pass");
  table.play("pass");
  EXPECT_EQ(table.referee.turn(), Turn(3));
  EXPECT_EQ(table.journal.present().moves.at(0).player, EntityId("c"));
}

TEST(Moves, AParserMayOnlyProposeAndAnUnlistedMoveIsOfferedToNobody) {
  Table table(R"(
    game.players { "a" }
    game.prereq("small", "Is small.", function(_, _, n) return n < 9 end)
    game.move("n", { choices = { 1, 2 }, prereqs = { "small" }, parse = function(_, _, text)
      if text == "any" then return { 1, 2 } end
      if text == "moon" then return nil, "there is no moon" end
      return { tonumber(text:match("%d+")) }
    end })
    game.move("secret", { listed = false }))");
  EXPECT_THAT(table.moves(), ElementsAre("n 1", "n 2"));
  EXPECT_EQ(table.referee.judge("#2!").decision, (Decision{"n", 2}));
  EXPECT_EQ(table.referee.judge("3").decision, std::nullopt);
  EXPECT_EQ(table.referee.judge("9").prereq, Text("small"));
  EXPECT_EQ(table.referee.judge("moon").reason, "there is no moon");
  EXPECT_THAT(table.referee.judge("any").reason, HasSubstr("ambiguous between n 1 and n 2"));
  EXPECT_EQ(table.referee.judge("secret").decision, (Decision{"secret", nil}));
}

TEST(Costs, ReachCardsAndEmitPaidEvenForNothing) {
  Table table(R"(
    game.players { "red" }
    game.setup(function(world) world:get("red").mana = 2 end)
    game.move("cast", { choices = { 0, 2, 3 }, cost = function(_, _, n) return { mana = n } end })
    game.move("rest", {})
    game.action("note", "", function(player, world, paid)
      player.notes = (player.notes or "") .. paid.move .. (paid.cost.mana or "-")
      player.dear = world:cost("cast 3").mana
      player.why = select(3, world:judge("cast 3"))
    end)
    game.rule("note", { when = "paid", actions = { "note" } }))");
  for (const char* move : {"cast 0", "rest", "cast 2"}) {
    table.play(move);
  }
  EXPECT_EQ(table.get("red", "notes"), Value("cast-cast2"));
  EXPECT_EQ(table.get("red", "dear"), Value(3));
  EXPECT_EQ(table.get("red", "why"), Value("cost"));
  EXPECT_THAT(table.moves(), ElementsAre("cast 0", "rest"));
}

TEST(Moves, RefuseABadDeclarationAtItsLine) {
  const std::map<std::string, std::string> faults{
      {"{ cost = { mana = -1 } }", "a number of 0 or more"},
      {"{ cost = 3 }", "a table of amounts"},
      {"{ steps = {} }", "one table or more"},
      {"{ steps = { { name = 'a' } } }", "a name and choices"},
      {"{ steps = { { name = 'a', choises = {} } } }", "no field 'choises'"},
      {"{ steps = { { name = 'a', choices = { 1 }, count = 'x' } } }", "a count must be"},
      {"{ choices = { 1 }, steps = { { name = 'a', choices = { 1 } } } }", "not both"},
      {"{ choices = { 1 } }) game.clock(10, 'go'", "a move without choices"}};
  for (const auto& [fields, cause] : faults) {
    const std::string script = "game.players { 'red' }\ngame.move('go', " + fields + ")";
    EXPECT_THAT(message_from([&script] { Table(script).moves(); }),
                AllOf(HasSubstr("game.lua:2"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace elsewhen
