#include "elsewhen/replay.h"

#include <thread>

#include <SQLiteCpp/Database.h>

#include "elsewhen/check.h"
#include "elsewhen/explain.h"
#include "elsewhen/scene.h"

#include "match_fixture.h"

/// All that plays a record again: replay, verify, why and check.

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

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

class Verifying : public InAFile {
protected:
  /// Alters the closed file by hand, and puts the trigger that forbids it back.
  void tamper(const std::string& table, const std::string& change) {
    match.reset();
    {
      SQLite::Database database(file.string(), SQLite::OPEN_READWRITE);
      const std::string trigger = table + "_refuse_update";
      const std::string definition =
          database.execAndGet("SELECT sql FROM sqlite_schema WHERE name = '" + trigger + "'");
      database.exec("DROP TRIGGER " + trigger);
      ASSERT_GT(database.exec("UPDATE " + table + " SET " + change), 0);
      database.exec(definition);
    }
    reopen(Access::read);
  }

  void play_two_branches() {
    start(counters);
    run("main", 5);
    run("main@3.2", 2, "alt");
  }
};

TEST_F(Verifying, NamesTheMomentOfAnyOneAlteration) {
  const std::vector<std::array<const char*, 3>> cases{
      {"change_rows", "new = new + 1 WHERE branch = 1 AND turn = 2 AND tick = 4", "main@2.4:"},
      {"change_rows", "old = 7 WHERE branch = 2 AND turn = 4 AND tick = 1", "alt@4.1:"},
      {"change_rows", "new = 2 WHERE turn = 0 AND tick = 2", "main@0.2:"},
      {"move_rows", "hash = 1 WHERE branch = 1 AND turn = 5", "main@5:"},
      {"effect_rows", "subject = subject + 1 WHERE id = 3", "main@1.1:"},
      {"branch_rows", "fork_hash = 1 WHERE id = 2", "alt@3.2:"},
      {"contents", "content = content || ' '", "main@0.0:"}};
  for (const auto& [table, change, moment] : cases) {
    play_two_branches();
    tamper(table, change);
    const std::vector<std::string> found = flaws();
    ASSERT_FALSE(found.empty()) << change;
    EXPECT_THAT(found.front(), StartsWith(moment)) << change;
  }
}

/// A match that is long enough to be shared among threads, and whose card prints.
class VerifyingOnThreads : public Verifying {
protected:
  VerifyingOnThreads() {
    start(R"(
      game.setup(function(world)
        for _ = 1, 100 do world:thing { type = "counter", total = 0 } end
      end)
      game.action("roll", "", function(self, world) self.total = self.total + world:random(1, 6) end)
      game.rule("roll", { on = "counter", actions = { "roll" } })
      game.action("tell", "", function(_, world) print(world.turn) end)
      game.rule("tell", { actions = { "tell" } }))");
    run("main", 800);
    run("main@3.2", 2, "alt");
  }

  Verification verify_on(std::size_t threads, const Watch& watch = {}) {
    prints = 0;
    reopen(Access::read, {.print = [this](std::string_view /*line*/) { ++prints; }});
    return verify(*match, watch, threads);
  }

  int prints = 0;
};

TEST_F(VerifyingOnThreads, ChecksEachTurnOnceAndLeavesTheCallingThreadOnlyAPart) {
  const Verification alone = verify_on(1);
  EXPECT_EQ(prints, 802);
  std::int64_t questions = 0;
  const auto dawdle = [&questions] {
    ++questions;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return false;
  };
  const Verification shared = verify_on(2, {.should_stop = dawdle});
  EXPECT_THAT(shared.flaws, IsEmpty());
  EXPECT_EQ(std::tie(shared.branches, shared.moves, shared.changes),
            std::tie(alone.branches, alone.moves, alone.changes));
  EXPECT_EQ(prints, 0);  // So nothing was played again in order.
  EXPECT_LT(questions, 800);

  const Verification stopped = verify_on(3, {.should_stop = [] { return true; }});
  EXPECT_TRUE(stopped.stopped);
  EXPECT_THAT(stopped.flaws, IsEmpty());
}

TEST_F(VerifyingOnThreads, NamesTheSameFlawsAsOneThread) {
  const auto last_flaw = [this] {
    const std::vector<Flaw> found = verify_on(3).flaws;
    EXPECT_EQ(found.size(), verify_on(1).flaws.size());
    return found.empty() ? "" : match->name(found.back().moment.value()) + ": " + found.back().what;
  };
  tamper("earlier_windows", "mask = mask - 4 WHERE turn = 630");
  EXPECT_THAT(last_flaw(), StartsWith("main@632.0: the index of changes"));
  tamper("earlier_windows", "mask = mask + 4 WHERE turn = 630");
  tamper("change_rows", "old = -1 WHERE turn IN (700, 790) AND tick = 4");
  EXPECT_THAT(last_flaw(), StartsWith("main@700.4: the file has"));
}

TEST_F(Verifying, IsNotNeededToNoticeAnAlteredValueOnTheWayToIt) {
  play_two_branches();
  tamper("change_rows", "new = new + 1 WHERE branch = 1 AND turn = 2 AND tick = 4");
  EXPECT_EQ(error_from([&] { match->world_at(at("main@2")); }).kind(), ErrorKind::damaged);
  EXPECT_TRUE(get("main@1", "c1", "total").is(ValueType::integer));
}

/// A script that uses one card in C++, which reads a number from outside the world.
GameHost host_adding(const std::int64_t& amount) {
  return {.native = [&amount](Rulebook& game) {
    game.action("add", "", [&amount](const EntityId& self, Scene& scene, const Value&) {
      scene.set(self, "sum", scene.get(self, "sum").as_integer() + amount);
    });
  }};
}

std::shared_ptr<const Rulebook> mixed_game(const ScratchFolder& folder, const GameHost& host) {
  return load_game(folder.write("mixed.lua", R"(local game = require "elsewhen"
    game.setup(function(world) world.globals.sum = 0 end)
    game.rule("add", { actions = { "add" } }))"),
                   host);
}

TEST_F(Verifying, AMatchWithCardsInCppCanBeViewedWithoutThemAndPlayedWithThem) {
  const std::int64_t amount = 2;
  start(mixed_game(folder, host_adding(amount)));
  run("main", 3);

  reopen();
  EXPECT_EQ(get("main@2", "world", "sum"), Value(4));
  EXPECT_THAT(message_from([&] { run("main", 1); }), HasSubstr("lacks: action add"));
  EXPECT_EQ(verify(*match).unplayed_branches, 1);
  EXPECT_THAT(flaws(), IsEmpty());

  reopen(Access::write, host_adding(amount));
  EXPECT_EQ(get(name(run("main", 1)), "world", "sum"), Value(8));
  EXPECT_EQ(verify(*match).unplayed_branches, 0);

  tamper("change_rows", "new = 5 WHERE turn = 2");
  EXPECT_THAT(flaws().at(0), StartsWith("main@2:"));
}

class Why : public InAFile {
protected:
  Why() {
    start(R"(
      game.players { "a" }
      game.setup(function(world) world:thing("bell", { type = "bell" }); world:thing("cat") end)
      game.action("pull", "", function(_, world) world:emit("pulled", "bell"); world:end_turn() end)
      game.action("rest", "", function(_, world) world:end_turn() end)
      game.move("pull", { actions = { "pull" } }); game.move("rest", { actions = { "rest" } })
      game.prereq("whole", "It has not cracked.", function(self) return (self.rings or 0) < 1 end)
      game.action("ring", "", function(self) self.rings = (self.rings or 0) + 1 end)
      game.rule("ring", { on = "bell", when = "pulled", prereqs = { "whole" }, actions = { "ring" } }))");
    match->play(at("main"), {"pull", "rest", "pull"});
  }

  std::string reason(const char* moment, const char* subject) {
    return explain_rule(*match, at(moment), "ring", EntityId(subject)).reasons.at(0);
  }
};

TEST_F(Why, AValueLeadsBackThroughItsEffectsToTheMove) {
  const auto found = explain_stat(*match, at("main"), EntityId("bell"), "rings");
  ASSERT_TRUE(found);
  EXPECT_EQ(match->name(found->moment), "main@1.2");
  EXPECT_EQ(found->effects.at(0).source, Text("game.lua:8"));
  EXPECT_EQ(found->effects.at(1).card, Text("pull"));
  EXPECT_EQ(found->move.notation, "pull");
  EXPECT_FALSE(explain_stat(*match, at("main@0"), EntityId("bell"), "rings"));
  EXPECT_THAT(message_from([&] { explain_stat(*match, at("main"), EntityId("bel"), "rings"); }),
              HasSubstr("bell"));
}

TEST_F(Why, ARuleDidOrDidNotFire) {
  EXPECT_THAT(reason("main@1", "bell"), HasSubstr("it fired"));
  EXPECT_THAT(reason("main@2", "bell"), HasSubstr("no such event"));
  EXPECT_THAT(reason("main@3", "bell"),
              HasSubstr("prereq 'whole' (\"It has not cracked.\", game.lua:7) was not true"));
  EXPECT_THAT(reason("main@1", "cat"), HasSubstr("which cat is not"));
}

TEST(Check, ReportsFailingCardsHiddenStateAndCardsThatNeverRan) {
  const auto failing = lua_game(R"(
    game.action("risk", "", function(_, world) assert(world:random(20) > 1, "unlucky") end)
    game.action("unused", "", function() end)
    game.rule("risk", { actions = { "risk" } }))");
  const CheckReport report = check_game(failing, {});
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_THAT(report.findings[0].message, AllOf(HasSubstr("game.lua:2"), HasSubstr("unlucky")));
  EXPECT_THAT(report.never_ran, ElementsAre(failing->find_card(CardKind::action, "unused")));

  const auto counting = lua_game(R"(local calls = 0
    game.action("count", "", function(self) calls = calls + 1; self.n = calls end)
    game.rule("count", { actions = { "count" } }))");
  EXPECT_EQ(check_game(counting, {}).findings.at(0).kind, Finding::Kind::hidden_state);
}

TEST(Check, FindsHiddenStateInCppByRewinding) {
  const GameHost host{.native = [](Rulebook& game) {
    game.action("count", "", [calls = 0](const EntityId& self, Scene& scene, const Value&) mutable {
      scene.set(self, "n", ++calls);
    });
    game.rule({.name = "count", .actions = {"count"}});
  }};
  const CheckReport report = check_game(load_native_game("leaky", host), {.host = host});
  EXPECT_THAT(report.findings.at(0).message, HasSubstr("went another way after a rewind"));
}

TEST(Check, ReportsAMatchThatIsStuckAndNotationsThatAreAlike) {
  const auto finding = [](const std::string& script) {
    return check_game(lua_game("game.players { 'a' } " + script), {}).findings.at(0).message;
  };
  EXPECT_THAT(finding(""), HasSubstr("a has no legal move"));
  EXPECT_THAT(
      finding("game.move('m', { choices = { 1, 2 }, notation = function() return 'x' end })"),
      HasSubstr("both written 'x'"));
}

}  // namespace
}  // namespace elsewhen::test
