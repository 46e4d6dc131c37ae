#include <set>

#include "elsewhen/guest_bot.h"
#include "elsewhen/match_copy.h"
#include "elsewhen/text_file.h"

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
using testing::Not;

using Hosted = Venue;

/// Each turn opens with dice. `ask` puts a question to the other player, and `meet` has both choose
/// at once. The match ends with turn 4.
const std::string errands = R"(
game.players { "red", "blue" }
game.setup(function() end)
game.action("roll", "Roll.", function(_, world) world.globals.luck = world:random(1, 1000) end)
game.rule("roll", { when = "turn_start", actions = { "roll" } })
game.action("end", "End.", function(player, world)
  if world.turn == 4 then world:win(player) else world:end_turn() end
end)
game.action("note", "Note it.", function(player, _, what) player.said = what end)
game.action("ask", "Ask.", function(player, world)
  world:ask(world.players[player.name == "red" and 2 or 1],
    { text = "Well?", choices = { "yes", "no" }, card = "note" })
end)
game.action("meet", "Meet.", function(_, world) world:together() end)
game.move("end", { actions = { "end" } })
game.move("ask", { actions = { "ask" } })
game.move("meet", { actions = { "meet" } })
game.move("say", { choices = { "a", "b" }, actions = { "note" } })
)";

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

TEST_F(Hosted, tokens_have_128_bits_and_do_not_follow_from_the_match) {
  std::set<std::string> tokens;
  for (int round = 0; round < 2; ++round) {
    host(nim);
    for (const char* player : {"first", "second", ""}) {
      EXPECT_EQ(tokens.insert(net::read_invite(invite(player)).token).first->size(), 32);
    }
    stop();
    std::filesystem::remove(net::keys_file(file));
  }
  EXPECT_EQ(tokens.size(), 6);
}

TEST_F(Hosted, a_clock_that_runs_out_makes_the_games_move_even_for_a_player_who_has_left) {
  host(errands + "game.clock(1, 'end')");
  const Guest blue = join("blue");
  EXPECT_TRUE(join("red")->status().seats.at(0).seconds);
  move(*blue, "say b");
  EXPECT_THAT(decisions(), ElementsAre("red|end", "blue|say b"));
  EXPECT_THAT(sql(file, "SELECT text FROM notes"), Contains("red has run out of time in turn 1."));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Hosted, a_clock_without_a_move_forfeits) {
  host(errands + "game.clock(1)");
  wait_for_end(*join("red"));
  EXPECT_THAT(decisions(), ElementsAre("red|forfeit: out of time"));
  EXPECT_THAT(sql(file, "SELECT result FROM branches"), ElementsAre("blue"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Hosted, a_question_runs_down_the_clock_of_the_one_who_is_asked_and_is_answered_for_them) {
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

TEST_F(Hosted, no_clock_runs_for_a_player_who_has_yet_to_join_or_where_the_host_wants_none) {
  host(errands + "game.clock(1, 'end')");
  EXPECT_FALSE(join()->status().seats.at(0).seconds);
  stop();
  open({.clock = 0});
  EXPECT_FALSE(join("red")->status().seats.at(0).seconds);
}

TEST_F(Hosted, an_empty_seat_goes_to_a_bot_until_its_player_is_back) {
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

TEST_F(Hosted, a_bots_own_seat_has_no_invite) {
  host(nim, {.bots = {{EntityId("second"), "mcts"}}});
  EXPECT_FALSE(invitations.seats.at(1).invite);
  const Guest first = join("first");
  move(*first, "take 1");
  wait_until(*first, [&] { return first->status().number.has_value(); });
  // Whoever leaves a multiple of four wins.
  EXPECT_THAT(decisions(), ElementsAre("first|take 1", "second|take 1"));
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

TEST_F(Hosted, the_invites_of_a_match_that_was_replaced_lead_nowhere) {
  host(nim);
  const std::string old = invite("first");
  stop();
  host(errands);
  EXPECT_THAT(message_from([&] { join_by(with_port(old, port_of(invite()))); }),
              HasSubstr("not one of this match"));
}

TEST_F(Hosted, a_guest_whose_view_does_not_match_the_hash_fetches_the_state_and_carries_on) {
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

TEST_F(Hosted, cuts_at_any_byte_lose_no_move_and_repeat_none) {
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

TEST_F(Hosted, a_late_spectator_can_rewind_all_of_the_match_with_no_host_at_all) {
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

TEST_F(Hosted, over_tls_nothing_can_be_read_and_a_guest_trusts_only_the_invites_certificate) {
  host(nim, {.uses_tls = true});
  const Relay relay(port_of(invite()));
  net::Invite through = net::read_invite(with_port(invite("first"), relay.port()));
  move(*join_by(through.text()), "take 2");
  EXPECT_THAT(relay.capture(), Not(testing::AnyOf(HasSubstr("stones"), HasSubstr(through.token))));

  through.fingerprint = net::make_certificate().fingerprint();
  EXPECT_THAT(message_from([&] { join_by(through.text()); }),
              HasSubstr("not the one that the invite names"));
  through.fingerprint.clear();
  EXPECT_THAT(message_from([&] { join_by(through.text()); }), HasSubstr("nobody vouches"));
}

TEST_F(Hosted, a_certificate_needs_its_own_key) {
  set_up(lua_game(nim));
  const net::Certificate mixed{net::make_certificate().chain, net::make_certificate().key};
  EXPECT_THAT(message_from([&] { open({.certificate = mixed}); }), HasSubstr("key"));
  EXPECT_THAT(message_from([&] {
                open({.certificate = net::Certificate{"junk", "junk"}});
              }),
              HasSubstr("PEM"));
}

TEST_F(Hosted, a_guests_bot_thinks_by_the_rules_that_the_host_gives) {
  host(nim, {.bots = {{EntityId("second"), "mcts"}}});
  const Guest first = join("first");
  net::play_by_bot(*first, "mcts");
  EXPECT_EQ(decisions().at(0), "first|take 2");
  EXPECT_THAT(sql(file, "SELECT result FROM branches"), ElementsAre("first"));
}

TEST_F(Hosted, where_the_host_keeps_the_rules_a_bot_needs_a_copy_of_its_own) {
  const std::filesystem::path game =
      folder.write("nim/game.lua", std::string("local game = require 'elsewhen'") + nim);
  set_up(load_game(game));
  open({.bots = {{EntityId("second"), "random"}}, .keeps_rules = true});
  EXPECT_THAT(message_from([&] { net::play_by_bot(*join("first"), "mcts"); }),
              HasSubstr("needs the rules"));
  net::play_by_bot(*join("first"), "mcts", {}, game);
  EXPECT_THAT(sql(file, "SELECT result FROM branches"), ElementsAre("first"));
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

TEST_F(Hosted, a_game_needs_one_to_eight_players) {
  EXPECT_THAT(message_from([&] { host("game.setup(function() end)"); }), HasSubstr("has none"));
  EXPECT_THAT(message_from([&] { host("game.players { 'a','b','c','d','e','f','g','h','i' }"); }),
              HasSubstr("1 to 8 players, and this match has 9"));
}

TEST(Invites, are_read_as_people_paste_them) {
  const net::Invite plain{false, "127.0.0.1", 7341, "abc123"};
  for (const char* text : {"ws://127.0.0.1:7341/abc123", " <ws://127.0.0.1:7341/abc123>\r\n",
                           "\"WS://127.0.0.1:7341/abc123\""}) {
    EXPECT_EQ(net::read_invite(text), plain) << text;
  }
  const net::Invite six{true, "::1", 9, "t", std::string(64, 'a')};
  EXPECT_EQ(six.text(), "wss://[::1]:9/t#" + six.fingerprint);
  EXPECT_EQ(net::read_invite(six.text()), six);
  EXPECT_EQ(net::read_invite("wss://example.test/games/t").port, 443);

  for (const auto& [text, flaw] :
       std::map<std::string, std::string>{{"", "ws://"},
                                          {"http://a:1/t", "ws://"},
                                          {"ws://a:70000/t", "port"},
                                          {"ws://:1/t", "no host"},
                                          {"ws://a:1", "token"},
                                          {"ws://a:1/t\r\nX: y", "token"},
                                          {"wss://a:1/t#ab", "64"}}) {
    EXPECT_THAT(error_from([&text = text] { net::read_invite(text); }).cause(), HasSubstr(flaw));
  }
}

}  // namespace
}  // namespace elsewhen::test
