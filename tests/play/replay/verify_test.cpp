#include "elsewhen/verify.h"

#include <array>
#include <thread>

#include <SQLiteCpp/Database.h>

#include "elsewhen/scene.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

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

}  // namespace
}  // namespace elsewhen::test
