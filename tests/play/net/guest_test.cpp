#include "elsewhen/guest_bot.h"
#include "elsewhen/match_copy.h"

#include "errands.h"
#include "support/errors.h"
#include "support/games.h"
#include "support/sql.h"
#include "venue.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using HostsGuest = Venue;

TEST_F(HostsGuest, a_guest_whose_view_does_not_match_the_hash_fetches_the_state_and_carries_on) {
  host(nim);
  Relay relay(port_of(invite()));
  const Guest first = join("first");
  const Guest second = join_by(with_port(invite("second"), relay.port()));
  net::MatchCopy copy(*second, {});
  relay.replace(R"("stones",7)", R"("stonez",7)");
  move(*first, "take 3");
  move(*second, "take 2");

  EXPECT_EQ(second->repairs(), 1);
  EXPECT_EQ(second->world().get(EntityId("heap"), "stonez"), nil);
  copy.catch_up();
  EXPECT_THAT(sql(copy.file(), "SELECT turn, key, value FROM state WHERE key LIKE 'stone_'"),
              ElementsAre("0|stones|10", "1|stones|7", "2|stones|5"));
}

TEST_F(HostsGuest, cuts_at_any_byte_lose_no_move_and_repeat_none) {
  host(errands);
  Relay relay(port_of(invite()));
  relay.cut_at_random(9'000, 1);
  const Guest red = join_by(with_port(invite("red"), relay.port()));
  std::vector<std::string> made;
  for (int count = 0; count < 100; ++count) {
    const std::string notation = count % 3 == 0 ? "say a" : "say b";
    move(*red, notation);
    made.push_back("red|" + notation);
  }
  EXPECT_EQ(decisions(), made);
  EXPECT_GT(relay.cuts(), 10);
  EXPECT_EQ(red->repairs(), 0);
}

TEST_F(HostsGuest, a_late_spectator_can_rewind_all_of_the_match_with_no_host_at_all) {
  host(nim);
  move(*join("first"), "take 3");
  move(*join("second"), "take 1");
  const Guest watcher = join();
  const net::MatchCopy copy(*watcher, {});
  stop();

  Match match = Match::open(copy.file(), Access::read);
  EXPECT_EQ(match.world_at(match.find("main@1")).get(EntityId("heap"), "stones"), Value(7));
  EXPECT_EQ(match.world_at(match.find("main")).get(EntityId("heap"), "stones"), Value(6));
}

TEST_F(HostsGuest, a_guests_bot_thinks_by_the_rules_that_the_host_gives) {
  host(nim, {.bots = {{EntityId("second"), "mcts"}}});
  const Guest first = join("first");
  net::play_by_bot(*first, "mcts");
  EXPECT_EQ(decisions().at(0), "first|take 2");
  EXPECT_THAT(sql(file, "SELECT result FROM branches"), ElementsAre("first"));
}

TEST_F(HostsGuest, where_the_host_keeps_the_rules_a_bot_needs_a_copy_of_its_own) {
  const std::filesystem::path game =
      folder.write("nim/game.lua", std::string("local game = require 'elsewhen'") + nim);
  set_up(load_game(game));
  open({.bots = {{EntityId("second"), "random"}}, .keeps_rules = true});
  EXPECT_THAT(message_from([&] { net::play_by_bot(*join("first"), "mcts"); }),
              HasSubstr("needs the rules"));
  net::play_by_bot(*join("first"), "mcts", {}, game);
  EXPECT_THAT(sql(file, "SELECT result FROM branches"), ElementsAre("first"));
}

TEST_F(HostsGuest, a_bot_whose_only_move_is_too_long_to_send_forfeits) {
  host(R"(game.players { "solo" }
game.move("drone", { choices = { 1 }, notation = function() return ("o"):rep(70000) end }))");
  net::play_by_bot(*join("solo"), "random");
  EXPECT_THAT(decisions(), ElementsAre("solo|forfeit: no move could be made"));
}

}  // namespace
}  // namespace elsewhen::test
