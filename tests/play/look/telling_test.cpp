#include "elsewhen/look.h"
#include "elsewhen/outlook.h"

#include "match_fixture.h"

/// How plans, piles and questions read in a review.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Sentences = std::vector<std::string>;

class Telling : public InAFile {
protected:
  /// A game whose move `go` runs that code, which has `get` for the entities.
  void start_with(const std::string& code, const std::string& look = "") {
    start(R"(local game = require "elsewhen"
game.players { "red", "blue" }
game.setup(function(world)
  world:grid(3, 1)
  world:thing("odo", { type = "pupil", location = world:get("1,1"), mood = "calm" })
  local deck = world:pile("deck", "closed")
  for rank = 1, 8 do world:thing("c" .. rank, { type = "card", rank = rank, location = deck }) end
  world:pile("hand", "owner", { owner = "red" })
  world:pile("table", "open")
end)
game.action("go", "Go.", function(player, world)
  local function get(name) return world:get(name) end
)" + code +
          R"(
end)
game.move("go", { actions = { "go" } })
game.action("pass", "Pass.", function(_, world) world:end_turn() end)
game.move("pass", { actions = { "pass" } })
game.action("sulk", "Sulk.", function(odo) odo.mood = "cross" end)
game.rule("sulk", { when = "teased", actions = { "sulk" } })
game.facade("dark", "Odo cannot be seen in the dark.", function(_, world)
  if world.globals.dark then world:hide(world:get "odo") end
end, { on = "character" })
game.look { entities = { pupil = { title = "Odo" }, card = { title = "the {rank}" },
                         place = { title = "room {x}" } }, )" +
          look + " }");
  }

  /// The sentences of the last turn, after those moves, but for the ending of turns.
  Sentences review(const std::vector<std::string>& moves, const char* viewer = nullptr) {
    if (!moves.empty()) {
      match->play(at("main"), moves);
    }
    const Outlook outlook(*match,
                          viewer != nullptr ? std::optional(EntityId(viewer)) : std::nullopt);
    const TurnRecord record = outlook.turn(at("main"));
    const Narrator narrator = Look(match->rules_at(at("main"))->look()).narrator();
    Sentences sentences;
    for (const auto& [depth, sentence] : review_with_decisions(outlook.world(at("main")), record, 0,
                                                               record.effects.size(), narrator)) {
      sentences.push_back(std::string(2 * depth, ' ') + sentence);
    }
    std::erase(sentences, "The turn ends");
    return sentences;
  }

  Sentences review_as(const char* viewer) { return review({}, viewer); }
};

constexpr const char* lessons = R"(
  world:plan { subject = get "odo", type = "lesson", title = "Potions", steps = {
    { after = 1, set = { mood = "keen" } },
    { after = 2, expect = { location = get "2,1" } } } })";

TEST_F(Telling, APlanIsMadeFollowedAndCancelledWithItsReason) {
  start_with(lessons);
  EXPECT_THAT(review({"go", "pass"}), ElementsAre("Odo's plan \"Potions\" is scheduled"));
  EXPECT_THAT(review({"pass"}), ElementsAre("Potions: Odo's mood goes from calm to keen"));
  EXPECT_THAT(review({"pass"}), ElementsAre("Odo's plan \"Potions\" is cancelled: Odo is in room "
                                            "1, and not in room 2"));
}

TEST_F(Telling, AGameWordsItsPlansByType) {
  start_with(lessons, R"(cards = { go = { sentence = { "{entity} changes", "{plan} is booked" } } },
    plans = { lesson = { sentence = "{subject} is {mood.new} at {plan}",
                         cancelled = "{subject} misses it: {reason}" } })");
  EXPECT_THAT(review({"go", "pass"}), ElementsAre("Potions is booked"));
  EXPECT_THAT(review({"pass"}), ElementsAre("Odo is keen at Potions"));
  EXPECT_THAT(review({"pass"}), ElementsAre("Odo misses it: Odo is in room 1, and not in room 2"));

  start_with(lessons, "plans = { lesson = { quiet = true } }");
  EXPECT_THAT(review({"go", "pass", "pass"}), IsEmpty());
  EXPECT_THAT(review({"pass"}), ElementsAre(HasSubstr("is cancelled")));

  EXPECT_THAT([this] { start_with("", R"(plans = { lesson = { sentence = "{reason}" } })"); },
              testing::ThrowsMessage<Error>(HasSubstr("does not know 'reason'")));
}

TEST_F(Telling, WhatAQuietCardSetsOffTakesItsPlace) {
  const std::string tease = R"(player.teases = 1 world:emit("teased", get "odo"))";
  start_with(tease);
  EXPECT_THAT(review({"go"}),
              ElementsAre("red's teases becomes 1", "  Odo's mood goes from calm to cross"));
  start_with(tease, "cards = { go = { quiet = true } }");
  EXPECT_THAT(review({"go"}), ElementsAre("Odo's mood goes from calm to cross"));
}

TEST_F(Telling, ADrawReadsAsEachViewerSawIt) {
  start_with(R"(world:draw(get "deck", get "hand", 2))");
  EXPECT_THAT(review({"go"}), ElementsAre("Red draws the 8 and the 7 from deck"));
  EXPECT_THAT(review_as("red"), ElementsAre("Red draws the 8 and the 7 from deck"));
  EXPECT_THAT(review_as("blue"), ElementsAre("Red draws 2 cards from deck"));

  start_with(R"(world:draw(get "deck", get "hand"))",
             R"(cards = { go = { sentence = "{count} goes from {old} to {new}: {entity}" } })");
  EXPECT_THAT(review({"go"}, "blue"), ElementsAre("1 goes from deck to hand: a card"));
  EXPECT_THAT(review_as("red"), ElementsAre("1 goes from deck to hand: the 8"));
}

TEST_F(Telling, ABlankCountsTheCardsThatAreFaceDown) {
  start_with(
      R"(if #world:cards(get "table") == 0 then world:draw(get "deck", get "table", 2) return end
                world:draw(get "table", get "deck", 2) world:draw(get "deck", get "hand", 8))",
      R"(cards = { go = { sentence = "Red gets {location.entities}" } })");
  EXPECT_THAT(review({"go", "go"}, "blue"),
              ElementsAre("Red gets the 8 and the 7", "Red gets the 7, the 8 and 6 cards"));
}

TEST_F(Telling, AShuffleIsNotTakenForTheMovingOfOneCard) {
  start_with(R"(world:shuffle(get "deck"))");
  EXPECT_THAT(review({"go"}), ElementsAre("Deck is shuffled"));
  start_with(R"(world:draw(get "deck", get "table") world:put(get "c8", get "deck", 3)
                world:draw(get "deck", get "table"))");
  EXPECT_THAT(review({"go"}), ElementsAre("The 7 is drawn from deck to table"));
  start_with(R"(world:peek(get "deck", 1, player))");
  EXPECT_THAT(review({"go"}), ElementsAre("The 8 is shown to red"));
  EXPECT_THAT(review_as("red"), ElementsAre("The 8 is revealed"));
  EXPECT_THAT(review_as("blue"), IsEmpty());
}

TEST_F(Telling, AGameCanWordWhatChangesForNoVisibleReason) {
  const std::string hide_odo = "world.globals.dark = true";
  start_with(hide_odo);
  EXPECT_THAT(review({"go"}, "blue"), ElementsAre("Dark becomes true", "Odo disappears"));
  start_with(hide_odo, R"(cards = { unseen = { sentence = "{destroyed} is lost in the dark" } })");
  EXPECT_THAT(review({"go"}, "blue"), ElementsAre("Dark becomes true", "Odo is lost in the dark"));
}

TEST_F(Telling, AnAnswerHeadsItsDecisionWithItsText) {
  start_with(R"(world:ask(get "blue", { text = "Tease him?", subject = get "odo", card = "sulk",
                                        choices = { { "yes", "Of course" }, "no" } }))",
             "cards = { go = { quiet = true } }");
  EXPECT_THAT(review({"go", "answer yes"}),
              ElementsAre("Blue is asked: \"Tease him?\"", "Of course", "  Of course",
                          HasSubstr("Odo's mood goes from calm to cross")));
  EXPECT_THAT(review({"go", "answer no"}), testing::Contains("Blue answers: no"));
  EXPECT_THAT(review_as("red"), testing::Not(testing::Contains(HasSubstr("Tease"))));
}

TEST_F(Telling, AReadingOfAnotherTimeSaysWhatWasFound) {
  start_with(R"(player.seen = world:read("main@0", get "odo", "mood"))");
  EXPECT_THAT(review({"go"}), ElementsAre("red's seen becomes calm",
                                          "Another time is read: Odo's mood at main@0 is calm"));
}

}  // namespace
}  // namespace elsewhen::test
