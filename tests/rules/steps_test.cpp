#include <map>

#include <gmock/gmock.h>

#include "elsewhen/dice.h"

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::ElementsAre;
using testing::HasSubstr;

/// Red has 50 power, a loaded gun and an empty one. Place c is out of range, and b is a friend's.
constexpr const char* artillery = R"(
  game.players { "red", "blue" }
  game.setup(function(world)
    world:get("red").power = 50
    world:thing("gun", { type = "gun", ammo = 2 })
    world:thing("wreck", { type = "gun", broken = true })
    world:place("a"); world:place("b", { friend = true }); world:place("c", { far = true })
  end)
  game.prereq("works", "It works.", function(_, _, shot) return not shot.gun.broken end)
  game.prereq("near", "It is in range.", function(_, _, shot) return not shot.to.far end)
  game.prereq("foe", "It is no friend.", function(_, _, shot) return not shot.to.friend end)
  game.action("fire", "", function(player, _, shot) shot.to.hit = shot.amount; player.left = player.power end)
  game.move("fire", {
    steps = {
      { name = "gun", choices = function(_, world) return world:all("gun") end, prereqs = { "works" },
        cost = function(_, _, chosen) return { [chosen.gun] = { ammo = 1 } } end },
      { name = "to", word = "at", text = "A target.", prereqs = { "near", "foe" },
        choices = function(_, world) return { world:get("a"), world:get("b") } end },
      { name = "amount", choices = { 1, 2 },
        cost = function(_, _, chosen) return { power = chosen.amount == 1 and 20 or 60 } end },
    },
    actions = { "fire" },
  })
  game.action("end", "", function(_, world) world:end_turn() end)
  game.move("end_turn", { notation = "end", actions = { "end" } })
)";

Referee::Dice dice_from(Hash seed) {
  return [seed, count = std::uint64_t{0}](std::size_t size) mutable {
    return Draw(seed, count++).index(size);
  };
}

std::string refusal(Table& table, std::string_view move) {
  table.referee.open();
  const Hash before = table.world.hash();
  const std::string message = message_from([&] { table.play(move); });
  EXPECT_EQ(table.world.hash(), before) << move;
  return message;
}

TEST(Steps, ListOnlyWhatThePrereqsAllowAndThePlayerCanPay) {
  Table table(artillery);
  EXPECT_THAT(table.moves(), ElementsAre("fire gun at a 1", "end"));
  table.referee.edit({{EntityId("red"), "power", 60}});
  EXPECT_THAT(table.moves(), ElementsAre("fire gun at a 1", "fire gun at a 2", "end"));
}

TEST(Steps, TakeTheCostFromEachPayerBeforeTheActions) {
  Table table(artillery);
  table.play("  FIRE Gun   A 1 ");
  EXPECT_EQ(table.get("red", "left"), Value(30));
  EXPECT_EQ(table.get("gun", "ammo"), Value(1));
  const TurnRecord& record = table.journal.present();
  EXPECT_EQ(record.moves.back().notation, "fire gun at a 1");
  EXPECT_EQ(record.effects.front().card, Text("pay"));
  EXPECT_EQ(record.moves.back().choice,
            Value::map({{"gun", EntityId("gun")}, {"to", EntityId("a")}, {"amount", 1}}));
}

TEST(Steps, NameWhatForbidsATypedMove) {
  Table table(artillery);
  EXPECT_THAT(refusal(table, "fire wreck at a 1"), HasSubstr("'works' forbids it (\"It works.\")"));
  EXPECT_THAT(refusal(table, "fire gun at b 1"), HasSubstr("'foe' forbids it"));
  EXPECT_THAT(refusal(table, "Fire gun at C 1"), HasSubstr("'near' forbids it"));
  EXPECT_THAT(refusal(table, "fire gun at a 2"),
              HasSubstr("it takes 1 ammo of gun and 60 power, and red has 50 power"));
  EXPECT_THAT(
      refusal(table, "fire gun at moon 1"),
      HasSubstr("'moon' cannot be chosen for the step 'to' (\"A target.\"), which offers a and b"));
  EXPECT_THAT(refusal(table, "fire gun at a"), HasSubstr("it stops before the step 'amount'"));
  EXPECT_THAT(refusal(table, "fire gun at a 1 1"), HasSubstr("whole before '1'"));
  EXPECT_THAT(refusal(table, "flee"), HasSubstr("which are fire … and end"));
}

TEST(Steps, PriceEachPickBeforeItIsMade) {
  Table table(artillery);
  table.referee.open();
  const StepOffer guns = table.referee.next_step({"fire"}).value();
  ASSERT_EQ(guns.picks.size(), 2U);
  EXPECT_FALSE(guns.picks[0].completes);
  EXPECT_EQ(guns.picks[1].verdict.prereq, Text("works"));
  EXPECT_EQ(describe(guns.picks[1].verdict.cost, EntityId("red")), "1 ammo of wreck");

  const Decision aimed = table.referee.judge_beginning("fire gun a").decision.value();
  EXPECT_EQ(table.referee.notation(aimed), "fire gun at a");
  const StepOffer amounts = table.referee.next_step(aimed).value();
  EXPECT_TRUE(amounts.picks[0].completes);
  EXPECT_EQ(amounts.picks[1].verdict.prereq, forbidden_by_cost);
  EXPECT_EQ(amounts.picks[1].verdict.cost.back(), (Charge{EntityId("red"), "power", 60, 50}));
  EXPECT_FALSE(table.referee.next_step(amounts.picks[0].verdict.decision.value()));
  EXPECT_EQ(
      table.referee.try_pick(guns.picks[0].verdict.decision.value(), EntityId("c")).verdict.prereq,
      Text("near"));
}

TEST(Steps, ShutAPickFromWhichNoLegalMoveGoesOn) {
  Table table(artillery);
  table.referee.edit({{EntityId("red"), "power", 19}});
  table.referee.open();
  const Verdict verdict = table.referee.next_step({"fire"}).value().picks[0].verdict;
  EXPECT_FALSE(verdict.decision);
  EXPECT_THAT(verdict.reason, HasSubstr("20 power, and red has 19"));
}

TEST(Steps, AskAPrereqOnlyWhileTheDeckHoldsIt) {
  Table table(artillery);
  table.referee.edit({{rule_entity("fire"), keys::prereqs, Value::list({"works"})}});
  EXPECT_THAT(table.moves(), ElementsAre("fire gun at a 1", "fire gun at b 1", "end"));
}

std::string discarding(const std::string& choices, const std::string& count,
                       const std::string& allowed = "true") {
  return R"(
    game.players { "red" }
    local many = {}; for i = 1, 60 do many[i] = i end
    game.prereq("fits", "", function(_, _, chosen) local cards = chosen.cards; return )" +
         allowed + R"( end)
    game.move("discard", { prereqs = { "fits" }, steps = {
      { name = "skipped", choices = function() end },
      { name = "cards", choices = )" +
         choices + ", count = " + count + " } } })";
}

TEST(Steps, ChooseSomeOfSeveralInOneOrder) {
  Table table(discarding(R"({ "a", "A", "c d" })", "{ 0, 2 }"));
  const std::vector<std::string> moves = table.moves();
  EXPECT_THAT(moves, ElementsAre("discard none", "discard a", "discard A", "discard c d",
                                 "discard a+A", "discard a+c d", "discard A+c d"));
  for (const std::string& move : moves) {
    EXPECT_EQ(table.referee.notation(table.referee.judge(move).decision.value()), move);
  }
  EXPECT_EQ(table.referee.judge("discard c d+a").decision,
            table.referee.judge("discard a+c d").decision);
  EXPECT_THAT(refusal(table, "discard c d+c d"), HasSubstr("which takes 0 to 2 of a, A and c d"));
  EXPECT_FALSE(table.referee.judge("discard a+A+c d").decision);
}

TEST(Steps, CanBePlayedWhereThereAreTooManyToList) {
  Table table(discarding("many", "30", "cards[1] > 2"));
  table.referee.open();
  const Decision decision = table.referee.random_move(dice_from(1)).value();
  EXPECT_EQ(decision.choice.at("cards").as_list().size(), 30U);
  EXPECT_GT(decision.choice.at("cards").as_list().front().as_integer(), 2);
  EXPECT_EQ(table.referee.judge(table.referee.notation(decision)).decision, decision);
  EXPECT_EQ(table.referee.next_step({"discard"}).value().count.value().most, 30U);

  Table hopeless(
      test::lua_game(discarding("many", "30", "false"), {.budgets = {.step_size = 5000}}));
  EXPECT_THAT(message_from([&] { hopeless.moves(); }), HasSubstr("more than 5000 ways"));
}

TEST(Steps, LetTheDiceReachEveryLegalMoveAndNoOther) {
  Table table(artillery);
  table.referee.edit({{EntityId("red"), "power", 60}});
  const std::vector<std::string> legal = table.moves();
  std::map<std::string, int> drawn;
  for (Hash seed = 0; seed < 400; ++seed) {
    ++drawn[table.referee.notation(table.referee.random_move(dice_from(seed)).value())];
  }
  EXPECT_EQ(drawn.size(), legal.size());
  EXPECT_NEAR(drawn["end"], 200, 35);
  EXPECT_NEAR(drawn["fire gun at a 2"], 100, 30);
}

TEST(Playouts, DrawEachLegalMoveAsOftenAsAnyOtherAndNoOther) {
  for (const std::string choices : {"{ 1, 2, 3, 4 }", "function() return { 1, 2, 3, 4 } end"}) {
    Table table(R"(
      game.players { "red" }
      game.setup(function(world) world:get("red").mana = 1 end)
      game.prereq("odd", "", function(_, _, n) return n % 2 == 1 end)
      game.trigger("never", "", function() return false end)
      game.move("pick", { choices = )" +
                choices + R"(, prereqs = { "odd" } })
      game.move("cast", { choices = { 1, 2 }, cost = function(_, _, n) return { mana = n } end })
      game.move("cheat", { choices = { 1 }, listed = false })
      game.move("wait", { choices = { 1 }, triggers = { "never" } }))");
    table.referee.open();
    std::map<std::string, int> drawn;
    for (Hash seed = 0; seed < 1500; ++seed) {
      ++drawn[table.referee.notation(table.referee.quick_random_move(dice_from(seed)).value())];
    }
    EXPECT_EQ(drawn.size(), 3U);
    for (const char* move : {"pick 1", "pick 3", "cast 1"}) {
      EXPECT_NEAR(drawn[move], 500, 60) << move;
    }
  }
}

TEST(Playouts, LeaveNoTraceEvenIfTheyFail) {
  Table table(test::nim);
  table.play("take 1");
  const Hash before = table.world.hash();
  const auto fail = [&] {
    table.play("take 3");
    table.play("take 9");
  };
  EXPECT_THAT(message_from([&] { table.referee.sketch(fail); }), HasSubstr("not legal"));
  table.referee.sketch([&] { table.play("take 2"); });
  EXPECT_EQ(table.world.hash(), before);
  EXPECT_EQ(table.get("heap", "stones"), Value(9));

  Table plain(test::nim);
  plain.play("take 1");
  plain.play("take 2");
  table.play("take 2");
  EXPECT_TRUE(std::ranges::equal(table.journal.turns(), plain.journal.turns()));
}

}  // namespace
}  // namespace elsewhen
