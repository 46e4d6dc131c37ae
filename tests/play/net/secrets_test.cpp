#include "elsewhen/secrets.h"

#include <set>

#include "elsewhen/difference.h"
#include "elsewhen/guest_bot.h"
#include "elsewhen/match_copy.h"
#include "elsewhen/piles.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/standings.h"
#include "elsewhen/viewpoint.h"

#include "support/errors.h"
#include "support/games.h"
#include "support/sql.h"
#include "venue.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Every secret is a word that starts with its owner's name and a dash, so that it can be searched
/// for: in a stat, a card, a hidden thing, a question, a secret move and a sealed one.
const std::string whispers = R"(
game.players { "red", "blue" }
local function word(world, owner) return owner .. "-" .. world:random(100000000, 999999999) end
game.setup(function(world)
  world:place("room")
  world:pile("deck", "closed")
  for _ = 1, 3 do world:thing(word(world, "deck"), { location = "deck" }) end
  for _, player in ipairs(world.players) do
    local hand = world:pile(player.name .. "hand", "owner", { owner = player })
    world:thing(word(world, player.name), { location = hand, text = word(world, player.name) })
  end
end)
game.facade("privacy", "Plans and spies are private.", function(viewer, world)
  for _, player in ipairs(world.players) do
    if player ~= viewer then world:hide(player, "plan") end
  end
  for _, spy in ipairs(world:all("spy")) do
    if spy.owner ~= viewer then world:hide(spy) end
  end
end, { on = "player" })
game.action("dawn", "Plan.", function(_, world, player) player.plan = word(world, player.name) end)
game.rule("dawn", { when = "turn_start", actions = { "dawn" } })
game.action("spy", "Hire a spy.", function(player, world)
  world:thing(word(world, player.name), { type = "spy", owner = player, location = "room" })
end)
game.action("plan", "Plan that.", function(player, _, plan) player.plan = plan end)
game.action("muse", "Muse.", function(player, world)
  world:ask(player, { text = word(world, player.name), choices = { word(world, player.name) },
    card = "plan", secret = true })
end)
game.action("meet", "Meet.", function(_, world) world:together() end)
game.action("end", "End.", function(_, world) world:end_turn() end)
for _, name in ipairs { "spy", "muse", "meet", "end" } do game.move(name, { actions = { name } }) end
game.move("whisper", { choices = function(player) return { player.name .. "-777777777" } end,
  actions = { "plan" }, secret = true })
)";

class Overheard : public Venue {
protected:
  /// Whose words the text holds.
  static std::set<std::string> owners_in(const std::string& text) {
    std::set<std::string> owners;
    for (const char* owner : {"red", "blue", "deck"}) {
      for (char digit = '1'; digit <= '9'; ++digit) {
        if (text.find(std::string(owner) + '-' + digit) != std::string::npos) {
          owners.insert(owner);
        }
      }
    }
    return owners;
  }

  static std::string hint_for(net::Guest& guest) {
    return std::get<net::Hint>(guest.ask(net::HintRequest{})).move;
  }

  /// The world that a spectator has, once the first turn of such a game has opened.
  World public_world(const std::string& script) {
    host(script + " game.move('wait', {})");
    return join()->world();
  }
};

TEST_F(Overheard, a_clients_traffic_holds_its_own_secrets_and_no_others) {
  host(whispers);
  std::map<std::string, Relay> relays;
  std::map<std::string, Guest> guests;
  for (const char* player : {"red", "blue", ""}) {
    const Relay& relay = relays.try_emplace(player, port_of(invite())).first->second;
    guests[player] = join_by(with_port(invite(player), relay.port()));
    const net::MatchCopy with_the_rules(*guests[player], {});
  }
  for (const auto& [player, other] : {std::pair("red", "blue"), std::pair("blue", "red")}) {
    net::Guest& mover = *guests[player];
    move(mover, "spy");
    move(mover, std::string("whisper ") + player + "-777777777");
    move(mover, "muse");
    mover.ask(net::ListRequest{});
    move(mover, hint_for(mover));
    move(mover, "meet");
    move(*guests[other], std::string("whisper ") + other + "-777777777");
    for (const auto& [viewer, guest] : guests) {
      guest->ask(net::StateRequest{});
    }
    move(mover, "spy");
    move(mover, "end");
  }
  for (const auto& [viewer, guest] : guests) {
    guest->ask(net::StateRequest{});
    EXPECT_EQ(guest->repairs(), 0);
    EXPECT_THAT(relays.at(viewer).capture(), Not(HasSubstr(std::to_string(seed))));
  }
  EXPECT_THAT(owners_in(relays.at("red").capture()), ElementsAre("red"));
  EXPECT_THAT(owners_in(relays.at("blue").capture()), ElementsAre("blue"));
  EXPECT_THAT(owners_in(relays.at("").capture()), IsEmpty());
  EXPECT_THAT(owners_in(sql(file, "SELECT group_concat(entity || new) FROM changes").at(0)),
              ElementsAre("blue", "deck", "red"));
}

TEST_F(Overheard, the_rules_come_without_a_saved_board_where_a_facade_may_hide_part_of_it) {
  Table designed(whispers);
  designed.world.put(EntityId("room"), "trap", "a pit");
  folder.write("game/board.json", write_board(designed.world));
  set_up(load_game(folder.write("game/game.lua", "local game = require 'elsewhen'" + whispers)));
  open();
  const Relay relay(port_of(invite()));
  const Guest watcher = join_by(with_port(invite(), relay.port()));
  const net::MatchCopy copy(*watcher, {});

  EXPECT_TRUE(copy.has_rules());
  EXPECT_EQ(watcher->world().get(EntityId("room"), "trap"), Value("a pit"));
  EXPECT_THAT(relay.capture(), HasSubstr("Hire a spy."));
  EXPECT_THAT(owners_in(relay.capture()), IsEmpty());
}

TEST_F(Overheard, a_spectator_sees_how_many_cards_each_pile_has) {
  const World seen = public_world(whispers);
  EXPECT_THAT(cards_in(seen, EntityId("redhand")), ElementsAre(EntityId("redhand?1")));
  EXPECT_THAT(cards_in(seen, EntityId("bluehand")), ElementsAre(EntityId("bluehand?1")));
  EXPECT_EQ(cards_in(seen, EntityId("deck")).size(), 3);
}

TEST_F(Overheard, what_only_one_side_knows_is_not_public_even_with_no_other_side) {
  const World seen = public_world(R"(
game.players { "solo" }
game.setup(function(world)
  world:thing("ace", { location = world:pile("hand", "owner", { owner = "solo" }) })
end))");
  EXPECT_THAT(cards_in(seen, EntityId("hand")), ElementsAre(EntityId("hand?1")));
}

TEST_F(Overheard, a_spectator_sees_neither_a_lie_nor_the_truth_behind_it) {
  const World seen = public_world(R"(
game.players { "red", "blue" }
game.setup(function(world) world:place("bank", { gold = 5, open = true }) end)
game.facade("lie", "Lie.", function(_, world) world:get("bank").gold = 9; world:place("mirage") end,
  { on = { name = "red" } }))");
  EXPECT_EQ(seen.get(EntityId("bank"), "gold"), nil);
  EXPECT_EQ(seen.get(EntityId("bank"), "open"), Value(true));
  EXPECT_FALSE(seen.exists(EntityId("mirage")));
}

TEST_F(Overheard, a_spectator_sees_a_stand_in_only_where_every_player_sees_something) {
  const World seen = public_world(R"(
game.players { "red", "blue", "green" }
game.setup(function(world)
  world:thing("flagship", { type = "ship", owner = "red", guns = 9, location = world:place("bay") })
  world:thing("sloop", { type = "ship", owner = "red", location = world:place("fog") })
end)
game.facade("sails", "Sails.", function(viewer, world)
  if viewer.name == "green" then world:hide("sloop") end
  if viewer.name ~= "red" then world:mask(world:all("ship"), { "owner" }) end
end, { on = "player" }))");
  EXPECT_THAT(seen.contents(EntityId("fog")).size(), 0);
  EXPECT_EQ(seen.get(EntityId("bay?1"), "owner"), Value("red"));
  EXPECT_EQ(seen.get(EntityId("bay?1"), "guns"), nil);
}

TEST_F(Overheard, nothing_can_be_played_in_a_guests_copy) {
  host(nim);
  const Guest first = join("first");
  const net::MatchCopy copy(*first, {});
  copy_match_file(copy.file(), folder / "kept.db");
  Match kept = Match::open(folder / "kept.db", Access::write);
  EXPECT_THAT(message_from([&] { kept.play(kept.find("main"), {"take 1"}); }),
              HasSubstr("only what one guest saw"));
}

// NOLINTNEXTLINE(misc-multiple-inheritance): it is how GoogleTest gives a fixture a parameter
class Mirrored : public Overheard, public testing::WithParamInterface<const char*> {
protected:
  static std::vector<std::string> moves_of(const std::filesystem::path& path,
                                           const EntityId& player) {
    Match match = Match::open(path, Access::read);
    std::vector<std::string> notations;
    for (const LegalMove& move : match.moves(match.find("main"), 200, player).moves) {
      notations.push_back(move.notation);
    }
    return notations;
  }

  void expect_view_of(const EntityId& viewer, net::Guest& guest, net::MatchCopy& copy) const {
    guest.ask(net::StateRequest{});  // Its reply comes after all that is on its way.
    copy.catch_up();
    Match truth = Match::open(file, Access::read);
    World kept = Match::open(copy.file(), Access::read).world_at(copy.tip());
    kept.put(world_entity, copy_for_key, nil);
    kept.put(world_entity, keys::idle, nil);
    EXPECT_THAT(differences(kept, world_as(truth, truth.find("main"), viewer)), IsEmpty());
    EXPECT_EQ(guest.repairs(), 0);
  }
};

TEST_P(Mirrored, each_guests_copy_is_their_view_and_offers_the_moves_that_the_host_does) {
  set_up(load_game(GetParam()));
  open();
  std::map<EntityId, Guest> guests;
  std::map<EntityId, net::MatchCopy> copies;
  guests[spectator] = join();
  for (const net::Invitations::Seat& seat : invitations.seats) {
    guests[seat.player] = join(seat.player.str());
  }
  for (const auto& [viewer, guest] : guests) {
    copies.try_emplace(viewer, *guest, net::MatchCopy::Plan{});
  }
  net::Guest& watcher = *guests[spectator];
  for (int count = 0; count < 12 && !watcher.status().is_over; ++count) {
    // The last seat goes first, so that sealed moves are held.
    const EntityId player = watcher.status().deciding().back();
    expect_view_of(player, *guests[player], copies.at(player));
    EXPECT_EQ(moves_of(copies.at(player).file(), player), moves_of(file, player));
    move(*guests[player], hint_for(*guests[player]));
    expect_view_of(spectator, watcher, copies.at(spectator));
  }
}

INSTANTIATE_TEST_SUITE_P(Examples, Mirrored,
                         testing::Values("academy", "chess", "elements", "flotsam", "kuhn-poker",
                                         "powerlines"));

TEST_F(Overheard, a_guests_bot_guesses_the_unseen_cards_from_the_pack_that_the_rules_deal) {
  // Eight of the nine cards are aces.
  host(R"(
game.players { "guesser" }
game.setup(function(world)
  world:pile("deck", "closed")
  for count = 1, 9 do world:thing("card" .. count, { rank = count > 1 and "ace" or "two", location = "deck" }) end
  world:shuffle("deck")
end)
game.action("call", "Call the top card.", function(player, world, rank)
  world:finish { { player = player, rank = world:top("deck").rank == rank and 1 or 2 } }
end)
game.move("call", { choices = { "two", "three", "ace", "four", "five" }, actions = { "call" } }))");
  std::string warnings;
  net::play_by_bot(*join("guesser"), "mcts",
                   {.warn = [&](std::string_view line) { warnings += line; }});
  EXPECT_THAT(decisions(), ElementsAre("guesser|call ace"));
  EXPECT_EQ(warnings, "");
}

}  // namespace
}  // namespace elsewhen::test
