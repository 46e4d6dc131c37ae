#include "elsewhen/difference.h"
#include "elsewhen/extract.h"

#include "match_fixture.h"

/// Rewinding, forking and following.

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Timeline = InAFile;

TEST_F(Timeline, AnEditInThePastForksEvenIfItsEntityHasNoLaterHistory) {
  start("game.setup(function(world) world:place('room'); world:thing('A'); world:thing('B') end)");
  set(name(run("main", 1)), "A", "hp", 5);
  set(name(run("main", 2)), "B", "hp", 7);

  EXPECT_EQ(name(set("main@2", "A", "hp", 1)), "main-2@2");
  EXPECT_EQ(name(set("main@2", "A", "location", EntityId("room"))), "main-3@2");
  EXPECT_EQ(get("main-2", "A", "hp"), Value(1));
  EXPECT_EQ(get("main@3", "A", "hp"), Value(5));
  EXPECT_EQ(get("main@3", "B", "hp"), Value(7));
  EXPECT_EQ(get("main@3", "A", "location"), nil);
  EXPECT_THAT(query("SELECT branch, made_by, last_turn FROM branches ORDER BY branch"),
              ElementsAre("main|play|3", "main-2|edit|2", "main-3|edit|2"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Timeline, SteppingBackAfterAJumpBetweenBranchesStaysOnTheNewBranch) {
  start(lua_game(""), {.branch = "P"});
  for (const int x : {1, 2, 3}) {
    set(name(run("P", 1)), "world", "x", x);
  }
  match->fork(at("P@1"), "Q");
  for (const int x : {20, 30, 40}) {
    set(name(run("Q", 1)), "world", "x", x);
  }
  EXPECT_EQ(get("Q", "world", "x"), Value(40));
  EXPECT_EQ(get("P@3", "world", "x"), Value(3));
  EXPECT_EQ(get("P@2", "world", "x"), Value(2));
}

TEST_F(Timeline, ARuleThatPassesPlayToAnotherPlayerSurvivesRewindingAndReopening) {
  start(R"(
    game.players { "a", "b", "c" }
    game.action("challenge", "", function(_, world) world:emit("challenged", "c") end)
    game.action("respond", "", function(self, world) world:give_move(self) end)
    game.rule("respond", { when = "challenged", actions = { "respond" } })
    game.move("challenge", { on = { name = "a" }, actions = { "challenge" } })
    game.move("yield", { on = { name = "c" } }))");
  match->play(at("main"), {"challenge"});
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(match->moves(at("main@0")).player, EntityId("a"));
    EXPECT_THAT(moves("main@0"), ElementsAre("challenge"));
    EXPECT_EQ(match->moves(at("main")).player, EntityId("c"));
    EXPECT_THAT(moves("main"), ElementsAre("yield"));
    reopen();
  }
}

TEST_F(Timeline, DiceAreThoseOfAnUnbrokenRunAfterReopeningOrAVisitElsewhere) {
  const std::string rolls =
      "SELECT new FROM history WHERE branch = 'main' AND key = 'last' ORDER BY turn, tick";
  start(counters);
  run("main", 3);
  const std::vector<std::string> unbroken = query(rolls);
  ASSERT_EQ(unbroken.size(), 9);

  start(counters);
  run("main", 1);
  reopen();
  run("main", 1);
  run(name(match->fork(at("main@1"), "elsewhere", 99)), 4);
  run("main", 1);
  EXPECT_EQ(query(rolls), unbroken);
  EXPECT_NE(get("elsewhere@2", "c1", "last"), get("main@2", "c1", "last"));
}

TEST_F(Timeline, SteppingBackOverTwoHundredMovesRestoresEveryStat) {
  start(R"(
    game.players { "a", "b" }
    game.action("bet", "", function(player, world, stake)
      player.score = (player.score or 0) + stake * world:random(-1, 1)
      world:end_turn()
    end)
    game.move("bet", { choices = { 1, 2, 3 }, actions = { "bet" } }))");
  std::vector<World> seen(200);
  for (World& world : seen) {
    world = match->world_at(run("main", 1).end);
  }
  for (std::size_t ply = seen.size(); ply > 0; --ply) {
    const World& world = match->world_at(at("main@" + std::to_string(ply)));
    ASSERT_THAT(differences(seen[ply - 1], world), IsEmpty()) << ply;
  }
}

TEST_F(Timeline, AnActionThatFailsHalfwayLeavesNothingAndTheFileKeepsTheTurnsBeforeIt) {
  start(R"(
    game.action("write", "", function(self, world)
      self.a = world.turn; self.b = world.turn
      assert(world.turn < 4, "four")
    end)
    game.rule("write", { actions = { "write" } }))");
  EXPECT_THAT(message_from([&] { run("main", 10); }),
              AllOf(HasSubstr("game.lua:4"), HasSubstr("all up to main@3")));
  EXPECT_EQ(get("main", "world", "b"), Value(3));
  EXPECT_THAT(query("SELECT max(turn), max(new) FROM changes WHERE key IN ('a', 'b')"),
              ElementsAre("3|3"));
  error_from([&] { run("main", 1, "doomed"); });
  EXPECT_THAT(query("SELECT branch FROM branches"), ElementsAre("main"));
}

TEST_F(Timeline, ASetUpThatFailsMakesNoFileAndSparesTheOldOne) {
  start(counters);
  match.reset();
  const std::string before = bytes_of(file);
  EXPECT_THAT(message_from([&] { start("game.setup(function() error('no') end)"); }),
              HasSubstr("game.lua:1: the set-up failed: no"));
  match.reset();
  EXPECT_EQ(bytes_of(file), before);
}

TEST_F(Timeline, AForkInsideAStepStartsBeforeItAndTheRestOfTheTurnRunsAsItWould) {
  start(counters);
  run("main", 3);
  const Outcome fork = match->fork(at("main@2.3"), "alt");
  EXPECT_EQ(match->name(fork.start), "main@2.2");
  EXPECT_EQ(get("main@2.3", "c2", "last"), get("main@2", "c2", "last"));
  EXPECT_EQ(get("alt", "c2", "last"), get("main@1", "c2", "last"));

  reopen();
  EXPECT_EQ(name(run("alt", 2)), "alt@3");
  const std::string hashes = "SELECT turn, hash FROM turns WHERE branch = ";
  EXPECT_EQ(query(hashes + "'alt' ORDER BY turn"), query(hashes + "'main' ORDER BY turn"));
  EXPECT_EQ(match->name(match->fork(at("main@2.1"), "early").start), "main@1");
  EXPECT_EQ(match->name(match->fork(at("main@0.1"), "earliest").start), "main@0");
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Timeline, WhatWasBornEarlierInAPassDoesNotActInItAfterAFork) {
  start(R"(
    game.setup(function(world) world:thing("a1", { type = "a" }); world:thing("a2", { type = "a" }) end)
    game.action("bud", "", function(self, world) world:thing(self .. "0", { type = "a" }) end)
    game.rule("bud", { on = "a", actions = { "bud" } }))");
  run("main", 1);
  const Outcome again = run("main@1.2", 1);
  EXPECT_EQ(match->world_at(again.end).all("a").size(), 4);
}

TEST_F(Timeline, SteppingFiringByFiringGivesTheRecordsOfAWholeTurn) {
  start(counters);
  run("main", 1);
  EXPECT_EQ(match->step(at("main@0"), "slow").end.tick, Tick(2));
  for (int step = 0; step < 3; ++step) {
    reopen();
    match->step(at("slow"));
  }
  const TurnRecord stepped = match->history().turn(at("slow").branch, Turn(1));
  EXPECT_TRUE(stepped.is_over());
  EXPECT_EQ(stepped.changes, match->history().turn(at("main").branch, Turn(1)).changes);
  EXPECT_THAT(flaws(), IsEmpty());
}

const std::string mana_game = R"(
  game.players { "a", "b" }
  game.action("gain", "", function(self, world)
    self.mana = world.turn
    if world.turn == 4 then world:finish() end
  end)
  game.rule("gain", { when = "turn_start", actions = { "gain" } })
  game.prereq("afford", "", function(_, world, cost) return cost <= world.globals.mana end)
  game.action("end", "", function(_, world) world:end_turn() end)
  game.move("cast", { choices = { 1, 2, 3 }, prereqs = { "afford" }, actions = { "end" } }))";

TEST_F(Timeline, AnOpeningIsPreviewedUntilItsFirstMoveAndRecordedWithIt) {
  start(mana_game);
  EXPECT_EQ(name(match->play(at("main"), {"cast 1"})), "main@1");
  EXPECT_THAT(moves("main"), ElementsAre("cast 1", "cast 2"));
  EXPECT_EQ(get("main", "world", "mana"), Value(1));
  error_from([&] { match->play(at("main"), {"cast 3"}); });
  EXPECT_THAT(query("SELECT last_turn FROM branches"), ElementsAre("1"));

  match->play(at("main"), {"cast 2", "cast 3"});
  EXPECT_THAT(query("SELECT last_turn, result FROM branches"), ElementsAre("4|draw"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Timeline, OnlyAPlayersMoveFollowsABranchThatMadeItAlready) {
  start(nim);
  match->play(at("main"), {"take 1", "take 2", "take 3"});
  const auto play = [&](const char* from, const std::vector<std::string>& notations) {
    const Outcome outcome = match->play(at(from), notations);
    return name(outcome) + (outcome.forked ? " forked" : "") +
           (outcome.followed ? " followed" : "");
  };
  EXPECT_EQ(play("main@0", {"take 1", "take 2"}), "main@2 followed");
  EXPECT_EQ(play("main@0", {"take 1", "take 1"}), "main-2@2 forked");
  EXPECT_EQ(play("main@1", {"take 1"}), "main-2@2 followed");
  EXPECT_EQ(play("main-2@1", {"take 2"}), "main@2 followed");
  EXPECT_EQ(play("main@1", {"take 1", "take 3"}), "main-2@3");
  EXPECT_EQ(name(match->play(at("main@1"), {"take 2"}, {.branch = "named"})), "named@2");
  EXPECT_TRUE(run("main@1", 1).forked);
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Timeline, SeveralMovesAreMadeAllOrNotAtAll) {
  start(nim);
  EXPECT_THAT(message_from([&] {
                match->play(at("main"), {"take 3", "take 3", "take 3", "take 2"});
              }),
              AllOf(HasSubstr("turn 4"), HasSubstr("'enough'")));
  EXPECT_THAT(
      message_from([&] { match->play(at("main"), {"take 3"}, {.as = EntityId("second")}); }),
      HasSubstr("the move of first"));
  EXPECT_EQ(match->name(at("main")), "main@0");
}

TEST_F(Timeline, AWrongMomentSaysWhatExistsAndAnyReasonableNameWorks) {
  start(counters);
  run("main", 2);
  const auto finding = [&](const char* moment) { return message_from([&] { at(moment); }); };
  match->fork(at("main@1"), "what if @ v1.2 'über'");
  EXPECT_EQ(at("what if @ v1.2 'über'@1.3").tick, Tick(3));
  EXPECT_THAT(finding("mian@1"), HasSubstr("There are main and what if"));
  EXPECT_THAT(finding("main@3"), HasSubstr("turns are 0 to 2"));
  EXPECT_THAT(finding("main@99999999999999999999"), HasSubstr("turns are 0 to 2"));
  EXPECT_THAT(finding("main@-1"), HasSubstr("turns are 0 to 2"));
  EXPECT_THAT(finding("main@2.7"), HasSubstr("ticks are 0 to 6"));
  EXPECT_THAT(message_from([&] { match->fork(at("main"), "main"); }), HasSubstr("already"));
  EXPECT_THAT(message_from([&] { match->fork(at("main"), "a@1"); }),
              HasSubstr("reads as a moment"));
}

TEST_F(Timeline, ARunStopsAtAWholeTurnWithAllOfItInTheFile) {
  start(counters);
  int asked = 0;
  const Outcome outcome =
      match->run(at("main"), {.watch = {.should_stop = [&] { return ++asked > 5; }}});
  EXPECT_TRUE(outcome.stopped);
  EXPECT_EQ(outcome.changes, 30);
  EXPECT_THAT(query("SELECT last_turn FROM branches"), ElementsAre("5"));
}

TEST_F(Timeline, ARunWhoseTurnNeverEndsIsAnErrorAndNotAHang) {
  start("game.players { 'a' }; game.move('wait', {})");
  EXPECT_THAT(message_from([&] { run("main", 3); }),
              AllOf(HasSubstr("turn 1 has not ended after 5000 moves"), HasSubstr("end_turn")));
}

TEST_F(Timeline, ANoteIsSeenByEveryBranchThatSeesItsMoment) {
  start(counters);
  run("main", 3);
  run("main@1", 2, "alt");
  for (const char* moment : {"alt@1", "alt@2", "main@2"}) {
    match->add_note({.moment = at(moment), .kind = "comment", .text = moment});
  }
  const auto texts = [&](const char* branch) {
    std::vector<std::string> found;
    for (const Note& note : match->notes(at(branch).branch)) {
      found.push_back(note.text);
    }
    return found;
  };
  EXPECT_THAT(texts("main"), ElementsAre("alt@1", "main@2"));
  EXPECT_THAT(texts("alt"), ElementsAre("alt@1", "alt@2"));
}

TEST_F(Timeline, AnExtractHoldsTheChosenLineAndNoMoreOfItsAncestorsThanItNeeds) {
  start(counters);
  run("main", 5);
  run("main@1", 2, "other");
  run(name(set("main@2.2", "c3", "total", -5, "chosen")), 3);
  const std::string hashes = "SELECT turn, hash FROM turns WHERE branch = 'chosen' ORDER BY turn";
  const std::vector<std::string> before = query(hashes);

  file = folder / "extract.db";
  extract(match->history(), {at("chosen")}, *create_match_file(file, false));
  reopen();
  EXPECT_THAT(query("SELECT branch, last_turn FROM branches ORDER BY 1"),
              ElementsAre("chosen|4", "main|2"));
  EXPECT_EQ(query(hashes), before);
  EXPECT_THAT(flaws(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
