#include <csignal>
#include <cstdlib>
#include <functional>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "outsider.h"
#include "sample_history.h"
#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Turn last_turn(const History& history) {
  return history.branch(main_branch).tip.turn;
}

/// Whether `work` returns true in another process, which then ends without closing anything.
/// SQLite's connections must not cross a fork, so `work` opens its own.
bool holds_in_another_process(const std::function<bool()>& work) {
  const pid_t child = ::fork();
  if (child == 0) {
    try {
      std::_Exit(work() ? 0 : 1);
    } catch (...) {
      std::_Exit(2);
    }
  }
  int status = -1;
  ::waitpid(child, &status, 0);
  return status == 0;
}

class MatchFile : public testing::Test {
protected:
  /// Leaves turn 4 committed in the log and turn 5 half written, as a killed run does.
  bool crash_a_writer() const {
    return holds_in_another_process([this] {
      const auto history = open_match_file(file, Access::write);
      history->append(main_branch, walk(4, 2), 0);
      history->commit();
      history->append(main_branch, walk(5, 2), 0);
      std::_Exit(0);
      return false;
    });
  }

  void expect_refusal(const std::string& cause) const {
    const std::vector<std::string> names = files_in(folder.path());
    const std::string bytes = fs::is_regular_file(file) ? bytes_of(file) : "";
    for (const Access access : {Access::read, Access::write}) {
      const Error error = error_from([&] { open_match_file(file, access); });
      EXPECT_EQ(error.kind(), ErrorKind::bad_input);
      EXPECT_EQ(error.where(), file.string());
      EXPECT_THAT(error.cause(), HasSubstr(cause));
    }
    EXPECT_EQ(files_in(folder.path()), names);
    EXPECT_TRUE(!fs::is_regular_file(file) || bytes_of(file) == bytes);
  }

  ScratchFolder folder;
  fs::path file = folder / "match.db";
};

TEST_F(MatchFile, WhatIsNoMatchIsRefusedAndLeftUntouched) {
  expect_refusal("no such file");
  fs::create_directory(file);
  expect_refusal("folder");
  EXPECT_FALSE(looks_like_database(file));
  fs::remove(file);
  folder.write("match.db", "");
  expect_refusal("empty");
  folder.write("match.db", "local game = require 'elsewhen'");
  expect_refusal("nor any SQLite database");
  EXPECT_FALSE(looks_like_database(file));
  fs::remove(file);
  Outsider(file).exec("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)");
  expect_refusal("this SQLite database is not a match file");
  EXPECT_TRUE(looks_like_database(file));
}

TEST_F(MatchFile, ATruncatedOrNewerOrGuttedMatchIsRefusedAndLeftUntouched) {
  write_walkers(file, 2, 3);
  const std::string whole = bytes_of(file);
  for (const std::size_t length : {whole.size() - 1, whole.size() - 4096, std::size_t{40}}) {
    folder.write("match.db", whole.substr(0, length));
    expect_refusal("truncated");
  }
  folder.write("match.db", whole);
  Outsider(file).exec("PRAGMA journal_mode = WAL; DROP TABLE change_rows");
  expect_refusal("lacks its table change_rows");
  Outsider(file).exec("PRAGMA user_version = 4");
  expect_refusal("format 4, which is newer");
}

TEST_F(MatchFile, ANewFileWithoutACommitLeavesNothingBehind) {
  add_walkers(*create_match_file(file, false), "main", 2);
  create_match_file(file, false)->commit();
  EXPECT_THAT(files_in(folder.path()), IsEmpty());
  EXPECT_EQ(error_from([&] { create_match_file(folder / "absent/match.db", false); }).kind(),
            ErrorKind::storage);
}

TEST_F(MatchFile, AnOldFileIsReplacedOnlyOnRequestAndOnlyAtTheFirstCommit) {
  write_walkers(file, 2, 3);
  ASSERT_TRUE(crash_a_writer());
  const Error error = error_from([&] { create_match_file(file, false); });
  EXPECT_EQ(error.kind(), ErrorKind::bad_request);
  EXPECT_THAT(error.advice(), HasSubstr("--force"));

  auto history = create_match_file(file, true);
  add_walkers(*history, "dropped", 1);
  history->abandon();
  add_walkers(*history, "new", 1);
  auto old = open_match_file(file, Access::read);
  EXPECT_EQ(last_turn(*old), Turn(4));
  history->commit();
  EXPECT_THAT(message_from([&] { old->branches(); }), HasSubstr("replaced while it was open"));
  old.reset();
  history->append(main_branch, walk(1, 1), 0);
  history->commit();
  history.reset();
  EXPECT_THAT(files_in(folder.path()), ElementsAre("match.db"));
  EXPECT_EQ(Outsider(file).rows("SELECT branch, last_turn FROM branches"), (Rows{{"new", 1}}));
}

TEST_F(MatchFile, ASecondWriterIsRefusedUntilTheFirstCloses) {
  write_walkers(file, 2, 3);
  fs::create_symlink(file, folder / "link.db");
  auto first = open_match_file(file, Access::write);
  const auto is_refused = [](const auto& act) {
    const Error error = error_from(act);
    return error.kind() == ErrorKind::storage && error.cause().starts_with("another writer");
  };
  EXPECT_TRUE(is_refused([&] { open_match_file(folder / "link.db", Access::write); }));
  EXPECT_TRUE(is_refused([&] { create_match_file(file, true); }));
  EXPECT_TRUE(holds_in_another_process(
      [&] { return is_refused([&] { open_match_file(file, Access::write); }); }));
  first.reset();
  EXPECT_EQ(last_turn(*open_match_file(file, Access::write)), Turn(3));

  Outsider program(file);
  program.exec("BEGIN IMMEDIATE");
  EXPECT_THAT(message_from([&] { create_match_file(file, true); }), HasSubstr("another program"));
}

TEST_F(MatchFile, OpeningWithoutWritingLeavesEveryByte) {
  write_walkers(file, 2, 3);
  const std::string before = bytes_of(file);
  for (const Access access : {Access::read, Access::write}) {
    const auto history = open_match_file(file, access);
    EXPECT_THAT(history->audit(), IsEmpty());
    EXPECT_THROW(history->add_branch({.name = "main"}, MadeBy::play, std::nullopt), Error);
    EXPECT_THROW(history->remove_note(NoteId(1)), Error);
    history->commit();
  }
  EXPECT_THAT(message_from(
                  [&] { open_match_file(file, Access::read)->append(main_branch, walk(4, 2), 0); }),
              HasSubstr("reading only"));
  EXPECT_TRUE(bytes_of(file) == before);
  EXPECT_THAT(files_in(folder.path()), ElementsAre("match.db"));
  EXPECT_LT(before.size(), 200'000U);
}

TEST_F(MatchFile, AKilledWriterLosesOnlyWhatItHadNotCommitted) {
  write_walkers(file, 2, 3);
  ASSERT_TRUE(crash_a_writer());
  const std::string before = bytes_of(file);
  EXPECT_EQ(last_turn(*open_match_file(file, Access::read)), Turn(4));
  EXPECT_TRUE(bytes_of(file) == before);
  {
    const auto history = open_match_file(file, Access::write);
    history->append(main_branch, walk(5, 2), 0);
    history->commit();
    EXPECT_THAT(history->audit(), IsEmpty());
  }
  EXPECT_THAT(files_in(folder.path()), ElementsAre("match.db"));
}

TEST_F(MatchFile, ReadersSeeWholeCommitsAndTheLastOneOutTidiesUp) {
  write_walkers(file, 2, 3);
  auto reader = open_match_file(file, Access::read);
  auto writer = open_match_file(file, Access::write);
  writer->append(main_branch, walk(4, 2), 0);
  EXPECT_EQ(last_turn(*reader), Turn(3));
  reader->read_state({main_branch, Turn(0), Tick(1)}, [&](const auto&, const auto&, const auto&) {
    writer->commit();
    EXPECT_EQ(last_turn(*reader), Turn(3));
  });
  EXPECT_EQ(reader->turn(main_branch, Turn(4)), walk(4, 2));
  writer.reset();
  reader.reset();
  EXPECT_THAT(files_in(folder.path()), ElementsAre("match.db"));
  EXPECT_EQ(Outsider(file).rows("PRAGMA journal_mode"), Rows{{"delete"}});
}

TEST_F(MatchFile, AClosedFileOpensFromAReadOnlyFolder) {
  write_walkers(file, 2, 3);
  const fs::path logged = folder / "left ?#% by others.db";
  fs::copy_file(file, logged);
  Outsider(logged).exec("PRAGMA journal_mode = WAL");
  fs::permissions(folder.path(), static_cast<fs::perms>(0555));
  EXPECT_TRUE(holds_in_another_process([&] {
    constexpr uid_t nobody = 65534;
    return (::geteuid() != 0 || ::setuid(nobody) == 0) &&
           last_turn(*open_match_file(file, Access::read)) == Turn(3) &&
           last_turn(*open_match_file(logged, Access::read)) == Turn(3) &&
           Outsider(file).rows("SELECT count(*) FROM state WHERE turn = 3") == Rows{{4}} &&
           error_from([&] { open_match_file(file, Access::write); }).kind() == ErrorKind::storage;
  }));
  fs::permissions(folder.path(), fs::perms::owner_all);
}

TEST_F(MatchFile, AFailingDiskIsReportedAndWritingGoesOnAfterwards) {
  write_walkers(file, 2, 3);
  EXPECT_TRUE(holds_in_another_process([&] {
    std::signal(SIGXFSZ, SIG_IGN);
    const auto history = open_match_file(file, Access::write);
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit tight{.rlim_cur = 300'000, .rlim_max = limit.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &tight);
    const Error error = error_from([&] {
      add_walkers(*history, "large", 5000);
      history->commit();
    });
    ::setrlimit(RLIMIT_FSIZE, &limit);
    add_walkers(*history, "small", 10);
    history->commit();
    return error.kind() == ErrorKind::storage && error.where() == file.string();
  }));
  EXPECT_THAT(open_match_file(file, Access::read)->audit(), IsEmpty());
  EXPECT_EQ(Outsider(file).rows("SELECT branch FROM branches ORDER BY 1"),
            (Rows{{"main"}, {"small"}}));
}

TEST_F(MatchFile, AnyFileNameMeansItself) {
  const fs::path before = fs::current_path();
  fs::current_path(folder.path());
  const std::vector<std::string> names{":memory:", "a b é?mode=ro#%41.db", "file:x.db"};
  for (const std::string& name : names) {
    write_walkers(name, 2, 3);
    EXPECT_TRUE(looks_like_database(name));
    EXPECT_EQ(last_turn(*open_match_file(name, Access::read)), Turn(3));
  }
  fs::current_path(before);
  EXPECT_EQ(files_in(folder.path()), names);
}

TEST_F(MatchFile, AnotherReaderIsOfferedOnlyIfItWouldSeeTheSame) {
  const auto history = create_match_file(file, false);
  add_walkers(*history, "main", 2);
  EXPECT_EQ(history->another_reader(), nullptr);
  history->commit();
  history->append(main_branch, walk(1, 2), 0);
  EXPECT_EQ(history->another_reader(), nullptr);
  history->commit();
  EXPECT_EQ(last_turn(*history->another_reader()), Turn(1));
}

TEST_F(MatchFile, NamesKeepTheirRowsInATurnWithMoreThanTheWriterRemembers) {
  constexpr int things = 35'000;
  TurnBuilder setup(0);
  setup.set("early", "a", nil, 1).set("early", "kind", nil, "thing").set("early", "a", 1, 2);
  for (int i = 0; i < things; ++i) {
    const std::string name = std::to_string(i);
    setup.set(name, "kind", nil, "thing").set(name, "a", nil, 1).set(name, "b", nil, 1);
  }
  setup.set("0", "kind", "thing", nil).set("1", "b", 1, 2);
  setup.set("0", "kind", nil, "place").set("0", "a", 1, 3);
  const TurnRecord record = setup.end(MoveKind::setup);
  const auto history = create_match_file(file, false);
  history->append(history->add_branch({.name = "main"}, MadeBy::play, std::nullopt), record, 0);
  EXPECT_TRUE(history->turn(main_branch, Turn(0)) == record);
  const Stats stats = stats_at(*history, {main_branch, Turn(0), record.last_tick()});
  EXPECT_EQ(stats.size(), 3 * things + 2);
  EXPECT_EQ(stats.at({"0", "a"}), Value(3));
}

}  // namespace
}  // namespace elsewhen::test
