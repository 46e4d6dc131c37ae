#include <map>

#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/games.h"

/// Cards with parameters, before-events, modifiers and figures.

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> cards_run(const Table& table) {
  std::vector<std::string> cards;
  for (const Effect& effect : table.journal.present().effects) {
    cards.push_back(effect.card.str());
  }
  return cards;
}

std::string healing(const std::string& deck) {
  return R"lua(game.action("heal(amount, limit=10)", "Gain {amount}, up to {limit}.",
      function(self, _, _, amount, limit) self.hp = math.min((self.hp or 0) + amount, limit) end)
    game.rule("rest", { actions = { )lua" +
         deck + " } })";
}

TEST(Parameters, LetOneCardServeWithManyArguments) {
  Table table(healing(R"lua("heal(8)", "heal( 5 )", "heal(limit=12, 1)")lua"));
  table.run();
  EXPECT_EQ(table.global("hp"), Value(11));
  EXPECT_THAT(cards_run(table), ElementsAre("heal(amount=8, limit=10)", "heal(amount=5, limit=10)",
                                            "heal(amount=1, limit=12)"));
  table.referee.edit({{rule_entity("rest"), keys::actions, Value::list({"heal(-4)"})}});
  table.run();
  EXPECT_EQ(table.global("hp"), Value(7));
  const Card& heal = *table.rulebook->find_card(CardKind::action, "heal(2)");
  EXPECT_EQ(with_arguments(heal, read_card_use("heal(2)")).description, "Gain 2, up to 10.");
}

TEST(Parameters, AreWrittenSoThatTheyReadBack) {
  const std::vector<Value> values{3,
                                  -0.5,
                                  true,
                                  "word",
                                  "two words",
                                  "3",
                                  "true",
                                  "a,b",
                                  "(\"",
                                  " pad ",
                                  "x=1",
                                  "",
                                  "1e999",
                                  "nil",
                                  EntityId("w1"),
                                  Value::list({1, "a]"}),
                                  Value::map({{"k", 1}})};
  for (const Value& value : values) {
    const CardUse use{"card", {{Key(), value}, {"named", value}}};
    EXPECT_EQ(read_card_use(to_string(use)), use) << to_string(use);
  }
}

TEST(Parameters, ThatDoNotSuitTheCardStopTheGameFromLoading) {
  const std::map<std::string, std::string> faults{{"heal", "needs a value for 'amount'"},
                                                  {"heal(1, 2, 3)", "too many arguments"},
                                                  {"heal(1, lmit=2)", "no parameter 'lmit'"},
                                                  {"heal(1, amount=2)", "'amount' twice"},
                                                  {"heal(1", "closing bracket"},
                                                  {"heal(1,)", "empty argument"},
                                                  {"hael(1)", "card 'hael'"}};
  for (const auto& [use, cause] : faults) {
    const std::string script = healing("'" + use + "'");
    EXPECT_THAT(message_from([&script] { test::lua_game(script); }),
                AllOf(HasSubstr("game.lua:3"), HasSubstr(cause)));
  }
}

constexpr const char* duel = R"(
  game.players { "red" }
  game.setup(function(world)
    world:thing("knight", { type = "knight", hp = 10 })
    world:thing("page", { hp = 10 })
  end)
  game.action("strike", "", function(_, world, damage)
    world:emit("hit", "knight", damage)
    world:emit("hit", "page", damage)
  end)
  game.move("strike", { choices = { 1, 2, 5 }, actions = { "strike" } })
  game.action("wound", "", function(self, _, damage) self.hp = self.hp - damage end)
  game.action("absorb", "", function(_, world, damage)
    if damage > 1 then world:alter(damage - 1) else world:cancel() end
  end)
  game.rule("wound", { when = "hit", priority = 9, actions = { "wound" } })
  game.rule("armour", { on = "knight", when = "before hit", actions = { "absorb" } })
  game.rule("shield", { on = "knight", when = "before hit", actions = { "absorb" } })
)";

TEST(BeforeEvents, AlterOneEventInTurnAheadOfAllItsRules) {
  Table table(duel);
  table.play("strike 5");
  EXPECT_EQ(table.get("knight", "hp"), Value(7));
  EXPECT_EQ(table.get("page", "hp"), Value(5));
  EXPECT_THAT(cards_run(table), ElementsAre("strike", "absorb", "absorb", "wound", "wound"));
}

TEST(BeforeEvents, CancelWhatFollowsAndAreRecordedWithoutChangingTheHash) {
  Table table(duel);
  table.referee.edit({{EntityId("page"), "hp", 9}});
  const Hash expected = table.world.hash();
  table.referee.edit({{EntityId("page"), "hp", 10}});
  table.play("strike 1");
  EXPECT_EQ(table.world.hash(), expected);
  EXPECT_THAT(cards_run(table), ElementsAre("strike", "absorb", "wound"));
  EXPECT_EQ(table.journal.present().effects[1].event, Text("before hit"));
}

TEST(BeforeEvents, ComeBetweenAMovesCostAndItsActions) {
  Table table(R"(
    game.players { "red" }
    game.setup(function(world) world:get("red").mana = 5 end)
    game.action("cast", "", function(player, _, power) player.cast = power end)
    game.move("cast", { choices = { 1, 2 }, cost = { mana = 1 }, actions = { "cast" } })
    game.action("ward", "", function(_, world, it)
      if it.choice == 1 then world:cancel() else world:alter { move = it.move, choice = 7 } end
    end)
    game.rule("ward", { when = "before move", actions = { "ward" } }))");
  table.play("cast 1");
  EXPECT_EQ(table.get("red", "cast"), nil);
  table.play("cast 2");
  EXPECT_EQ(table.get("red", "cast"), Value(7));
  EXPECT_EQ(table.get("red", "mana"), Value(3));
}

TEST(BeforeEvents, AreTheOnlyPlaceToCancelAndCannotPrecedeWhatHasHappened) {
  Table table(std::string(duel) + R"(game.rule("late", { when = "hit", actions = { "absorb" } }))");
  EXPECT_THAT(message_from([&] { table.play("strike 5"); }),
              HasSubstr("only a rule that runs before"));
  EXPECT_EQ(table.get("knight", "hp"), Value(10));
  EXPECT_THAT(message_from([] { test::lua_game("game.rule('r', { when = 'before destroyed' })"); }),
              HasSubstr("no rule can run 'before destroyed'"));
}

TEST(BeforeEvents, ThatSetEachOtherOffForEverAreNamedAndUndone) {
  Table table(std::string(duel) + R"(
    game.action("riposte", "", function(self, world) self.hp = self.hp + 1; world:emit("hit", self, 9) end)
    game.rule("riposte", { on = "knight", when = "before hit", actions = { "riposte" } }))");
  EXPECT_THAT(message_from([&] { table.play("strike 5"); }),
              AllOf(HasSubstr("more than 1000 deep"), HasSubstr("'riposte' on 'knight' sets off")));
  EXPECT_EQ(table.get("knight", "hp"), Value(10));
}

constexpr const char* army = R"(
  game.setup(function(world)
    world:thing("soldier", { strength = 3, side = 1 })
    for i = 1, 3 do world:thing("banner" .. i, { type = "banner", side = i == 3 and 2 or 1 }) end
  end)
  game.prereq("ours", "", function(source, _, target) return source.side == target.side end)
  game.modifier("banner", "", { on = "banner", stat = "strength", prereqs = { "ours" },
    value = function(_, _, _, strength) return (strength or 0) + 1 end })
  game.modifier("rage", "", { stat = "strength", priority = 1,
    value = function(_, world, _, strength) if world.globals.rage then return strength * 2 end end })
  game.action("weigh", "", function(self, world) self.seen = world:effective("soldier", "strength") end)
  game.rule("weigh", { actions = { "weigh" } })
)";

TEST(Modifiers, ApplyByPriorityOnceForEachSourceWhileItApplies) {
  Table table(army);
  const auto strength = [&] { return table.referee.effective(EntityId("soldier"), "strength"); };
  table.referee.edit({{world_entity, "rage", true}});
  EXPECT_THAT(strength().modifications,
              ElementsAre(Modification{"rage", world_entity, 3, 6},
                          Modification{"banner", EntityId("banner1"), 6, 7},
                          Modification{"banner", EntityId("banner2"), 7, 8}));
  table.run();
  EXPECT_EQ(table.global("seen"), Value(8));
  EXPECT_EQ(table.get("soldier", "strength"), Value(3));
  table.referee.edit(
      {{EntityId("banner1"), keys::kind, nil}, {rule_entity("rage"), keys::enabled, false}});
  EXPECT_EQ(strength().value, Value(4));
}

TEST(Modifiers, InACircleAreNamed) {
  Table table(std::string(army) + R"(
    for stat, other in pairs { strength = "speed", speed = "strength" } do
      game.modifier(stat, "", { stat = stat, value = function(_, world, it) return world:effective(it, other) end })
    end)");
  EXPECT_THAT(message_from([&] { table.run(); }),
              HasSubstr("soldier.strength needs soldier.speed needs soldier.strength"));
  table.referee.edit({{rule_entity("speed"), keys::enabled, false}});
  table.run();
  EXPECT_EQ(table.global("seen"), Value(5));
}

TEST(Figures, StartAtNoughtAndCountOnlyWhatWasDeclared) {
  Table table(R"(
    game.players { "red", "blue" }
    game.figure("hits", "Hits.")
    game.action("hit", "", function(player, world, name)
      world:count(player, name); world:count(player, name, 2)
      player.read = world:figure(player, name)
    end)
    game.move("hit", { choices = { "hits", "hist" }, actions = { "hit" } }))");
  table.play("hit hits");
  EXPECT_EQ(table.get("red", "read"), Value(3));
  EXPECT_EQ(table.get("blue", "_figure:hits"), Value(0));
  EXPECT_THAT(message_from([&] { table.play("hit hist"); }), HasSubstr("no figure 'hist'"));
}

TEST(Grid, OfHexagonsShiftsTheEvenRowsRight) {
  const Table table("game.setup(function(world) world:grid(4, 4, { portals = 'hex' }) end)");
  const auto around = [&](const char* place) {
    std::string names;
    for (const EntityId& each : table.world.neighbours(EntityId(place), default_layer)) {
      names += each.str() + " ";
    }
    return names;
  };
  EXPECT_EQ(around("2,2"), "1,2 2,1 2,3 3,1 3,2 3,3 ");
  EXPECT_EQ(around("2,3"), "1,2 1,3 1,4 2,2 2,4 3,3 ");
}

}  // namespace
}  // namespace elsewhen
