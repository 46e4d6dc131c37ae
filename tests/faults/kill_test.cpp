#include <chrono>
#include <csignal>
#include <functional>
#include <memory>
#include <thread>

#include "elsewhen/ancestry.h"

#include "support/games.h"
#include "support/process.h"
#include "support/sql.h"
#include "trial.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// The last moment that a program has said is in the file.
std::optional<std::string> last_reported(const Ending& ending) {
  for (const auto& [text, lead] :
       {std::pair(&ending.out, "Played to "), {&ending.out, " up to "}, {&ending.err, " up to "}}) {
    if (const std::size_t found = text->rfind(lead); found != std::string::npos) {
      const std::size_t start = found + std::string_view(lead).size();
      return text->substr(start, text->find_first_of(" \r\n", start) - start);
    }
  }
  return std::nullopt;
}

class Killing : public Trial {
protected:
  /// A program that writes `match.db` in a folder.
  struct Victim {
    std::function<std::unique_ptr<Process>(const fs::path& folder)> start;
    /// Does what was left to do in a sound file, and checks what only this victim promises.
    std::function<void(const fs::path& file, const Ending& ending)> go_on;
    bool commits_by_the_clock = true;
  };

  void kill_at_random(const Victim& victim, int kills) {
    const ScratchFolder unbroken;
    const std::unique_ptr<Process> whole_run = victim.start(unbroken.path());
    const Clock::time_point started = Clock::now();
    const Ending ending = whole_run->wait();
    ASSERT_EQ(ending.status, 0) << ending.out << ending.err;
    duration_ = Clock::now() - started;
    expected = lines_in(unbroken / "match.db");
    for (const int goal = tally["kills"] + kills; tally["kills"] < goal && !HasFailure();) {
      constexpr int most_at_once = 40;
      kill_some(victim,
                victim.commits_by_the_clock ? std::min(goal - tally["kills"], most_at_once) : 1);
    }
  }

  Lines expected;

private:
  struct Attempt {
    ScratchFolder folder;
    std::unique_ptr<Process> process;
    Clock::duration left{};
  };

  /// A long run commits once a second. Holding each still for that long makes a short one do so
  /// at a random instant too.
  void kill_some(const Victim& victim, int count) {
    std::vector<Attempt> attempts(static_cast<std::size_t>(count));
    for (Attempt& attempt : attempts) {
      const Clock::duration life = duration_ * static_cast<int>(below(1000)) / 1000;
      attempt.left = life * static_cast<int>(below(1000)) / 1000;
      attempt.process = victim.start(attempt.folder.path());
      std::this_thread::sleep_for(life - attempt.left);
      attempt.process->signal(SIGSTOP);
    }
    std::this_thread::sleep_for(std::chrono::seconds(victim.commits_by_the_clock ? 1 : 0));
    for (const Attempt& attempt : attempts) {
      attempt.process->signal(SIGCONT);
      std::this_thread::sleep_for(attempt.left);
      attempt.process->signal(SIGKILL);
      const Ending ending = attempt.process->wait();
      // The machine's speed varies. This keeps about one kill in ten too late.
      duration_ = duration_ * (ending.killed ? 1002 : 982) / 1000;
      if (ending.killed) {
        check(victim, attempt.folder, ending);
      }
    }
  }

  void check(const Victim& victim, const ScratchFolder& scene, const Ending& ending) {
    SCOPED_TRACE(ending.out + ending.err);
    ++tally["kills"];
    const fs::path left = scene / "match.db";
    const std::optional<std::string> reported = last_reported(ending);
    if (!fs::exists(left)) {
      ++tally["before there was a file"];
      ASSERT_FALSE(reported);
      ASSERT_EQ(victim.start(scene.path())->wait().status, 0);
      EXPECT_EQ(lines_in(left), expected);
      return;
    }
    tally["left a log or a journal"] +=
        fs::exists(scene / "match.db-wal") || fs::exists(scene / "match.db-journal") ? 1 : 0;
    ASSERT_TRUE(is_sound(left));
    ASSERT_TRUE(is_start_of(lines_in(left), expected));
    if (reported) {
      ++tally["after moves were reported"];
      EXPECT_NO_THROW(Match::open(left, Access::read).find(*reported));
    }
    victim.go_on(left, ending);
  }

  Clock::duration duration_{};
};

TEST_F(Killing, ARunLosesNothingThatItReportedAndRunsOnAlike) {
  const fs::path ants = write_ant_game(folder);
  write_ants(file);
  const auto running_up_to = [this](std::int64_t turn) {
    return [this, turn](const fs::path& left, const Ending& /*ending*/) {
      {
        Match match = Match::open(left, Access::write);
        run_up_to(match, "main", turn);
      }
      EXPECT_EQ(lines_in(left), expected);
      EXPECT_THAT(files_in(left.parent_path()), testing::ElementsAre("match.db"));
    };
  };
  // So many ants are stored by the writer's own thread.
  const auto start = [&](const fs::path& scene) {
    return std::make_unique<Process>(
        scene, Words{"run", ants.string(), "-o", "match.db", "--set", "ants=110", "--turns", "60"});
  };
  const auto resume = [&](const fs::path& scene) {
    fs::copy_file(file, scene / "match.db");
    return std::make_unique<Process>(scene, Words{"run", "match.db", "--turns", "120"});
  };
  kill_at_random({start, running_up_to(60)}, rounds(12) / 2);
  kill_at_random({resume, running_up_to(160)}, rounds(12) / 2);
}

TEST_F(Killing, AnImportLosesNothingThatItReportedAndPlaysOnAlike) {
  std::string games;
  for (int copy = 0; copy < 5; ++copy) {
    games +=
        "[Event \"Club night\"]\n\n1. e4 e5 {Open.} (1... c5 2. Nf3 (2. c3 d5) 2... d6) 2. Nf3 Nc6 "
        "3. Bb5 $1 a6 4. Ba4 Nf6 5. O-O Be7 (5... Nxe4 6. d4) 6. Re1 b5 7. Bb3 d6 *\n\n";
  }
  const fs::path record = folder.write("games.pgn", games);
  const auto start = [&](const fs::path& scene) {
    auto import =
        std::make_unique<Process>(scene, Words{"import", record.string(), "-o", "match.db"},
                                  Process::Streams::terminal, Words{"NO_COLOR=1"});
    // Loading the rules would take most of the instants, and writes nothing.
    const Clock::time_point deadline = Clock::now() + std::chrono::minutes(1);
    while (files_in(scene).empty() && Clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    return import;
  };
  const auto play_the_rest = [this](const fs::path& left, const Ending& /*ending*/) {
    for (const auto& [branch, moves] : lines_in(left)) {
      std::vector<std::string> notations;
      for (const std::string& move : std::span(expected.at(branch)).subspan(moves.size())) {
        notations.push_back(move.substr(move.find(' ') + 1, move.rfind(' ') - move.find(' ') - 1));
      }
      if (!notations.empty()) {
        Match match = Match::open(left, Access::write);
        match.play(match.find(branch), notations);
      }
    }
    for (const auto& [branch, moves] : lines_in(left)) {
      EXPECT_EQ(moves, expected.at(branch));
    }
  };
  kill_at_random({start, play_the_rest}, rounds(8));
}

#ifdef BUSY_USER
TEST_F(Killing, TheIdeLosesNothingThatItShowedAndRunsOnAlike) {
  Match::create(file).start(load_game("walkers"), {.settings = {{"walkers", "20"}}});
  const auto start = [&](const fs::path& scene) {
    fs::copy_file(file, scene / "match.db");
    auto ide = std::make_unique<Process>(
        BUSY_USER, scene, Words{"--gtest_filter=*RunsAndBookmarks*"}, Process::Streams::pipes,
        Words{"TMPDIR=" + scene.string(), "LANG=C.UTF-8"});
    ide->await("ready");
    return ide;
  };
  const auto run_on = [this](const fs::path& left, const Ending& ending) {
    std::size_t bookmarks = 0;
    for (std::size_t at = 0; (at = ending.out.find("bookmarked", at)) != std::string::npos; ++at) {
      ++bookmarks;
    }
    EXPECT_GE(sql(left, "SELECT note FROM notes").size(), bookmarks);
    Match match = Match::open(left, Access::write);
    run_up_to(match, "main", 8);
    EXPECT_EQ(lines_in(left), expected);
  };
  kill_at_random({start, run_on, false}, rounds(3));
}
#endif

}  // namespace
}  // namespace elsewhen::test
