#include "command_fixture.h"

/// `--as`, and what the command line makes of questions, seals, piles and plans.

namespace elsewhen::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// The seed settles all that red cannot see: the rats in the cellar, the order of the deck, and the
/// word of blue. Red's own cards are dealt from the spares, which are never shuffled.
constexpr const char* manor = R"lua(local game = require "elsewhen"
game.players { "red", "blue" }
game.setup(function(world)
  world:grid(3, 1)
  world:place("island")
  world:thing("maid", { type = "maid", location = world:get("1,1") })
  world:thing("butler", { type = "butler", location = world:get("1,1") })
  for number = 1, world:random(1, 9) do
    world:thing("rat" .. number, { type = "rat", location = world:get("3,1"), fat = 0 })
  end
  world:character("cabal" .. world:random(1, 1000), { type = "cabal" })
  local deck, spares = world:pile("deck", "closed"), world:pile("spares", "closed")
  for rank = 1, 9 do world:thing("trump" .. rank, { location = deck }) end
  for rank = 1, 2 do world:thing("spare" .. rank, { location = spares }) end
  world:shuffle(deck)
  for _, player in ipairs(world.players) do world:pile(player.name .. "-hand", "owner", { owner = player }) end
  world:get("blue").word = world:random(1, 1000000)
  world.globals.round, world.globals.phase = 1, "tea"
end)
game.facade("dark", "Nobody sees rats, the cabal, or the word of another.", function(viewer, world)
  world:hide(world:all("rat"))
  world:hide(world:all("cabal"))
  if viewer.name ~= "blue" then world:hide(world:get("blue"), "word") end
end, { on = { "character", "maid" } })
game.action("gnaw", "Grow fat.", function(rat, world) rat.fat = rat.fat + world:random(1, 9) print(rat.name) end)
game.rule("gnaw", { on = "rat", when = "turn_start", actions = { "gnaw" } })
game.action("deal", "Draw a card.", function(_, world)
  local mover = world.to_move.name
  world:draw(world:get(mover == "red" and "spares" or "deck"), world:get(mover .. "-hand"))
end)
game.rule("deal", { when = "turn_start", actions = { "deal" } })
game.action("dust", "Dust.", function(maid) maid.dusted = (maid.dusted or 0) + 1 end)
game.rule("dust", { on = "maid", watch = { "location" }, actions = { "dust" } })
local function move(name, form, fn)
  game.action(name, "A move.", fn)
  form.actions = { name }
  game.move(name, form)
end
move("pass", {}, function(_, world) world:end_turn() end)
move("think", { choices = { 1, 2 }, secret = true }, function(player, _, word) player.word = word end)
move("ring", {}, function(_, world)
  world:ask(world:get("blue"), { text = "Tea or port?", speaker = world:get("butler"), secret = true,
    choices = { { "tea", "Tea, please" }, { "port", "Port!" } }, card = "think" })
end)
move("auction", {}, function(_, world) world:together() end)
move("bid", { choices = { 1, 2 } }, function(player, _, bid) player.bid = bid end)
move("spill", {}, function(_, world) error("the word is " .. world:get("blue").word) end)
move("grab", {}, function(_, world) world:draw(world:get("blue-hand"), world:get("red-hand")) end)
move("regret", {}, function(_, world) world:plan { steps = { { turn = 0, set = { late = true } } } } end)
move("fold", {}, function(_, world) world:get("maid").location = world:get("maid") end)
move("despair", {}, function(_, world)
  world:finish { { player = world:get("red"), rank = 2 }, { player = world:get("blue"), rank = 2 } }
end)
game.look { cards = { dust = { quiet = true } }, resources = { { stat = "word" } } }
)lua";

class Viewers : public CommandTest {
protected:
  void start(const std::string& seed = "1", const std::string& more = "") const {
    folder.write("manor.lua", manor + more);
    text({"run", "manor.lua", "-o", "m.db", "--turns", "0", "--seed", seed, "--force"});
  }

  void play(const std::string& player, const std::string& move) const {
    text({"play", "m.db", move, "--as", player});
  }

  /// All that a command tells red.
  std::string told(Words words) const {
    words.insert(words.end(), {"--as", "red"});
    const Ending ending = call(words);
    return ::testing::PrintToString(words) + " exits with " + std::to_string(ending.status) + '\n' +
           ending.out + ending.err;
  }

  void look_around(const std::string& moment, Words& heard) const {
    for (Words words : std::vector<Words>{{"show", "m.db", "--all"},
                                          {"log", "m.db", "--all"},
                                          {"moves", "m.db"},
                                          {"why", "m.db", "blue.word"},
                                          {"why", "m.db", "world._to_move"}}) {
      words.insert(words.end(), {"--at", moment});
      heard.push_back(told(words));
      words.emplace_back("--json");
      heard.push_back(told(words));
    }
  }

  /// What red learns of a match in which blue chooses so in secret.
  Words reds_story(const std::string& seed, const std::string& number,
                   const std::string& drink) const {
    start(seed);
    Words heard{told({"show", "m.db"}), told({"play", "m.db", "ring", "--json"})};
    look_around("main", heard);
    play("blue", "answer " + drink);
    heard.push_back(told({"play", "m.db", "spill"}));
    heard.push_back(told({"play", "m.db", "pass"}));
    play("blue", "think " + number);
    play("blue", "auction");
    play("blue", "bid " + number);
    look_around("main", heard);
    look_around("main@2.3", heard);
    for (const Words& words :
         std::vector<Words>{{"log", "m.db"},
                            {"show", "m.db", "--at", "main@1.999"},
                            {"show", "m.db", "--at", "main@1.-1"},
                            {"diff", "m.db", "main@0", "main"},
                            {"diff", "m.db", "main@1.12", "main@2.1", "--json"},
                            {"export", "m.db", "--format", "json"},
                            {"export", "m.db", "--format", "text"},
                            {"why", "m.db", "rat5.fat"},
                            {"why", "m.db", "trump1.location"},
                            {"moves", "m.db", "--why", "bid rat5"},
                            {"play", "m.db", "pass", "--at", "main@2.12"},
                            {"play", "m.db", "bid 1", "--at", "main@1.12", "--json"}}) {
      heard.push_back(told(words));
    }
    heard.push_back(error({"show", "m.db", "--as", "nobody"}));
    return heard;
  }

  Words records() const { return sqlite("m.db", "SELECT * FROM changes"); }
};

TEST_F(Viewers, TwoMatchesThatDifferOnlyInSecretsLookTheSameByEveryRoute) {
  const auto secrets = [this] {
    return sqlite("m.db", "SELECT count(*) FROM changes WHERE turn = 1");
  };
  const Words one = reds_story("1", "1", "tea");
  const Words first_secrets = secrets();
  const Words other = reds_story("2", "2", "port");
  ASSERT_NE(secrets(), first_secrets);

  ASSERT_EQ(one.size(), other.size());
  for (std::size_t index = 0; index < one.size(); ++index) {
    EXPECT_EQ(one[index], other[index]);
    EXPECT_THAT(one[index], Not(::testing::ContainsRegex("rat1|cabal[0-9]|trump2|_seed|Tea")));
  }
  EXPECT_THAT(one, AllOf(::testing::Contains(HasSubstr("Blue draws a card from deck")),
                         ::testing::Contains(HasSubstr("Red draws spare2 from spares")),
                         ::testing::Contains(HasSubstr("blue plays ?")),
                         ::testing::Contains(HasSubstr("a card failed"))));
}

TEST_F(Viewers, APlayerSeesTheDealBeforeMovingAndAnyEntityCanBeTheViewer) {
  start();
  EXPECT_THAT(text({"show", "m.db", "--as", "red"}),
              AllOf(HasSubstr("as red sees it"), HasSubstr("next turn's opening"),
                    HasSubstr("Round 1, phase tea."), HasSubstr("red   Word 0\n  blue  Word ?"),
                    HasSubstr("bm  .  ."),
                    ::testing::ContainsRegex("red-hand +open to red +1 card +spare2\n"),
                    ::testing::ContainsRegex("deck +closed +9 cards\n")));
  const Value seen = json({"show", "m.db", "--as", "blue"});
  EXPECT_EQ(at(seen, "previewed"), true);
  EXPECT_EQ(at(seen, "piles/2/size"), 1);
  EXPECT_EQ(at(seen, "piles/2/cards/0"), nil);
  EXPECT_THAT(text({"show", "m.db", "--as", "maid"}),
              AllOf(HasSubstr("as maid sees it"), Not(HasSubstr("rat1"))));
  EXPECT_THAT(text({"show", "m.db"}), AllOf(HasSubstr("rat1"), HasSubstr("spare2, spare1")));
}

TEST_F(Viewers, AMomentIsNamedByTheTicksOfTheViewersOwnLog) {
  start();
  play("red", "bid 1");
  play("red", "bid 2");
  const Value cause = at(json({"why", "m.db", "red.bid", "--as", "red"}), "cause");
  const std::int64_t tick = at(cause, "at/tick").as_integer();
  EXPECT_LT(tick, at(json({"why", "m.db", "red.bid"}), "cause/at/tick").as_integer());
  EXPECT_EQ(at(cause, "move/notation"), "bid 2");

  const std::string before = "main@1." + std::to_string(tick - 1);
  const Value shown = json({"show", "m.db", "--as", "red", "--at", before});
  EXPECT_EQ(at(shown, "entities/red/bid"), 1);
  EXPECT_EQ(at(shown, "at/name"), Value(before));
}

TEST_F(Viewers, WhatCannotBeKeptToAViewerIsRefused) {
  start();
  EXPECT_THAT(error({"why", "m.db", "--rule", "gnaw", "--on", "rat1", "--as", "red"}),
              HasSubstr("--as does not apply"));
  EXPECT_THAT(error({"export", "m.db", "--format", "match", "-o", "x.db", "--as", "red"}),
              HasSubstr("holds everything"));
  EXPECT_THAT(error({"export", "m.db", "--format", "pgn", "--as", "red"}),
              HasSubstr("json or text"));
  EXPECT_THAT(error({"moves", "m.db", "--as", "maid"}), HasSubstr("no player 'maid'"));
}

TEST_F(Viewers, AQuestionIsShownToItsPlayerWithTheAnswers) {
  start();
  play("red", "ring");
  const Ending listed = call({"moves", "m.db", "--as", "blue"});
  EXPECT_EQ(listed.out, "answer tea\nanswer port\n");
  EXPECT_THAT(listed.err, HasSubstr("blue is asked by butler:\n  Tea or port?\n"));
  EXPECT_EQ(at(json({"moves", "m.db"}), "question/answers/1/text"), "Port!");
  EXPECT_THAT(text({"show", "m.db", "--as", "blue"}), HasSubstr("answer tea   Tea, please"));
  EXPECT_THAT(text({"show", "m.db", "--as", "red"}), HasSubstr("blue is asked a question."));
  EXPECT_THAT(call({"moves", "m.db", "--as", "red"}).err, HasSubstr("the question is for blue"));
}

TEST_F(Viewers, AnEarlySealedMoveIsHeldAndIsNoNoteToRead) {
  start();
  play("red", "auction");
  EXPECT_THAT(text({"show", "m.db"}), HasSubstr("Yet to choose: red and blue."));
  EXPECT_THAT(text({"moves", "m.db", "--as", "blue"}), HasSubstr("bid 2\n"));
  EXPECT_THAT(text({"play", "m.db", "bid 2", "--as", "blue"}),
              AllOf(StartsWith("Sealed bid 2"), HasSubstr("Yet to choose: red.")));
  EXPECT_THAT(text({"moves", "m.db", "--why", "bid 1", "--as", "blue"}, 1),
              HasSubstr("blue has chosen already"));
  EXPECT_EQ(text({"note", "m.db"}), "");
  EXPECT_THAT(error({"note", "m.db", "--remove", "1"}), HasSubstr("no note"));
  EXPECT_THAT(text({"export", "m.db", "--format", "json"}), Not(HasSubstr("bid 2")));

  text({"export", "m.db", "--format", "match", "-o", "copy.db"});
  EXPECT_EQ(at(json({"play", "copy.db", "bid 1", "--as", "red"}), "held"), false);
  EXPECT_EQ(at(json({"show", "copy.db"}), "entities/blue/bid"), 2);
}

TEST_F(Viewers, APlaythroughWithQuestionsAndSealsPlaysAgain) {
  start();
  text({"play", "m.db", "ring", "answer port", "auction", "bid 1", "bid 2", "pass", "despair"});
  const std::string story = text({"export", "m.db", "--format", "text"});
  EXPECT_THAT(story, AllOf(HasSubstr("Butler to blue: \"Tea or port?\""),
                           HasSubstr("> blue: answer port\n  Port!\n"),
                           HasSubstr("  Blue seals a choice\n  The choices are revealed\n"),
                           HasSubstr("The match is lost"), HasSubstr("result: lost"),
                           Not(HasSubstr("dusted")), Not(HasSubstr("Nothing changes"))));
  folder.write("game/game.lua", manor);
  folder.write("game/tests/playthrough.txt", story);
  EXPECT_THAT(text({"test", "game"}), HasSubstr("1 test passed"));
  EXPECT_THAT(text({"show", "m.db"}), HasSubstr("Result: lost."));
  EXPECT_THAT(text({"tree", "m.db"}), HasSubstr("lost"));
  EXPECT_THAT(sqlite("m.db", "SELECT result FROM branches"), ::testing::Contains("lost"));
}

TEST_F(Viewers, AnEditSchedulesAJourneyAndTheLogSaysWhyItIsCancelled) {
  start();
  EXPECT_THAT(text({"edit", "m.db", "maid.location=3,1", "--travel"}),
              HasSubstr("Maid's journey to 3,1 is scheduled"));
  EXPECT_THAT(text({"show", "m.db"}), HasSubstr("journey to 3,1  2 steps, in turns 1 to 2"));
  play("red", "pass");
  text({"edit", "m.db", "maid.location=island"});
  play("blue", "pass");
  EXPECT_THAT(text({"log", "m.db", "--from", "1"}),
              AllOf(HasSubstr("maid moves from 1,1 to 2,1"),
                    HasSubstr("is cancelled: maid is in island, and not in 2,1"),
                    Not(::testing::ContainsRegex("_awake|\\.due|\\.position|dust on|wake on"))));
  EXPECT_THAT(text({"log", "m.db", "--all"}), AllOf(HasSubstr("dust on maid"), HasSubstr(".due")));
}

TEST_F(Viewers, WhyExplainsARuleThatSleptAndAFacade) {
  start();
  text({"play", "m.db", "pass", "pass"});
  EXPECT_THAT(text({"why", "m.db", "--rule", "dust", "--on", "maid", "--at", "main@1"}),
              HasSubstr("it fired"));
  EXPECT_THAT(text({"why", "m.db", "--rule", "dust", "--on", "maid"}),
              HasSubstr("it slept: it watches [\"location\"]"));
  EXPECT_THAT(text({"why", "m.db", "--rule", "dark", "--on", "red"}),
              AllOf(HasSubstr("changes what red sees"), HasSubstr("blue.word"), HasSubstr("rat1")));
  EXPECT_THAT(text({"why", "m.db", "--rule", "dark", "--on", "butler"}),
              AllOf(HasSubstr("does not change"), HasSubstr("which butler is not")));
}

TEST_F(Viewers, ALimitOnRewindingStopsAPlayerButNoDesigner) {
  start("1", "game.rewinding 'after_end'");
  text({"play", "m.db", "pass", "pass"});
  EXPECT_THAT(error({"play", "m.db", "ring", "--at", "main@1", "--as", "blue"}, 1),
              AllOf(HasSubstr("main@1"), HasSubstr("only once the match has finished")));
  text({"play", "m.db", "ring", "--at", "main@1", "--name", "trial"});
  EXPECT_THAT(sqlite("m.db", "SELECT branch FROM branches"), ElementsAre("main", "trial"));
}

TEST_F(Viewers, BadInputIsAClearErrorThatChangesNothing) {
  start();
  play("red", "bid 1");
  const Words before = records();
  EXPECT_THAT(error({"play", "m.db", "regret"}, 1), HasSubstr("step in turn 0, as it is turn 1"));
  EXPECT_THAT(error({"edit", "m.db", "maid.location=island", "--travel"}),
              HasSubstr("no path from '1,1' to 'island'"));
  EXPECT_THAT(error({"edit", "m.db", "maid.age=3", "--travel"}), HasSubstr("THING.location=PLACE"));
  EXPECT_THAT(error({"play", "m.db", "fold"}, 1), HasSubstr("itself"));
  EXPECT_THAT(error({"edit", "m.db", "deck.location=trump1"}), HasSubstr("itself"));
  EXPECT_THAT(error({"play", "m.db", "grab"}, 1), HasSubstr("'blue-hand', which is empty"));
  EXPECT_EQ(records(), before);

  play("red", "ring");
  const Words asked = records();
  EXPECT_THAT(error({"play", "m.db", "answer tea", "--as", "red"}, 1),
              HasSubstr("the question is for blue"));
  EXPECT_EQ(records(), asked);
}

}  // namespace
}  // namespace elsewhen::test
