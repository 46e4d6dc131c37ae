#include "elsewhen/replay.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string replacing(std::string text, const std::string& part, const std::string& other) {
  return text.replace(text.find(part), part.size(), other);
}

using Replaying = InAFile;

TEST_F(Replaying, UnderTheSameRulesMakesANewRootWithTheSameHashesEditsIncluded) {
  start(counters);
  run("main", 2);
  run(name(set("main@2.2", "c3", "total", 0, "alt")), 3);
  const ReplayReport report = replay(*match, {.source = at("alt").branch, .branch = "again"});
  EXPECT_FALSE(report.divergence);
  const std::string hashes = "SELECT turn, hash FROM turns WHERE branch = ";
  EXPECT_EQ(query(hashes + "'again' ORDER BY 1"), query(hashes + "'alt' ORDER BY 1"));
  EXPECT_THAT(query("SELECT parent IS NULL, made_by FROM branches WHERE branch = 'again'"),
              ElementsAre("1|replay"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Replaying, FromAMomentChangesTheRulesThereAndReportsTheFirstDifference) {
  start(counters);
  run("main", 6);
  const auto rules = lua_game(replacing(
      counters, "+ self.last", "+ self.last + (world.turn > 3 and self.name == 'c2' and 1 or 0)"));
  for (const char* from : {"main@2", "main@2.2"}) {
    const ReplayReport report = replay(*match, {at("main").branch, at(from).time(), rules});
    ASSERT_TRUE(report.divergence);
    EXPECT_EQ(match->name(report.divergence->source), "main@4");
    const Value was = get("main@4", "c2", "total");
    EXPECT_THAT(report.divergence->differences,
                ElementsAre(Difference{EntityId("c2"), "total", was, was.as_integer() + 1}));
    EXPECT_EQ(report.outcome.end.turn, Turn(6));
  }
  reopen();
  EXPECT_THAT(query("SELECT count(DISTINCT rules_version) FROM branches"), ElementsAre("2"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Replaying, OtherOptionsAreNoDifferenceUntilTheyChangePlayAndOutlastTheSourcesOwn) {
  start(std::string(counters) + "game.option('unused', 1)");
  run("main", 4);
  const BranchId main = at("main").branch;
  EXPECT_FALSE(replay(*match, {.source = main, .settings = {{"unused", "2"}}}).divergence);
  const ReplayReport small = replay(*match, {.source = main,
                                             .from = at("main@2").time(),
                                             .settings = {{"sides", "1"}, {"unused", "5"}},
                                             .branch = "small"});
  EXPECT_EQ(small.divergence->replayed.turn, Turn(3));

  const ReplayReport both =
      replay(*match, {.source = at("small").branch, .settings = {{"unused", "9"}}});
  EXPECT_FALSE(both.divergence);
  EXPECT_EQ(to_string(get(name(both.outcome), "world", "_options")), "{sides: 1, unused: 9}");
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Replaying, StopsAtSkipsOrSubstitutesAMoveThatIsNowIllegal) {
  start(nim);
  match->play(at("main"), {"take 1", "take 3", "take 2", "take 1"});
  Replay request{.source = at("main").branch,
                 .rules = lua_game(replacing(nim, ">= count", ">= count and count < 3"))};

  const ReplayReport stopped = replay(*match, request);
  ASSERT_EQ(stopped.illegal.size(), 1);
  EXPECT_EQ(match->name(stopped.illegal[0].moment), "main@2");
  EXPECT_THAT(stopped.illegal[0].reason, HasSubstr("'enough'"));
  EXPECT_EQ(stopped.outcome.end.turn, Turn(1));

  request.on_illegal = Replay::OnIllegal::skip;
  const ReplayReport skipped = replay(*match, request);
  EXPECT_EQ(skipped.illegal.at(1).reason, "it is the move of second");
  EXPECT_EQ(get(name(skipped.outcome), "heap", "stones"), Value(8));

  request.on_illegal = Replay::OnIllegal::substitute;
  request.substitute = [](Referee& referee) { return referee.legal_moves().at(1); };
  const ReplayReport substituted = replay(*match, request);
  EXPECT_EQ(substituted.illegal.at(0).substitute, "take 2");
  EXPECT_EQ(get(name(substituted.outcome), "heap", "stones"), Value(4));
  EXPECT_THAT(flaws(), IsEmpty());
}

/// As each turn ends, b is asked to vote.
constexpr const char* polls = R"(
  game.players { "a", "b" }
  game.action("pass", "", function(_, world) world:end_turn() end)
  game.move("pass", { actions = { "pass" } })
  game.action("poll", "", function(_, world) world:ask("b", { choices = { 1, 2 }, card = "vote" }) end)
  game.action("vote", "", function(_, world, n) world.globals.vote = n end)
  game.rule("poll", { when = "turn_end", actions = { "poll" } })
)";

TEST_F(Replaying, AQuestionThatWaitsAtTheEndIsReachedThoughMoreRulesFireBeforeIt) {
  start(polls);
  match->play(at("main"), {"pass"});
  const auto rules = lua_game(std::string(polls) + R"(
    game.action("ring", "", function(self) self.rung = true end)
    game.rule("ring", { when = "turn_end", priority = 1, actions = { "ring" } }))");
  const ReplayReport report = replay(*match, {.source = at("main").branch, .rules = rules});
  EXPECT_EQ(open_question(match->world_at(report.outcome.end)).value().player, EntityId("b"));
  EXPECT_THAT(report.divergence.value().differences,
              ElementsAre(Difference{world_entity, "rung", nil, true}));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Replaying, StoppingAtAnAnswerThatIsNowIllegalKeepsItsQuestion) {
  start(polls);
  match->play(at("main"), {"pass", "answer 1"});
  const auto rules = lua_game(replacing(polls, "{ 1, 2 }", "{ 3 }"));
  const ReplayReport report = replay(*match, {.source = at("main").branch, .rules = rules});
  EXPECT_EQ(report.illegal.at(0).notation, "answer 1");
  EXPECT_THAT(open_question(match->world_at(report.outcome.end)).value().choices,
              ElementsAre(Question::Choice{3}));
  EXPECT_THAT(flaws(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
