#include <gmock/gmock.h>

#include "elsewhen/knowledge.h"

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// In the dark, blue sees neither the key nor the lamp. The action on line 2 does the asking.
std::string in_the_dark(const std::string& asking, const std::string& verb = "hide") {
  return R"(game.players { "red", "blue" }
    game.action("offer", "", function(_, world)
      local key, lamp, bell = world:get("key"), world:get("lamp"), world:get("bell")
      local function ask(choices) world:ask("blue", { choices = choices, card = "take" }) end
      )" +
         asking + R"(
    end)
    game.action("take", "", function(player, _, thing) player.taken = thing end)
    game.move("deal", { actions = { "offer" } })
    game.setup(function(world)
      for _, name in ipairs { "key", "lamp", "bell" } do world:thing(name) end
    end)
    game.facade("dark", "", function(_, world) world:)" +
         verb + R"( { "key", "lamp" } end,
      { on = { name = "blue" } }))";
}

TEST(Questions, WhoseChoicesAreAllHiddenFailAtTheCardThatAsksAndAreUndone) {
  Table table(in_the_dark("ask { key, lamp }"));
  const Error error = test::error_from([&] { table.play("deal"); });
  EXPECT_EQ(error.kind(), ErrorKind::card_failed);
  EXPECT_EQ(error.where(), "game.lua:2");
  EXPECT_THAT(error.cause(), AllOf(HasSubstr("the action 'offer' asks blue"),
                                   HasSubstr("all its choices are hidden from blue")));
  EXPECT_THAT(table.moves(), ElementsAre("deal"));
}

TEST(Questions, WhoseChoicesAreAllHiddenFailInTheWorldsPhaseToo) {
  Table table(in_the_dark("ask { key }") +
              R"( game.rule("open", { when = "turn_start", actions = { "offer" } }))");
  EXPECT_THAT(message_from([&] { table.moves(); }), HasSubstr("the action 'offer' asks blue"));
  EXPECT_EQ(table.referee.turn(), Turn(0));
}

TEST(Questions, ThatWaitBehindAnotherAreCheckedWhenTheyComeUp) {
  Table table(in_the_dark("ask { bell } ask { key }"));
  table.play("deal");
  EXPECT_THAT(message_from([&] { table.play("answer bell"); }),
              HasSubstr("the rule 'deal' asks blue a question for the card 'take'"));
}

TEST(Questions, OfferTheChoicesThatAreSeenAndStandInsForThoseThatAreMasked) {
  Table partly_hidden(in_the_dark("ask { key, bell }"));
  partly_hidden.play("deal");
  EXPECT_THAT(partly_hidden.moves(), ElementsAre("answer bell"));

  Table masked(in_the_dark("ask { key }", "mask"));
  masked.play("deal");
  masked.play("answer ?1");
  EXPECT_EQ(masked.get("blue", "taken"), Value(EntityId("key")));
}

TEST(Questions, NeedNoVisibleChoiceInABotsGuess) {
  Table table(in_the_dark("ask { key }"));
  table.referee.open();
  const Knowledge knowledge(table.referee, EntityId("red"));
  Guess guess(*table.rulebook, knowledge);
  Referee& guessed = guess.deal(1);
  guessed.play("deal");
  EXPECT_THAT(guessed.legal_moves(), IsEmpty());
}

TEST(Facades, HideAPlanWhoseStepsACardHasGarbled) {
  for (const std::string steps : {"{ { set = { {} } } }", "{ { expect = 5 } }"}) {
    Table table(R"(game.players { "red" }
      game.setup(function(world) world:plan { steps = { { after = 3 } } }.steps = )" +
                steps + " end)");
    ASSERT_EQ(table.world.all("plan").size(), 1U);
    table.referee.look_as(EntityId("red"),
                          [&] { EXPECT_THAT(table.world.all("plan"), IsEmpty()); });
  }
}

}  // namespace
}  // namespace elsewhen
