

#include "errands.h"
#include "support/errors.h"
#include "support/games.h"
#include "support/sql.h"
#include "venue.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Hosted = Venue;

TEST_F(Hosted, a_match_has_the_very_records_that_the_same_moves_give_at_one_screen) {
  host(errands);
  Guest red = join("red");
  Guest blue = join("blue");
  for (net::Guest* mover : {red.get(), blue.get(), red.get(), blue.get()}) {
    move(*mover, "say a");
    move(*mover, "end");
  }
  wait_for_end(*red);
  red.reset();
  blue.reset();
  EXPECT_TRUE(wait_for_host());

  Match local = Match::create(folder / "local.db");
  local.play(local.start(lua_game(errands), {seed}),
             {"say a", "end", "say a", "end", "say a", "end", "say a", "end"});
  for (const char* query : {"SELECT * FROM moves", "SELECT * FROM effects", "SELECT * FROM changes",
                            "SELECT * FROM turns", "SELECT * FROM results"}) {
    EXPECT_EQ(sql(file, query), sql(folder / "local.db", query)) << query;
  }
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Hosted, a_player_sees_the_dice_of_a_turns_opening_before_moving_in_it) {
  host(errands);
  const Guest red = join("red");
  EXPECT_THAT(sql(file, "SELECT new FROM changes WHERE key = 'luck' AND turn = 1"),
              ElementsAre(to_label(red->world().get(world_entity, "luck"))));
}

TEST_F(Hosted, everyone_can_download_the_whole_file_at_the_end_and_it_holds_no_invite) {
  host(nim, {.uses_tls = true});
  const Guest first = join("first", "ada");
  const Guest second = join("second");
  const Guest watcher = join();
  EXPECT_THAT(message_from([&] { watcher->download(folder / "early.db"); }),
              HasSubstr("once the match has finished"));
  for (const char* notation : {"take 3", "take 3", "take 3"}) {
    move(decisions().size() % 2 == 0 ? *first : *second, notation);
  }
  move(*second, "take 1");

  for (net::Guest* guest : {first.get(), second.get(), watcher.get()}) {
    wait_for_end(*guest);
    const std::filesystem::path copy = folder / "copy.db";
    guest->download(copy);
    EXPECT_EQ(sql(copy, "SELECT * FROM changes"), sql(file, "SELECT * FROM changes"));
    for (const std::string& each : {invite("first"), invite("second"), invite()}) {
      EXPECT_EQ(bytes_of(copy).find(net::read_invite(each).token), std::string::npos);
    }
    Match match = Match::open(copy, Access::write);
    EXPECT_EQ(lineup_of(match.history()).entrants.at(0).name, "ada");
    EXPECT_TRUE(match.play(match.find("main@1"), {"take 1"}).forked);
  }
}

TEST_F(Hosted, another_host_takes_the_file_up_with_the_same_invites_and_the_moves_on_hold) {
  host(errands, {.uses_tls = true});
  const std::string reds = invite("red");
  Guest red = join("red");
  Guest blue = join("blue");
  move(*red, "meet");
  move(*blue, "say b");
  EXPECT_THAT(decisions(), ElementsAre("red|meet"));
  stop();
  EXPECT_EQ(std::filesystem::status(net::keys_file(file)).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);

  open();
  EXPECT_EQ(invite("red"), reds);
  EXPECT_EQ(blue->play(1, "say a").value_or(net::Refusal{"repeated"}).code, "repeated");
  move(*red, "say a");
  EXPECT_THAT(decisions(), ElementsAre("red|meet", "red|say a", "blue|say b"));
  move(*red, "forfeit");
  wait_for_end(*blue);
  red.reset();
  blue.reset();
  EXPECT_TRUE(wait_for_host());
  EXPECT_THAT(files_in(folder.path()), ElementsAre("match.db"));
}

TEST_F(Hosted, a_spectator_who_does_not_read_holds_nobody_up_and_misses_nothing) {
  host(errands + R"(
game.action("shout", "Shout.", function(player, world)
  player.noise = ("a"):rep(50000) .. world:random(1, 1 << 40)
end)
game.move("shout", { actions = { "shout" } }))");
  const RawClient deaf(invite());
  deaf.send(R"({"type": "hello", "protocol": 1})");
  const Guest red = join("red");
  constexpr int shouts = 20;
  for (int count = 0; count < shouts; ++count) {
    move(*red, "shout");
  }
  int heard = 0;
  for (std::string message = "?"; heard < shouts && !message.empty();) {
    message = deaf.receive();
    heard += message.size() > 50'000 ? 1 : 0;
  }
  EXPECT_EQ(heard, shouts);
}

TEST_F(Hosted, a_failure_of_the_worlds_phase_ends_the_match_for_all_and_loses_no_move) {
  host(errands + R"(
game.action("trip", "Trip.", function(_, world) assert(world.turn < 2, "tripped") end)
game.rule("trip", { when = "turn_start", actions = { "trip" } }))");
  const Guest red = join("red");
  EXPECT_THAT(message_from([&] { move(*red, "end"); }), HasSubstr("the game failed at the host"));
  EXPECT_THAT(message_from([&] { wait_for_host(); }), HasSubstr("tripped"));
  EXPECT_THAT(decisions(), ElementsAre("red|end"));
}

TEST_F(Hosted, a_list_of_moves_names_the_unit_in_a_price_of_one) {
  host(R"(game.players { "solo" }
game.setup(function(world) world:get("solo").hours = 5 end)
game.move("nap", { choices = { 1, 2 },
  cost = function(_, _, length) return { hours = length } end })
game.look { resources = { { stat = "hours", unit = "hour" } } })");
  const auto list = std::get<net::MoveList>(join("solo")->ask(net::ListRequest{}));
  EXPECT_EQ(list.moves.at(0).cost, "1 hour");
  EXPECT_EQ(list.moves.at(1).cost, "2 hours");
}

TEST_F(Hosted, a_step_has_more_picks_only_if_some_are_left_out) {
  host(R"(game.players { "solo" }
local function up_to(last) local all = {} for n = 1, last do all[n] = n end return all end
game.move("all", { steps = { { name = "n", choices = up_to(1000) } } })
game.move("some", { steps = { { name = "n", choices = up_to(1001) } } }))");
  const Guest solo = join("solo");
  for (const std::string verb : {"all", "some"}) {
    const auto list = std::get<net::MoveList>(solo->ask(net::ListRequest{verb}));
    EXPECT_EQ(list.moves.size(), 1000);
    EXPECT_EQ(list.has_more, verb == "some");
  }
}

}  // namespace
}  // namespace elsewhen::test
