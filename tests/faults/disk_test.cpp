#include <atomic>
#include <list>
#include <thread>

#include "elsewhen/players.h"

#include "faulty_disk.h"
#include "support/errors.h"
#include "support/games.h"
#include "support/process.h"
#include "support/sql.h"
#include "trial.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using Operation = FaultyDisk::Operation;
using Outcome = FaultyDisk::Outcome;
using testing::HasSubstr;

/// An afternoon with one file, in acts that each do only what is still to do.
class Afternoon {
public:
  static constexpr std::size_t acts = 9;

  explicit Afternoon(fs::path file) : file_(std::move(file)) {}

  void close() { match_.reset(); }

  void perform(std::size_t act) {
    if (!match_) {
      match_ = fs::exists(file_) ? Match::open(file_, Access::write) : Match::create(file_);
    }
    Match& match = *match_;
    const auto lacks = [&](const char* branch) { return !match.history().find_branch(branch); };
    if (act == 0 && lacks("main")) {
      // So many ants are stored by the writer's own thread.
      match.start(lua_game(ant_game), {.settings = {{"ants", "110"}}});
    } else if (act == 1 || act == 2 || act == 7) {
      run_up_to(match, "main", static_cast<std::int64_t>(act) + 1);
    } else if (act == 3 && match.notes(BranchId(1)).empty()) {
      match.add_note({.moment = match.find("main@1"), .kind = "comment", .text = "kept"});
    } else if (act == 4 && lacks("alt")) {
      match.fork(match.find("main@1"), "alt", 2);
    } else if (act == 5) {
      run_up_to(match, "alt", 3);
    } else if (act == 6 || act == 8) {
      close();
    }
  }

private:
  fs::path file_;
  std::optional<Match> match_;
};

Lines lines_and_notes_in(const fs::path& file) {
  Lines lines = lines_in(file);
  lines["the notes"] = sql(file, "SELECT text FROM notes");
  return lines;
}

class Disk : public Trial {
protected:
  Disk() {
    Afternoon afternoon(file);
    for (std::size_t act = 0; act < Afternoon::acts; ++act) {
      disk.decide = [this](Operation operation) {
        ++operations[operation];
        return Outcome::works;
      };
      afternoon.perform(act);
      heal();
      after_act.push_back(lines_and_notes_in(file));
    }
  }

  void heal() {
    disk.decide = [](Operation) { return Outcome::works; };
  }

  /// Checks a file after so many acts were reported done, and then does the rest.
  void expect_to_go_on(Afternoon& afternoon, const fs::path& left, std::size_t done) {
    if (done > 0 || fs::exists(left)) {
      ASSERT_TRUE(is_sound(left));
      const Lines lines = lines_and_notes_in(left);
      EXPECT_TRUE(is_start_of(done > 0 ? after_act[done - 1] : Lines{}, lines));
      EXPECT_TRUE(is_start_of(lines, after_act.back()));
    }
    for (std::size_t act = done; act < Afternoon::acts; ++act) {
      afternoon.perform(act);
    }
    EXPECT_EQ(lines_and_notes_in(left), after_act.back());
  }

  /// At a random one of those operations, the disk fails once or from then on.
  void fail_at_random(const std::vector<Operation>& kinds, Outcome outcome, const char* message) {
    std::size_t all = 0;
    for (const Operation kind : kinds) {
      all += operations[kind];
    }
    for (int round = 0; round < rounds(6) && !HasFailure(); ++round) {
      const std::size_t first = below(all);
      const bool lasts = below(2) == 0;
      SCOPED_TRACE(testing::Message() << "operation " << first << (lasts ? " and on" : ""));
      disk.decide = [=, seen = std::size_t{0}](Operation operation) mutable {
        if (std::ranges::count(kinds, operation) == 0) {
          return Outcome::works;
        }
        const std::size_t number = seen++;
        return number == first || (lasts && number > first) ? outcome : Outcome::works;
      };
      live_through_a_failure(message);
    }
    EXPECT_GT(tally["ended in an error"], 0);
  }

  FaultyDisk disk;
  std::map<Operation, std::size_t> operations;
  std::vector<Lines> after_act;

private:
  void live_through_a_failure(const char* message) {
    const ScratchFolder scene;
    Afternoon afternoon(scene / "match.db");
    std::size_t done = 0;
    try {
      for (; done < Afternoon::acts; ++done) {
        afternoon.perform(done);
      }
      ++tally["were outlived, with nothing lost"];
    } catch (const Error& error) {
      ++tally["ended in an error"];
      EXPECT_EQ(error.kind(), ErrorKind::storage) << error.what();
      EXPECT_THAT(error.where(), HasSubstr("match.db"));
      EXPECT_THAT(error.cause(), HasSubstr(message));
    }
    if (below(2) == 0) {
      afternoon.close();
    }
    heal();
    expect_to_go_on(afternoon, scene / "match.db", done);
  }
};

TEST_F(Disk, ThatIsFullIsReportedAndTheMatchGoesOnOnceThereIsRoom) {
  fail_at_random({Operation::grow}, Outcome::full, "there is no room to write");
}

TEST_F(Disk, ThatFailsToWriteIsReportedAndTheMatchGoesOnOnceItWorks) {
  fail_at_random({Operation::grow, Operation::overwrite, Operation::truncate}, Outcome::fails,
                 "could not be read or written");
}

TEST_F(Disk, ThatFailsToSyncIsReportedAndTheMatchGoesOnOnceItWorks) {
  fail_at_random({Operation::sync}, Outcome::fails, "could not be read or written");
}

TEST_F(Disk, ThatFailsToReadIsReportedAndTheMatchGoesOnOnceItWorks) {
  fail_at_random({Operation::read}, Outcome::fails, "could not be read or written");
}

TEST_F(Disk, ThatFailsAnywhereInMakingAFileLeavesAMatchThatCanStartAgain) {
  bool has_failed = true;
  // Nearly all operations write the pages of the draft, and are alike.
  for (std::size_t first = 0; has_failed && !HasFailure(); ++first) {
    const ScratchFolder scene;
    Match match = Match::create(scene / "match.db");
    has_failed = false;
    disk.decide = [&, seen = std::size_t{0}](Operation operation) mutable {
      has_failed = has_failed || (operation != Operation::grow && seen++ == first);
      return has_failed ? Outcome::fails : Outcome::works;
    };
    const auto start = [&match] {
      if (match.history().branches().empty()) {
        match.start(lua_game(nim), {});
      }
    };
    try {
      start();
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::storage) << error.what();
    }
    heal();
    start();
    match.play(match.find("main"), {"take 1"});
    EXPECT_TRUE(is_sound(scene / "match.db"));
  }
}

TEST_F(Disk, ThatLosesPowerKeepsAllThatWasReportedDone) {
  struct Cut {
    ScratchFolder remains;
    std::size_t done = 0;
  };
  // A cut is as likely at a sync as at a write, of which there are far more.
  const auto odds = [this](Operation operation) {
    return operation == Operation::sync
               ? operations[Operation::sync]
               : operations[Operation::grow] + operations[Operation::overwrite];
  };
  while (tally["power cuts"] < rounds(16) && !HasFailure()) {
    const ScratchFolder scene;
    std::list<Cut> cuts;
    std::size_t done = 0;
    disk.decide = [&](Operation operation) {
      if (operation != Operation::read && below(odds(operation)) < 8) {
        cuts.emplace_back().done = done;
        disk.cut_power(scene.path(), cuts.back().remains.path(), dice);
      }
      return Outcome::works;
    };
    for (Afternoon afternoon(scene / "match.db"); done < Afternoon::acts; ++done) {
      afternoon.perform(done);
    }
    heal();
    for (const Cut& cut : cuts) {
      SCOPED_TRACE(testing::Message() << "in act " << cut.done);
      ++tally["power cuts"];
      Afternoon afternoon(cut.remains / "match.db");
      expect_to_go_on(afternoon, cut.remains / "match.db", cut.done);
    }
  }
}

/// Its turns outgrow SQLite's cache, so the writer's own thread comes to the disk. Its cards read
/// the file, and would make light of a failure.
constexpr const char* heavy_game = R"(
game.setup(function(world)
  for i = 1, 200 do world:thing("t" .. i, { type = "crate" }) end
end)
game.action("fill", "Fill it.", function(crate, world) crate.load = ("x"):rep(20000) .. world.turn end)
game.action("recall", "Look back.", function(globals, world)
  if world.turn % 4 == 0 then globals.read = pcall(world.read, world, 1, "t1", "load") end
end)
game.rule("recall", { actions = { "recall" } })
game.rule("fill", { on = "crate", actions = { "fill" } })
)";

TEST_F(Trial, AFailureOnTheWritersThreadReachesTheCallerEvenThroughACard) {
  FaultyDisk disk;
  Match match = Match::create(file);
  match.run(match.start(lua_game(heavy_game), {}), {1});
  const Lines before = lines_in(file);
  std::atomic<int> failures = 0;
  disk.decide = [&, caller = std::this_thread::get_id()](Operation operation) {
    const bool fails = operation == Operation::grow && std::this_thread::get_id() != caller;
    failures += fails ? 1 : 0;
    return fails ? Outcome::full : Outcome::works;
  };
  const Error error = error_from([&] { match.run(match.find("main"), {20}); });
  EXPECT_GT(failures, 0);
  EXPECT_EQ(error.kind(), ErrorKind::storage);
  EXPECT_THAT(error.what(), HasSubstr("there is no room to write"));
  EXPECT_THAT(error.kept(), HasSubstr("The file has all"));

  disk.decide = [](Operation) { return Outcome::works; };
  EXPECT_TRUE(is_start_of(before, lines_in(file)));
  run_up_to(match, "main", 4);
  EXPECT_EQ(match.world_at(match.find("main@4")).get(world_entity, "read"), Value(true));
  EXPECT_TRUE(is_sound(file));
}

TEST_F(Trial, TheCommandSaysWhyARealDiskRefusesAndWhatTheFileHolds) {
  const Ending ending =
      Process("/bin/sh", folder.path(),
              {"-c", "ulimit -f 12000; exec \"$0\" run walkers -o match.db", ELSEWHEN_PROGRAM})
          .wait();
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.err, HasSubstr("match.db: the file could not be read or written"));
  EXPECT_THAT(ending.err, HasSubstr("The file has all"));
  EXPECT_TRUE(is_sound(file));
}

}  // namespace
}  // namespace elsewhen::test
