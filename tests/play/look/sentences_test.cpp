#include "elsewhen/bundle.h"
#include "elsewhen/piles.h"
#include "elsewhen/price.h"
#include "elsewhen/workbench.h"

#include "look_fixture.h"

/// How effects and moves read as sentences.

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Sentences = std::vector<std::string>;

class Wording : public WithALook {
protected:
  void play(const std::vector<std::string>& notations) { match->play(at("main"), notations); }

  /// Of the last turn. They must not depend on which of its worlds is at hand.
  Sentences sentences() {
    const Look of_game = look();
    const Moment end = at("main");
    const TurnRecord record = match->history().turn(end.branch, end.turn);
    const auto in_world_at = [&](const Moment& moment) {
      Sentences all;
      for (std::size_t effect = 1; effect <= record.effects.size(); ++effect) {
        all.push_back(of_game.sentence(match->world_at(moment), record, effect));
      }
      return all;
    };
    EXPECT_EQ(in_world_at({end.branch, end.turn, Tick(1)}), in_world_at(end));
    return in_world_at(end);
  }

  std::string sentence_of(const char* code) {
    run_console(*match, at("main"), code);
    return sentences().back();
  }
};

TEST_F(Wording, SentencesTellOfDecisionsPaymentsArgumentsAndAllThatChanged) {
  start(R"lua(
    game.players { "red", "blue", "green" }
    game.figure("tries", "")
    game.setup(function(world)
      for x = 1, 3 do world:place("p" .. x) end
      world:get("red").mana = 5
    end)
    game.action("claim(n)", "", function(player, world, _, n)
      for x = 1, n do world:get("p" .. x).owner = player end
      player.mana = player.mana - 1
      world:emit("hit", player, { damage = 3 })
    end)
    game.action("soften", "", function(_, world) world:alter { damage = 1 } end)
    game.action("block", "", function(_, world) world:cancel() end)
    game.action("expel", "", function(player, world)
      world:count(player, "tries")
      world:drop_out(world:get("blue"))
    end)
    game.rule("guard", { when = "before hit", actions = { "soften", "block" } })
    game.rule("expel", { when = "before move", actions = { "expel" } })
    game.move("spawn", { cost = { mana = 3 }, actions = { "claim(3)" }, steps = {
      { name = "piece", choices = { "ember" } },
      { name = "to", choices = function(_, world) return world:all("place") end } } })
    game.look {
      entities = { ember = { title = "Ember" } },
      moves = { spawn = { sentence = "{player} spawns {piece} at {to}" } },
      cards = { claim = { title = "Claim {n}", sentence =
        "{subject} claims {owner.entities}, {owner.count} of {n}, for {mana.change}" } },
    })lua");
  play({"spawn ember p2"});
  EXPECT_THAT(
      sentences(),
      testing::IsSupersetOf(Sentences{
          "Red pays 3 mana", "blue is out", "Red claims p1, p2 and p3, 3 of 3, for 1",
          "The event hit is altered: damage goes from 3 to 1", "The event hit is cancelled"}));
  const Look of_game = look();
  const TurnRecord record = match->history().turn(at("main").branch, Turn(1));
  EXPECT_EQ(of_game.decision(match->world_at(at("main")), record, record.moves.size()),
            "Red spawns Ember at p2");
  EXPECT_EQ(of_game.card("claim(n=3)").title, "Claim 3");
}

TEST_F(Wording, AGameThatSaysNothingIsToldFromItsChanges) {
  start(nim);
  EXPECT_THAT(sentences(),
              ElementsAre("A new match begins for first and second", "heap is created"));
  play({"take 3"});
  EXPECT_THAT(sentences(), ElementsAre("heap's stones goes from 10 to 7", "Play passes to second"));
  play({"take 3", "take 3", "take 1"});
  EXPECT_THAT(sentences(), ElementsAre("heap's stones goes from 1 to 0 and second wins"));
}

TEST_F(Wording, EditsReadAsWhatTheyDid) {
  start(counters);
  EXPECT_EQ(sentence_of("world:grid(4, 4)"), "16 places and 48 portals are created");
  EXPECT_EQ(sentence_of("world:thing { type = 'ant', location = '2,2', energy = 4 }"),
            "ant1 is created in 2,2");
  EXPECT_EQ(sentence_of("local a = world:get 'ant1' a.energy = 5 a.location = '2,3'"),
            "ant1 moves from 2,2 to 2,3 and energy goes from 4 to 5");
  EXPECT_EQ(sentence_of("world:join('ant1', world:character 'nest')"),
            "nest is created and ant1 joins nest");
  EXPECT_EQ(sentence_of("world:destroy 'ant1'"), "ant1 is destroyed");
  EXPECT_EQ(sentence_of("world.globals.rain = true"), "Rain becomes true");
  EXPECT_EQ(sentence_of("world:get('rule:roll').actions = {}"),
            "Rule roll loses roll from its actions");
  EXPECT_EQ(sentence_of("world:get('rule:roll').enabled = false"), "Rule roll is switched off");
  set("main", "c1", "total", 0);
  EXPECT_EQ(sentences().back(), "Nothing changes");
}

TEST_F(Wording, AnEntityKeepsItsTitleThoughItIsDestroyedMuchLaterInTheTurn) {
  start(R"(
    game.setup(function(world) world:thing("a", { type = "ant", caste = "worker" }) end)
    game.action("eat", "", function(self) self.fed = true end)
    game.action("rain", "", function(_, world) for i = 1, 500 do world.globals.rain = i end end)
    game.action("die", "", function(self, world) world:destroy(self) end)
    game.rule("live", { on = "ant", actions = { "eat", "rain", "die" } })
    game.look {
      entities = { ant = { title = "{caste} ant" } },
      cards = { eat = { sentence = { "{hp.new} is no such change", "{subject} eats" } } },
    })");
  run("main", 1);
  EXPECT_THAT(sentences(),
              ElementsAre("Worker ant eats", "Rain becomes 500", "Worker ant is destroyed"));
}

TEST_F(Wording, ChessReadsAsAPlayerWouldSayIt) {
  start(load_game("chess"));
  EXPECT_THAT(sentences(), Contains("64 places and 32 things are created"));
  play({"Nf3"});
  EXPECT_THAT(sentences(), Contains("White knight moves from g1 to f3"));
  play({"e5", "Nxe5"});
  EXPECT_THAT(sentences(), Contains("White takes the black pawn"));
  play({"d5"});
  EXPECT_THAT(sentences(), Contains("No pawn can take in passing"));

  start(load_game("chess"), {.settings = {{"fen", "7k/P7/6K1/8/8/8/8/8 w - -"}}});
  play({"a8=Q"});
  EXPECT_THAT(sentences(),
              testing::IsSupersetOf({"White pawn moves from a7 to a8", "The pawn becomes a queen",
                                     "White wins by checkmate"}));
}

TEST_F(Wording, EveryExampleHasAllItsArtAndNeverSpeaksOfTheEnginesStats) {
  for (const std::string& example : example_names()) {
    SCOPED_TRACE(example);
    const auto game = load_game(example);
    start(game);
    run("main", 3);
    const Look of_game = look();
    std::vector<std::string> art{"art/cover.svg"};
    for (const Card* card : game->cards()) {
      if (card->kind != CardKind::hook) {
        art.push_back(of_game.card(card->name).art);
      }
    }
    const World world = match->world_at(at("main"));
    for (const EntityId& thing : world.all(kinds::thing)) {
      // A pile is drawn as its cards.
      if (!is_pile(world, thing)) {
        art.push_back(of_game.appearance(world, thing).sprite.at(0).art);
      }
    }
    for (const std::string& path : art) {
      EXPECT_TRUE(game->source().files.contains(path)) << path;
    }
    EXPECT_THAT(sentences(), Each(Not(testing::AnyOf(IsEmpty(), HasSubstr("_"), HasSubstr("{")))));
  }
}

TEST_F(Wording, OneOfAResourceGoesByItsUnitInAPriceAndInAPayment) {
  start(R"(
    game.players { "red" }
    game.setup(function(world) world:get("red").hours = 5 end)
    game.move("work", { choices = { 1, 2 }, cost = function(_, _, n) return { hours = n } end })
    game.look { resources = { { stat = "hours", unit = "hour" } } })");
  const auto price = [this](const char* move) {
    const Cost cost = match->judge(at("main"), move).cost;
    return describe(in_units(cost, look()), EntityId("red"));
  };
  EXPECT_EQ(price("work 1"), "1 hour");
  EXPECT_EQ(price("work 2"), "2 hours");
  play({"work 1", "work 2"});
  EXPECT_THAT(sentences(), ElementsAre("Red pays 1 hour", "Red pays 2 hours"));
}

}  // namespace
}  // namespace elsewhen::test
