#include <atomic>
#include <csignal>
#include <fstream>
#include <thread>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "support/errors.h"
#include "support/games.h"
#include "support/process.h"
#include "support/sql.h"
#include "trial.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Readers : public Trial {
protected:
  /// Stock SQLite, as any other program has it.
  SQLite::Database outsider() const { return {file.string(), SQLite::OPEN_READWRITE, 5000}; }

  Ending call(const Words& words) const { return Process(folder.path(), words).wait(); }

  std::uintmax_t log_size() const { return fs::file_size(folder / "match.db-wal"); }

  /// Each commit of its adds 4 MB to the log.
  static void add_heavy_note(Match& match) {
    match.add_note(
        {.moment = match.find("main"), .kind = "comment", .text = std::string(4'000'000, 'x')});
  }
};

/// In `walkers` every walker gains one energy in each turn, which is one move.
constexpr const char* half_moves = R"(
SELECT (SELECT count(*) FROM state WHERE branch = 'main' AND turn = b.last_turn AND key = 'energy'
          AND value = b.last_turn) <> 150
  OR (SELECT count(*) FROM change_rows WHERE branch = 1 AND turn >= b.last_turn)
    <> (SELECT max(last_tick) FROM move_rows WHERE branch = 1 AND turn = b.last_turn)
  OR (SELECT max(id) FROM effect_rows) <> (SELECT max(first_effect + effects - 1) FROM move_rows)
FROM branches b)";

TEST_F(Readers, InAnotherProcessNeverSeeHalfAMoveWhileWritersComeAndGo) {
  Match::create(file).start(load_game("walkers"), {.settings = {{"walkers", "150"}}});
  std::atomic<bool> has_ended = false;
  const int runs = rounds(15);
  const std::jthread writers([&] {
    for (int run = 0; run < runs; ++run) {
      const Ending ending = call({"run", "match.db", "--turns", "3"});
      EXPECT_EQ(ending.status, 0) << ending.err;
    }
    has_ended = true;
  });
  while (!has_ended) {
    ++tally["reads"];
    EXPECT_EQ(outsider().execAndGet(half_moves).getInt(), 0);
    EXPECT_THAT(sql(file, half_moves), testing::ElementsAre("0"));
  }
  tally["runs"] = runs;
  EXPECT_THAT(sql(file, "SELECT last_turn FROM branches"),
              testing::ElementsAre(std::to_string(3 * runs)));
  EXPECT_TRUE(is_sound(file));
}

TEST_F(Readers, ThatNeverLetGoDoNotStopARunAndASecondWriterIsTold) {
  Process run(folder.path(), {"run", "walkers", "-o", "match.db", "--set", "walkers=5"});
  run.await("until it finishes");
  SQLite::Database reader = outsider();
  reader.exec("BEGIN");
  const auto last_turn_for = [](SQLite::Database database) {
    return database.execAndGet("SELECT last_turn FROM branches").getInt();
  };
  const int seen = reader.execAndGet("SELECT last_turn FROM branches").getInt();
  while (last_turn_for(outsider()) == seen) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  const Ending second = call({"run", "match.db", "--turns", "1"});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("match.db: another writer has the file open"));

  run.signal(SIGINT);
  EXPECT_EQ(run.wait().status, 130);
  EXPECT_EQ(call({"run", "match.db", "--turns", "1"}).status, 0);
  EXPECT_EQ(reader.execAndGet("SELECT last_turn FROM branches").getInt(), seen);
}

TEST_F(Readers, MakeTheLogGrowOnlyWhileOneQueryLasts) {
  Match match = Match::create(file);
  match.start(lua_game(nim), {});
  SQLite::Database reader = outsider();
  reader.exec("BEGIN; SELECT count(*) FROM notes");
  for (int commit = 0; commit < 20; ++commit) {
    add_heavy_note(match);
  }
  EXPECT_GT(log_size(), 80'000'000U);
  reader.exec("COMMIT");
  add_heavy_note(match);
  add_heavy_note(match);
  EXPECT_LE(log_size(), 64U << 20U);
}

TEST_F(Readers, ThatAskWithoutPauseCannotMakeTheLogGrowForEver) {
  Match match = Match::create(file);
  match.start(lua_game(nim), {});
  // Two of them take turns, so that a query is under way at every instant.
  const std::jthread readers([this](const std::stop_token& stop) {
    std::array<SQLite::Database, 2> both{outsider(), outsider()};
    both[1].exec("BEGIN");
    for (std::size_t turn = 0; !stop.stop_requested(); turn = 1 - turn) {
      both.at(turn).exec("BEGIN; SELECT count(*) FROM notes");
      both.at(1 - turn).exec("COMMIT");
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  });
  std::uintmax_t largest = 0;
  for (int commit = 0; commit < 40; ++commit) {
    add_heavy_note(match);
    largest = std::max(largest, log_size());
  }
  EXPECT_LT(largest, 140'000'000U);
}

TEST_F(Readers, LeaveTheLogAloneThoughTheWritersProcessHasLookedIntoTheFile) {
  write_ants(file);
  Match match = Match::open(file, Access::write);
  run_up_to(match, "main", 41);
  // As a file dialog does. That costs a process all its POSIX locks on the files.
  bytes_of(file);
  bytes_of(folder / "match.db-shm");
  ASSERT_EQ(Process("/usr/bin/env", folder.path(), {"sqlite3", "match.db", "SELECT * FROM notes"})
                .wait()
                .status,
            0);
  run_up_to(match, "main", 42);
  EXPECT_EQ(call({"sql", "match.db", "SELECT max(turn) AS t FROM turns", "--csv"}).out,
            "t\r\n42\r\n");
}

}  // namespace
}  // namespace elsewhen::test
