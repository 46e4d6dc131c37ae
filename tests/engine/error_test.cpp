#include "elsewhen/error.h"

#include <gmock/gmock.h>

namespace elsewhen {
namespace {

TEST(Error, ARunawayStaysOneWhenItIsRetoldOrPlaced) {
  const Error spent(ErrorKind::card_failed, "too many", over_budget("Offer fewer"));
  const Error told = spent.retold(ErrorKind::bad_input, "far too many").or_at("game.lua:3");
  EXPECT_TRUE(is_runaway(told));
  EXPECT_EQ(told.kind(), ErrorKind::bad_input);
  EXPECT_STREQ(told.what(), "game.lua:3: far too many. Offer fewer, or raise the budget.");
}

TEST(Error, AdviceThatOnlySpeaksOfABudgetMakesNoRunaway) {
  EXPECT_FALSE(is_runaway(
      Error(ErrorKind::card_failed, "no", {.advice = "Offer fewer, or raise the budget."})));
}

TEST(Error, APlaceOfItsOwnStandsUnlessItIsMoved) {
  const Error placed(ErrorKind::bad_input, "no", {.where = "a.csv:2"});
  EXPECT_EQ(placed.or_at("game.lua:1").where(), "a.csv:2");
  EXPECT_EQ(placed.at("game.lua:1").where(), "game.lua:1");
}

}  // namespace
}  // namespace elsewhen
