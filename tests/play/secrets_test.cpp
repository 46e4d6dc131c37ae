#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/piles.h"
#include "elsewhen/standings.h"
#include "elsewhen/viewpoint.h"
#include "elsewhen/workbench.h"

#include "match_fixture.h"

/// Facades, piles, questions and sealed moves.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const EntityId red{"red"};
const EntityId blue{"blue"};

class Secrets : public InAFile {
protected:
  Outcome play(const std::string& move, const std::optional<EntityId>& as = {},
               std::string_view from = "main") {
    return match->play(at(from), {move}, {as});
  }

  std::string lua(std::string_view code) {
    return run_console(*match, at("main"), code).results.at(0);
  }

  /// The viewer's turns, after a check that they lead from one of their worlds to the next.
  std::vector<TurnRecord> log_as(const EntityId& viewer) {
    std::vector<TurnRecord> log;
    World world;
    for (Turn turn; turn <= at("main").turn; turn = turn.next()) {
      const Moment end = end_of_turn(match->history(), at("main").branch, turn);
      log.push_back(turn_as(*match, end, viewer).record);
      for (const Change& change : log.back().changes) {
        EXPECT_EQ(world.put(change.entity, change.key, change.new_value), change.old_value);
      }
      EXPECT_EQ(world.hash(), world_as(*match, end, viewer).hash());
      EXPECT_EQ(world.hash(), log.back().moves.back().hash);
      EXPECT_TRUE(std::ranges::is_sorted(log.back().changes, {}, &Change::effect));
    }
    return log;
  }
};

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

/// A bolt does 3 damage twice. Blue may block each one, or mirror it.
constexpr const char* bolts = R"(
  game.players { "red", "blue" }
  game.setup(function(world) for _, player in ipairs(world.players) do player.hp = 10 end end)
  game.action("cast", "", function(_, world)
    world:emit("bolt", "blue", 3); world:emit("bolt", "blue", 3); world:end_turn()
  end)
  game.move("cast", { actions = { "cast" } })
  game.action("burn", "", function(self, _, damage) self.hp = self.hp - damage end)
  game.rule("burn", { when = { "bolt", "spark" }, actions = { "burn" } })
  game.action("offer", "", function(self, world, damage)
    world:ask(self, { text = "Block?", choices = { { "block", "Raise the shield" }, "mirror" }, card = "react", detail = damage })
  end)
  game.action("react", "", function(self, world, answer, damage)
    self.waiting = #world:waiting()
    if answer == "block" then world:cancel() else world:alter(1); world:emit("spark", "red", damage) end
  end)
  game.rule("offer", { when = "before bolt", actions = { "offer" } })
)";

TEST_F(Secrets, AQuestionStopsPlayOutOfTurnAndSurvivesClosingAndForking) {
  start(bolts);
  play("cast");
  reopen();
  const Match::Offer offer = match->moves(at("main"));
  EXPECT_EQ(offer.player, blue);
  EXPECT_EQ(offer.question.value().choices.front().text, "Raise the shield");
  EXPECT_THAT(moves("main"), ElementsAre("answer block", "answer mirror"));
  EXPECT_THAT(message_from([&] { play("answer block", red); }),
              HasSubstr("the question is for blue"));
  EXPECT_EQ(open_question(world_as(*match, at("main"), red)), Question{blue});

  match->fork(at("main"), "alt");
  match->play(at("alt"), {"answer block", "answer block"});
  play("answer mirror");
  EXPECT_EQ(get("main", "blue", "waiting"), Value(3));
  reopen();
  play("answer block");
  EXPECT_EQ(get("alt", "blue", "hp"), Value(10));
  EXPECT_EQ(get("main", "blue", "hp"), Value(9));
  EXPECT_EQ(get("main", "red", "hp"), Value(7));
  EXPECT_EQ(name({.end = at("main")}), "main@1");
  EXPECT_THAT(moves("main"), ElementsAre("cast"));
  EXPECT_THAT(flaws(), IsEmpty());
  log_as(red);
}

TEST_F(Secrets, ATurnGoesOnFromWhereAQuestionStoppedIt) {
  start(R"(
    game.players { "red", "blue" }
    game.action("poll", "", function(self, world) world:ask(self, { choices = { 1, 2 }, card = "vote" }) end)
    game.action("vote", "", function(_, world, n) world.globals.log = (world.globals.log or "") .. n end)
    game.action("mark", "", function(self) self.log = self.log .. "." end)
    for _, occasion in ipairs { "turn_start", "turn", "turn_end" } do
      game.rule("poll " .. occasion, { on = "player", when = occasion, actions = { "poll" } })
      game.rule("mark " .. occasion, { when = occasion, actions = { "mark" } })
    end
    game.rule("veto", { when = "before move", actions = { "poll" } })
    game.action("pass", "", function(_, world) world.globals.log = world.globals.log .. "p"; world:end_turn() end)
    game.move("pass", { actions = { "pass" } }))");
  for (const char* move : {"answer 1", "answer 2", "answer 2", "answer 1", "pass", "answer 1",
                           "answer 2", "answer 2"}) {
    play(move);
    reopen();
  }
  EXPECT_EQ(get("main", "world", "log"), Value("12.21.1p22."));
  EXPECT_EQ(player_in_turn(match->world_at(at("main"))), blue);
  run("main", 3);
  EXPECT_THAT(flaws(), IsEmpty());
}

constexpr const char* auction = R"(
  game.players { "red", "blue", "green" }
  game.setup(function(world) for _, player in ipairs(world.players) do player.gold = 5 end end)
  game.action("open", "", function(_, world) world:together() end)
  game.rule("open", { when = "turn_start", actions = { "open" } })
  game.action("bid", "", function(player, world, n)
    world.globals.log = (world.globals.log or "") .. n
    player.luck = world:random(1000000)
  end)
  game.move("bid", { choices = { 0, 1, 2, 9 }, cost = function(_, _, n) return { gold = n } end, actions = { "bid" } })
  game.action("close", "", function(self, world, bids) self.last = bids[3].choice; world:end_turn() end)
  game.rule("close", { when = "revealed", actions = { "close" } })
)";

TEST_F(Secrets, SealedChoicesGiveTheSameRecordsInWhateverOrderTheyArrive) {
  std::vector<std::pair<std::string, std::string>> bids{
      {"blue", "bid 0"}, {"green", "bid 1"}, {"red", "bid 2"}};
  std::set<std::vector<std::string>> records;
  for (bool more = true; more; more = std::ranges::next_permutation(bids).found) {
    start(auction);
    for (const auto& [player, bid] : bids) {
      EXPECT_EQ(get("main", "world", "log"), nil);
      play(bid, EntityId(player));
      reopen();
    }
    EXPECT_EQ(get("main@1", "world", "log"), Value("201"));
    EXPECT_EQ(get("main@1", "red", "gold"), Value(3));
    EXPECT_THAT(query("SELECT kind FROM notes"), IsEmpty());
    records.insert(
        query("SELECT number || ifnull(player, '') || ifnull(notation, '') || hash || card || tick "
              "|| key || ifnull(new, '') "
              "FROM moves JOIN effects USING (move) JOIN changes c USING (effect) ORDER BY c.turn, "
              "tick"));
  }
  EXPECT_EQ(records.size(), 1U);
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Secrets, ASealedChoiceIsFinalUnseenAndHonouredByARun) {
  const auto seen_by_blue = [&](const char* bid) {
    start(auction);
    play(bid);
    return log_as(blue);
  };
  EXPECT_TRUE(seen_by_blue("bid 1") == seen_by_blue("bid 2"));

  const EntityId green("green");
  EXPECT_THAT(message_from([&] { play("bid 9", green); }), HasSubstr("it takes 9 gold"));
  EXPECT_TRUE(play("bid 2", green).held);
  EXPECT_THAT(message_from([&] { play("bid 1", green); }), HasSubstr("green has chosen already"));
  EXPECT_THAT(message_from([&] { play("bid 1", red); }),
              HasSubstr("it is the move of blue and green"));
  EXPECT_THAT(match->moves(at("main")).players, ElementsAre(blue));
  EXPECT_THAT(match->notes(at("main").branch), IsEmpty());
  run("main", 1);
  EXPECT_EQ(get("main", "world", "last"), Value(2));
}

TEST_F(Secrets, AHeldChoiceOutlastsAnEditAndPlayOnAnotherBranch) {
  start(auction);
  play("bid 2", EntityId("green"));
  set("main", "world", "note", 1);
  match->play(at("main"), {"bid 0", "bid 1"}, {.branch = "alt"});
  match->play(at("main"), {"bid 1", "bid 0"});
  EXPECT_EQ(get("alt", "world", "log"), Value("012"));
  EXPECT_EQ(get("main", "world", "log"), Value("102"));
  EXPECT_THAT(query("SELECT kind FROM notes"), IsEmpty());

  play("bid 2", EntityId("green"), "main@0");
  play("bid 0", blue, "main@0");
  EXPECT_TRUE(play("bid 1", red, "main@0").followed);
  EXPECT_THAT(query("SELECT kind FROM notes"), IsEmpty());
}

TEST_F(Secrets, ASealedMoveLapsesIfAnEarlierSeatHasTakenItsMeansOrItsPlayer) {
  start(std::string(auction) + R"(
    game.action("rob", "", function(_, world) world:get("blue").gold = 1; world:drop_out("green") end)
    game.move("rob", { actions = { "rob" } }))");
  match->play(at("main"), {"rob", "bid 2", "bid 1"});
  EXPECT_EQ(get("main", "world", "log"), nil);
  EXPECT_EQ(get("main", "blue", "gold"), Value(1));
  EXPECT_THAT(query("SELECT subject FROM effects WHERE card = 'lapse' ORDER BY effect"),
              ElementsAre("blue", "green"));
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
