#include "elsewhen/look.h"

#include "elsewhen/board.h"

#include "look_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Looks : public WithALook {
protected:
  Appearance appearance(const char* entity) {
    const Look of_game = look();
    return of_game.appearance(match->world_at(at("main")), EntityId(entity));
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
  const Portrait card = of_game.portrait_of_type(world, "ant", EntityId("red")).value();
  EXPECT_EQ(card.title + card.text + card.appearance.colour, "AntOf red.#d6402b");
  EXPECT_EQ(card.shape, (ShapeDiagram{true, {{1, -1}}}));
  EXPECT_FALSE(of_game.portrait_of_type(world, "wasp", EntityId("red")));
  EXPECT_EQ(of_game.wire_colour(world, world.exits(EntityId("a")).begin()->portal), "#d6402b");
  EXPECT_NE(of_game.board().wire("net1"), nullptr);
  EXPECT_EQ(of_game.board().wire("map"), nullptr);
  EXPECT_EQ(amount_of(world, EntityId("red"), of_game.resources().at(0)), "3/5");
}

TEST_F(Looks, AResourceThatAPlayerLacksIsTheWorlds) {
  start(R"(
    game.players { "red", "blue" }
    game.setup(function(world) world.globals.floods, world:get("blue").floods = 2, 0 end)
    game.look { resources = { { stat = "floods", limit = 5 } } })");
  const ResourceLook floods = look().resources().at(0);
  const World& world = match->world_at(at("main"));
  EXPECT_EQ(amount_of(world, EntityId("red"), floods), "2/5");
  EXPECT_EQ(amount_of(world, EntityId("blue"), floods), "0/5");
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

TEST_F(Looks, ASymbolThatTheHostStopsIsNotTakenForOneThatFails) {
  start(R"(
    game.setup(function(world) world:grid(1, 1) end)
    game.look { symbol = function() print "asked" while true do end end })");
  bool was_asked = false;
  reopen(Access::read, {.print = [&was_asked](std::string_view /*line*/) { was_asked = true; },
                        .should_stop = [&was_asked] { return was_asked; }});
  EXPECT_EQ(error_from([this] { text_board(*match, at("main")); }).kind(), ErrorKind::stopped);
}

TEST_F(Looks, RulesThatTheHostStopsWhileTheyLoadAreNotTakenForBrokenOnes) {
  start("for _ = 1, 100000 do end game.setup(function(world) world:grid(1, 1) end)");
  reopen(Access::read, {.should_stop = [] { return true; }});
  EXPECT_EQ(error_from([this] { text_board(*match, at("main")); }).kind(), ErrorKind::stopped);
}

}  // namespace
}  // namespace elsewhen::test
