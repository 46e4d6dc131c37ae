#include <algorithm>
#include <set>

#include "elsewhen/piles.h"

#include "secrets_fixture.h"

/// What facades and piles hide.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each has a hand and secret gold. The seed decides the cards, and whether a spy lurks.
constexpr const char* cards = R"(
  game.players { "red", "blue" }
  game.setup(function(world)
    local deck = world:pile("deck", "closed")
    world:pile("table", "open")
    for rank = 1, 9 do world:thing("card" .. rank, { rank = rank, location = deck }) end
    for _, player in ipairs(world.players) do player.hand = world:pile(player .. "-hand", "owner", { owner = player }) end
    world:draw(deck, "red-hand", 2)
    world:shuffle(deck)
    world.globals.last = world:draw(deck, "blue-hand", 3)
    world:get("blue").gold = world:random(1000)
    if world:chance(0.5) then world:thing("spy", { type = "spy", secrets = 0 }) end
  end)
  game.facade("gold", "", function(viewer, world)
    if viewer.name ~= "blue" then world:hide("blue", "gold"); world:hide("spy") end
  end)
  game.action("snoop", "", function(self) self.secrets = self.secrets + 1 end)
  game.rule("snoop", { on = "spy", when = { "turn_start", "turn_end", "moved" }, actions = { "snoop" } })

  game.action("end", "", function(_, world) world:end_turn() end)
  game.action("draw", "", function(player, world) world:draw("deck", player.hand) end)
  game.move("draw", { actions = { "draw", "end" } })
  game.action("bury", "", function(_, world, card) world:put(card, "deck", "bottom") end)
  game.move("bury", { choices = function(player, world) return world:contents(player.hand) end, actions = { "bury", "end" } })
  game.action("hoard", "", function(player, _, amount) player.gold = player.gold + amount end)
  game.move("hoard", { on = { name = "blue" }, secret = true, choices = { 1, 2, 3 }, actions = { "hoard", "end" } })
  game.prereq("rich", "", function(_, world) return (world:get("blue").gold or 0) % 2 == 0 end)
  game.action("steal", "", function(_, _, chosen) chosen.card.location = "table" end)
  game.move("steal", { prereqs = { "rich" }, actions = { "steal", "end" },
    steps = { { name = "card", choices = function(_, world) return world:contents("blue-hand") end } } })
)";

TEST_F(Secrets, WorldsThatDifferOnlyInWhatIsHiddenLookTheSameByEveryRoute) {
  const auto seen_by_red = [&](std::size_t seed) {
    start(lua_game(cards), {.seed = static_cast<std::int64_t>(seed)});
    std::vector<std::string> said;
    const auto red_moves = [&](const char* move) {
      std::ranges::copy(moves("main"), std::back_inserter(said));
      for (const char* name : {"card1", "card2", "card3", "card4", "card5", "spy"}) {
        said.push_back(match->judge(at("main"), std::string("steal ") + name).reason);
      }
      play(move);
    };
    red_moves("bury card8");
    play("draw");
    red_moves("bury card9");
    play(moves("main").at(1 + (seed % 4)));  // Blue buries one of four.
    set("main", "world", "_to_move", blue);
    play("hoard " + std::to_string(1 + (seed % 3)));
    std::ranges::copy(moves("main"), std::back_inserter(said));
    return std::pair(log_as(red), said);
  };
  const auto first = seen_by_red(1);
  EXPECT_EQ(first.first.at(4).moves.front().notation, "bury ?");
  EXPECT_EQ(first.first.at(5).moves.front().notation, "?");
  EXPECT_THAT(first.second, testing::Contains("steal blue-hand?3"));
  std::set<std::string> seen_by_blue;
  for (std::size_t seed = 2; seed < 14; ++seed) {
    const auto [log, said] = seen_by_red(seed);
    EXPECT_EQ(said, first.second);
    for (std::size_t turn = 0; turn < log.size(); ++turn) {
      EXPECT_TRUE(log[turn].changes == first.first[turn].changes) << seed << " in turn " << turn;
      EXPECT_TRUE(log[turn].effects == first.first[turn].effects) << seed << " in turn " << turn;
      EXPECT_TRUE(log[turn].moves == first.first[turn].moves) << seed << " in turn " << turn;
    }
    seen_by_blue.insert(log_as(blue).at(4).moves.front().notation);
  }
  EXPECT_GT(seen_by_blue.size(), 2U);
}

TEST_F(Secrets, CardsThatAreShuffledAwayAndDealtInOneStepLeaveNoTrail) {
  const auto seen_by_red = [&](std::int64_t seed) {
    start(lua_game(R"(
      game.players { "red", "blue" }
      game.setup(function(world)
        world:pile("deck", "closed"); world:pile("used", "open"); world:pile("hand", "owner", { owner = "blue" })
        for rank = 1, 6 do world:thing("card" .. rank, { location = "used" }) end
      end)
      game.action("gather", "", function(_, world) world:draw("used", "deck", 6); world:shuffle("deck") end)
      game.action("deal", "", function(_, world) world:draw("deck", "hand", 3); world:end_turn() end)
      game.move("deal", { actions = { "gather", "deal" } }))"),
          {.seed = seed});
    play("deal");
    return log_as(red);
  };
  const std::vector<TurnRecord> first = seen_by_red(1);
  for (std::int64_t seed = 2; seed < 6; ++seed) {
    EXPECT_TRUE(seen_by_red(seed) == first) << seed;
  }
}

TEST_F(Secrets, AChosenStandInIsTheRealCardToTheActions) {
  start(cards);
  const EntityId top = cards_in(match->world_at(at("main")), EntityId("blue-hand")).front();
  const World seen = world_as(*match, at("main"), red);
  EXPECT_EQ(seen.get(world_entity, "last"), nil);
  EXPECT_EQ(seen.get(world_entity, keys::seed), nil);
  EXPECT_EQ(seen.contents(EntityId("deck")).size(), 4U);
  play("steal blue-hand?3");
  EXPECT_EQ(world_as(*match, at("main"), red).get(top, keys::location), Value(EntityId("table")));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Secrets, PilesKeepTheirOrderAndWhoHasSeenWhat) {
  start(R"(game.players { "red", "blue" }
    game.setup(function(world)
      world:pile("deck", "closed"); world:pile("hand", "owner", { owner = "blue" })
      for _, name in ipairs { "z", "y", "x" } do world:thing(name, { location = "deck" }) end
    end))");
  const auto as = [&](const std::string& viewer, const std::string& pile) {
    return lua("world:as('" + viewer +
               "', function() local names = '' for _, card in ipairs(world:cards('" + pile +
               "')) do names = names .. card .. ' ' end return names end)");
  };
  lua("world:put('x', 'deck', 1), world:peek('deck', 2, 'red')");
  EXPECT_EQ(as("red", "deck"), "y x deck?1 ");
  EXPECT_EQ(as("blue", "deck"), "deck?3 deck?2 deck?1 ");
  lua("world:reveal('z') or 0");
  EXPECT_EQ(lua("world:draw('deck', 'hand')"), "y");
  EXPECT_EQ(as("red", "hand"), "y ");
  EXPECT_EQ(as("blue", "deck"), "deck?1 z ");
  lua("world:shuffle('deck') or 0");
  EXPECT_EQ(as("red", "deck"), "deck?2 deck?1 ");
  EXPECT_THAT(message_from([&] { lua("world:draw('deck', 'hand', 3)"); }),
              HasSubstr("'deck', which has 2"));
  lua("world:draw('deck', 'hand', 2)");
  EXPECT_THAT(message_from([&] { lua("world:draw('deck', 'hand')"); }),
              HasSubstr("which is empty"));
}

TEST_F(Secrets, FacadesStackAndMayLie) {
  start(R"(
    game.setup(function(world)
      world:thing("she", { type = "mind", doubts = "he" }); world:thing("he", { type = "mind", knows = true })
      world:thing("key", { worth = 10 })
    end)
    game.facade("belief", "", function(viewer, world)
      if viewer.doubts then world:get(viewer.doubts).knows = nil; viewer.knows = true end
      if not viewer.knows then world:hide("key") end
    end, { on = "mind" })
    game.facade("greed", "", function(_, world)
      local key = world:get("key")
      if key then key.worth = key.worth * 2 end
    end))");
  const std::string worth = "function() return (world:get('key') or {}).worth or 0 end";
  EXPECT_EQ(lua("world:as('he', " + worth + ")"), "20");
  EXPECT_EQ(lua("world:as('she', function() return world:as('he', " + worth + ") end)"), "0");
  EXPECT_EQ(get("main", "key", "worth"), Value(10));
  EXPECT_THAT(message_from([&] { lua("world:hide('key')"); }), HasSubstr("only a facade"));
}

TEST_F(Secrets, APlanForAHiddenStatIsHiddenWithIt) {
  start(cards);
  lua("world:plan { subject = 'blue', steps = { { after = 1, set = { gold = 7 } } } }");
  lua("world:plan { subject = 'red', steps = { { after = 1, set = { gold = 7 } } } }");
  EXPECT_THAT(world_as(*match, at("main"), red).all(kinds::plan),
              ElementsAre(EntityId("plan:red")));
}

}  // namespace
}  // namespace elsewhen::test
