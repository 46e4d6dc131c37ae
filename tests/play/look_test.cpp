#include "elsewhen/look.h"

#include <algorithm>

#include "elsewhen/bundle.h"
#include "elsewhen/piles.h"
#include "elsewhen/workbench.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Sentences = std::vector<std::string>;

EntityId id(const std::string& name) {
  return EntityId(name);
}

class Looks : public InAFile {
protected:
  Look look() { return Look(match->rules_at(at("main"))->look()); }

  Appearance appearance(const char* entity) {
    const Look of_game = look();
    return of_game.appearance(match->world_at(at("main")), id(entity));
  }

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

  /// `piece: target target …`
  std::string gesture(const std::string& notation) {
    const Decision decision = match->judge(at("main"), notation).decision.value();
    const Look of_game = look();
    const Gesture made = of_game.gesture(match->world_at(at("main")), decision);
    std::string text = made.piece.value_or(EntityId()).str() + ":";
    for (const EntityId& target : made.targets) {
      text += " " + target.str();
    }
    return text;
  }
};

TEST_F(Looks, AFieldComesFromTheEntityThenAVariantThenItsTypeThenItsKind) {
  start(R"(
    game.players { "ann", "red" }
    game.setup(function(world)
      local ann = world:get("ann")
      world:thing("plain", { type = "ant", owner = ann, energy = 1 / 3 })
      world:thing("queen", { type = "ant", owner = ann, rank = 9 })
      world:thing("own", { type = "ant", sprite = "art/own.png", colour = "#F80", label = 7 })
      world:thing("rock", { owner = world:get("red") })
    end)
    game.look {
      players = { ann = "#112233" },
      entities = {
        ant = { art = { "art/{owner}-{type}.svg", "art/legs.svg" }, label = "{{{energy}}}",
          variants = { { where = { rank = 9, owner = "ann", dead = false }, art = "art/q.svg",
                         colour = "#445566", hidden = true } } },
        thing = { label = "?" },
      },
    })");
  EXPECT_EQ(appearance("plain"),
            (Appearance{{{"art/ann-ant.svg"}, {"art/legs.svg"}}, "#112233", "{0.3333}"}));
  EXPECT_EQ(appearance("queen"), (Appearance{{{"art/q.svg"}}, "#445566", "?", true}));
  EXPECT_EQ(appearance("own"), (Appearance{{{"art/own.png"}}, "#ff8800", "7"}));
  EXPECT_EQ(appearance("rock"), (Appearance{{}, "#d6402b", "?"}));
  EXPECT_EQ(appearance("nobody"), Appearance());
}

TEST_F(Looks, SeatsHaveDifferentColoursAndCardsHaveTitlesWhereTheGameSaysNothing) {
  start(nim);
  EXPECT_EQ(appearance("first").colour, "#0072b2");
  EXPECT_EQ(appearance("second").colour, "#e69f00");
  EXPECT_EQ(look().card("pick_up").title, "Pick up");
}

TEST_F(Looks, OverlaysAndBadgesAddUpAndATypeHasACardWithoutAThing) {
  start(R"(
    game.players { "red" }
    game.setup(function(world)
      local red, a, b = world:get("red"), world:place("a"), world:place("b")
      world:thing("ant", { type = "ant", owner = red, hp = 2, asleep = 1, location = a })
      world:thing("bee", { type = "ant", asleep = 0 })
      world:portal(a, b, { layer = "net1" })
      red.mana, world.globals.most = 3, 5
    end)
    game.look {
      board = { wires = { ["net*"] = { style = "arrow" } } },
      resources = { { stat = "mana", limit = "most" } },
      entities = {
        ant = { text = "Of {owner}.", shape = { grid = "hex", cells = { { 1, -1 } } }, base = "ring",
                overlays = { { art = "z.svg", where = { asleep = true } } } },
        thing = { overlays = { { art = "{hp}.svg" } }, badges = { { text = "{hp}" } } },
      },
    })");
  const Appearance ant = appearance("ant");
  EXPECT_THAT(ant.overlays, ElementsAre(SpriteLayer{"z.svg"}, SpriteLayer{"2.svg"}));
  EXPECT_THAT(ant.badges, ElementsAre(Badge{"2"}));
  EXPECT_EQ(appearance("bee"), Appearance{.base = TokenBase::ring});

  const Look of_game = look();
  const World& world = match->world_at(at("main"));
  const Portrait card = of_game.portrait_of_type(world, "ant", id("red")).value();
  EXPECT_EQ(card.title + card.text + card.appearance.colour, "AntOf red.#d6402b");
  EXPECT_EQ(card.shape, (ShapeDiagram{true, {{1, -1}}}));
  EXPECT_FALSE(of_game.portrait_of_type(world, "wasp", id("red")));
  EXPECT_EQ(of_game.wire_colour(world, world.exits(id("a")).begin()->portal), "#d6402b");
  EXPECT_NE(of_game.board().wire("net1"), nullptr);
  EXPECT_EQ(of_game.board().wire("map"), nullptr);
  EXPECT_EQ(amount_of(world, id("red"), of_game.resources().at(0)), "3/5");
}

TEST_F(Looks, SentencesTellOfDecisionsPaymentsArgumentsAndAllThatChanged) {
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

TEST(Sprites, ComeBackFromTheirStatAndOtherValuesAreNoSprite) {
  const std::vector<SpriteLayer> layers{{"art/a.svg"}, {"art/sheet.png", {{16, 0, 16, 32}}}};
  EXPECT_EQ(sprite_layers(sprite_value(layers)), layers);
  EXPECT_EQ(sprite_value({}), nil);
  EXPECT_THAT(sprite_layers(Value::list({3, true, Value::map({{"crop", 1}})})), IsEmpty());
}

TEST(LookErrors, NameTheFieldAndItsOwnLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"bord = {}", "there is no field 'bord' in game.look"},
      {"board = { style = 'round' }", "in game.look.board.style, there is no style 'round'"},
      {"board = { colours = { '#12' } }", "game.look.board.colours[1] must be a colour"},
      {"entities = { ant = { lable = 'x' } }", "no field 'lable' in game.look.entities.ant"},
      {"entities = { ant = { label = '{hp' } }", "has no partner"},
      {"entities = { ant = { label = print } }", "entities.ant.label, there is a function"},
      {"entities = { ant = { variants = { { art = 'a' } } } }", "variants[1].where must be"},
      {"cards = { wlak = {} }", "there is no card 'wlak'"},
      {"cards = { walk = { sentence = '{subjekt}' } }", "does not know 'subjekt'"},
      {"gestures = { walk = 'column' }", "there is no move 'walk'"},
      {"charts = { 'share' }", "game.look.charts[1] must be an entity and a stat"},
      {"end_turn = 'walk'", "there is no move 'walk'"},
      {"moves = { walk = {} }", "there is no move 'walk'"},
      {"resources = { { limit = 3 } }", "resources[1].stat must be"},
      {"entities = { ant = { tint = 2 } }", "tint must be a number from 0 to 1"},
      {"entities = { ant = { shape = { grid = 'hex', cells = { { 1 } } } } }", "cells[1] must be"},
      {"entities = { ant = { badges = { { text = 'x', corner = 'top' } } } }", "no corner 'top'"},
      {"y_up = 1", "game.look.y_up must be true or false, not 1"},
      {"symbol = 'x'", "game.look.symbol must be a function"},
  };
  for (const auto& [field, cause] : cases) {
    const std::string script =
        "game.look {\n  rows = { 1 },\n" + field + "\n}\ngame.action('walk', '', function() end)";
    const Error error = error_from([&script] { lua_game(script); });
    EXPECT_EQ(error.where(), "game.lua:3") << field;
    EXPECT_THAT(error.cause(), HasSubstr(cause));
  }
}

TEST_F(Looks, AGameThatSaysNothingIsToldFromItsChanges) {
  start(nim);
  EXPECT_THAT(sentences(),
              ElementsAre("A new match begins for first and second", "heap is created"));
  play({"take 3"});
  EXPECT_THAT(sentences(), ElementsAre("heap's stones goes from 10 to 7", "Play passes to second"));
  play({"take 3", "take 3", "take 1"});
  EXPECT_THAT(sentences(), ElementsAre("heap's stones goes from 1 to 0 and second wins"));
}

TEST_F(Looks, EditsReadAsWhatTheyDid) {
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

TEST_F(Looks, AnEntityKeepsItsTitleThoughItIsDestroyedMuchLaterInTheTurn) {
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

TEST_F(Looks, ChessReadsAsAPlayerWouldSayIt) {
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

TEST_F(Looks, ChoicesAreClickedDraggedOrLeftToAButton) {
  start(load_game("chess"));
  EXPECT_EQ(gesture("Nf3"), "white_knight_g1: f3");
  start(load_game("tic-tac-toe"));
  EXPECT_EQ(gesture("b2"), ": b2");
  start(load_game("connect-four"));
  EXPECT_EQ(gesture("4"), ": 4,1 4,2 4,3 4,4 4,5 4,6");
  start(load_game(checkout() / "templates" / "starter"));
  EXPECT_EQ(gesture("down"), "red_pawn: 1,2");
  start(nim);
  EXPECT_EQ(gesture("take 1"), ":");
}

TEST_F(Looks, EveryExampleHasAllItsArtAndNeverSpeaksOfTheEnginesStats) {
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

}  // namespace
}  // namespace elsewhen::test
