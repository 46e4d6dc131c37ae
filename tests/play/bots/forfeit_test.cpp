#include "elsewhen/forfeit.h"

#include "elsewhen/export.h"
#include "elsewhen/look.h"
#include "elsewhen/standings.h"
#include "elsewhen/viewpoint.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

/// Three players, each of whom can pass, question the next, or have all bid at once.
constexpr const char* trio = R"(
game.players { "red", "green", "blue" }
game.action("pass", "End the turn.", function(_, world) world:end_turn() end)
game.action("poke", "Ask green and blue.", function(_, world) world:emit("poke") end)
game.action("ask", "", function(_, world)
  for _, name in ipairs { "green", "blue" } do
    world:ask(name, { choices = { { "ouch", "It hurts" }, "fine" }, card = "note", secret = true })
  end
end)
game.action("note", "", function(player, _, answer) player.said = answer end)
game.action("bruise", "", function(self) self.bruises = (self.bruises or 0) + 1 end)
game.action("auction", "", function(_, world) world:together() end)
game.action("bid", "", function(player) player.bid = true end)
game.action("leave", "", function(player, _, reason) player.left = reason or "quietly" end)
game.rule("ask", { when = "before poke", actions = { "ask" } })
game.rule("bruise", { when = "poke", actions = { "bruise" } })
game.rule("leave", { when = "forfeited", actions = { "leave" } })
for _, name in ipairs { "pass", "poke", "auction", "bid" } do game.move(name, { actions = { name } }) end
)";

class Forfeit : public InAFile {
protected:
  void play(const std::vector<std::string>& notations) { match->play(at("main"), notations); }

  std::string mover() { return match->moves(at("main")).player.value().str(); }

  static std::vector<std::string> sentences(const World& world, const TurnRecord& record) {
    const Look look;
    std::vector<std::string> all;
    for (std::size_t effect = 1; effect <= record.effects.size(); ++effect) {
      all.push_back(look.sentence(world, record, effect));
    }
    return all;
  }

  std::vector<std::string> last_turn_in_words() {
    const Moment tip = at("main");
    return sentences(match->world_at(tip), match->history().turn(tip.branch, tip.turn));
  }
};

TEST_F(Forfeit, IsNeverListedAndHandsTheWinToTheOtherPlayer) {
  start(nim);
  EXPECT_THAT(moves("main"), ElementsAre("take 1", "take 2", "take 3"));
  play({"take 1", "forfeit: dinner is ready"});

  EXPECT_EQ(get("main", "world", "_result"), Value("first"));
  EXPECT_THAT(query("SELECT notation FROM moves WHERE player = 'second'"),
              ElementsAre("forfeit: dinner is ready"));
  EXPECT_THAT(last_turn_in_words(), Contains("Second forfeits, and first wins: dinner is ready"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Forfeit, LeavesTheOthersToPlayOnAndTellsTheRules) {
  start(trio);
  play({"forfeit"});
  EXPECT_THAT(last_turn_in_words(), Contains("Red forfeits"));
  play({"pass", "pass"});

  EXPECT_EQ(mover(), "green");
  EXPECT_EQ(get("main", "red", "left"), Value("quietly"));
  play({"forfeit: bored"});
  EXPECT_THAT(query("SELECT player FROM results ORDER BY rank"),
              ElementsAre("blue", "green", "red"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Forfeit, InPlaceOfAnAnswerKeepsTheOtherQuestionsAndWhatWaitsForThem) {
  start(trio);
  play({"poke", "forfeit: ouch"});
  reopen();
  EXPECT_EQ(mover(), "blue");
  EXPECT_EQ(get("main", "world", "bruises"), nil);
  play({"answer fine"});

  EXPECT_EQ(mover(), "red");
  EXPECT_EQ(get("main", "green", "said"), nil);
  EXPECT_EQ(get("main", "world", "bruises"), Value(1));
  const EntityId red("red");
  const TurnRecord seen = turn_as(*match, at("main"), red).record;
  EXPECT_THAT(sentences(world_as(*match, at("main"), red), seen), Contains("Green forfeits: ouch"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Forfeit, InPlaceOfASealedMoveLetsTheOthersMovesBeMadeWhicheverSeatItIs) {
  for (const std::size_t seat : {0U, 1U, 2U}) {
    start(trio);
    std::vector<std::string> notations{"auction", "bid", "bid", "bid"};
    notations[seat + 1] = "forfeit";
    play(notations);

    const std::vector<const char*> players{"red", "green", "blue"};
    for (std::size_t other = 0; other < players.size(); ++other) {
      EXPECT_EQ(get("main", players[other], "bid").is_true(), other != seat) << seat;
    }
    EXPECT_EQ(mover(), seat == 0 ? "green" : "red");
    EXPECT_THAT(flaws(), IsEmpty());
  }
}

TEST_F(Forfeit, LeavesTheBareWordToAGameThatHasSuchAMove) {
  start(std::string(nim) + R"(game.move("forfeit", { actions = {} }))");
  play({"forfeit"});
  EXPECT_FALSE(has_finished(match->world_at(at("main"))));

  match->run(at("main"), {.players = [](Referee&) { return forfeit_for(""); }});
  EXPECT_THAT(query("SELECT notation FROM moves WHERE kind = 'decision' ORDER BY number"),
              ElementsAre("forfeit", "forfeit:"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Forfeit, IsACommentAndAResultInPgn) {
  start(load_game("chess"));
  play({"e4", "forfeit: bored"});
  EXPECT_THAT(export_text(*match, "pgn"), testing::HasSubstr("1. e4 {forfeit: bored} 1-0"));
}

TEST_F(Forfeit, TakesAnyBytesAsItsReason) {
  EXPECT_EQ(forfeit_for(" caf\xE9\r\n\x1B[0m ").choice, Value("café [0m"));
  std::string lengthy;
  for (int word = 0; word < 1'000; ++word) {
    lengthy += "né ";
  }
  start(nim);
  match->run(at("main"), {.players = [&](Referee&) { return forfeit_for(lengthy); }});
  EXPECT_LE(get("main", "first", "_forfeited").view().size(), 1'000U);
  EXPECT_THAT(flaws(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
