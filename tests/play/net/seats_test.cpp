#include "errands.h"
#include "support/errors.h"
#include "support/games.h"
#include "support/sql.h"
#include "venue.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using HostedSeats = Venue;

TEST_F(HostedSeats, a_clock_that_runs_out_makes_the_games_move_even_for_a_player_who_has_left) {
  host(errands + "game.clock(1, 'end')");
  const Guest blue = join("blue");
  EXPECT_TRUE(join("red")->status().seats.at(0).seconds);
  move(*blue, "say b");
  EXPECT_THAT(decisions(), ElementsAre("red|end", "blue|say b"));
  EXPECT_THAT(sql(file, "SELECT text FROM notes"), Contains("red has run out of time in turn 1."));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(HostedSeats, a_clock_without_a_move_forfeits) {
  host(errands + "game.clock(1)");
  wait_for_end(*join("red"));
  EXPECT_THAT(decisions(), ElementsAre("red|forfeit: out of time"));
  EXPECT_THAT(sql(file, "SELECT result FROM branches"), ElementsAre("blue"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(HostedSeats,
       a_question_runs_down_the_clock_of_the_one_who_is_asked_and_is_answered_for_them) {
  host(errands + "game.clock(180, 'end')", {.clock = 2});
  const Guest blue = join("blue");
  const Guest red = join("red");
  move(*red, "ask");
  EXPECT_FALSE(red->status().seats.at(0).seconds);
  EXPECT_TRUE(red->status().seats.at(1).seconds);
  move(*red, "say a");
  EXPECT_THAT(decisions(),
              ElementsAre("red|ask", testing::StartsWith("blue|answer "), "red|say a"));
}

TEST_F(HostedSeats, no_clock_runs_for_a_player_who_has_yet_to_join_or_where_the_host_wants_none) {
  host(errands + "game.clock(1, 'end')");
  EXPECT_FALSE(join()->status().seats.at(0).seconds);
  stop();
  open({.clock = 0});
  EXPECT_FALSE(join("red")->status().seats.at(0).seconds);
}

TEST_F(HostedSeats, an_empty_seat_goes_to_a_bot_until_its_player_is_back) {
  host(nim, {.bot_after = 1, .stand_in = "random"});
  const Guest second = join("second");
  wait_until(*second, [&] { return second->status().number.has_value(); });
  EXPECT_EQ(second->status().seats.at(0).presence, net::Presence::bot);

  const Guest first = join("first", "ada");
  move(*second, "take 1");
  move(*first, "take 2");
  EXPECT_THAT(decisions(), ElementsAre(testing::_, "second|take 1", "first|take 2"));
  EXPECT_EQ(first->status().seats.at(0).presence, net::Presence::here);
}

TEST_F(HostedSeats, a_bots_own_seat_has_no_invite) {
  host(nim, {.bots = {{EntityId("second"), "mcts"}}});
  EXPECT_FALSE(invitations.seats.at(1).invite);
  const Guest first = join("first");
  move(*first, "take 1");
  wait_until(*first, [&] { return first->status().number.has_value(); });
  // Whoever leaves a multiple of four wins.
  EXPECT_THAT(decisions(), ElementsAre("first|take 1", "second|take 1"));
}

TEST_F(HostedSeats, a_bot_is_not_blamed_when_the_worlds_phase_fails_after_its_move) {
  host(R"(game.players { "solo" }
game.action("end", "End.", function(_, world) world:end_turn() end)
game.move("end", { actions = { "end" } })
game.action("trip", "Trip.", function(_, world) assert(world.turn < 2, "tripped") end)
game.rule("trip", { when = "turn_start", actions = { "trip" } }))",
       {.bots = {{EntityId("solo"), "random"}}});
  EXPECT_THAT(message_from([&] { wait_for_host(); }), HasSubstr("tripped"));
  EXPECT_THAT(decisions(), ElementsAre("solo|end"));
  EXPECT_EQ(told(), "");
}

TEST_F(HostedSeats, a_game_needs_one_to_eight_players) {
  EXPECT_THAT(message_from([&] { host("game.setup(function() end)"); }), HasSubstr("has none"));
  EXPECT_THAT(message_from([&] { host("game.players { 'a','b','c','d','e','f','g','h','i' }"); }),
              HasSubstr("1 to 8 players, and this match has 9"));
}

}  // namespace
}  // namespace elsewhen::test
