#include <chrono>
#include <csignal>
#include <thread>

#include "elsewhen/value_json.h"

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

using Streams = CommandTest;

const Words endless_run{"run", "walkers", "-o", "m.db", "--set", "walkers=10"};

/// The turn of the last moment that the text names.
std::int64_t last_turn_in(const std::string& text) {
  return std::stoll(text.substr(text.rfind("main@") + 5));
}

TEST_F(Streams, ControlCharactersInUsersTextAreSpeltOut) {
  folder.write("rude.lua", R"(local game = require "elsewhen"
game.players { "p\27[2J" }
game.setup(function(world) print("hello\27[2J") world:thing("t\27[2J", { ["k\7"] = "v\u{9b}2J" }) end)
game.action("go", "Fails\27[2J.", function() error("no\27[2J") end)
game.move("go\27[2J", { actions = { "go" } })
)");
  const Ending start = call({"run", "rude.lua", "-o", "m.db", "--turns", "0"});
  EXPECT_EQ(start.err, "hello\\x1b[2J\n");
  text({"note", "m.db", "n\x1b[2J\r", "--bookmark"});
  for (Words words : std::vector<Words>{{"show", "m.db", "--all"},
                                        {"moves", "m.db"},
                                        {"log", "m.db", "--all"},
                                        {"tree", "m.db"},
                                        {"note", "m.db"},
                                        {"run", "m.db"},
                                        {"check", "rude.lua"},
                                        {"sql", "m.db", "SELECT * FROM changes"},
                                        {"show", "m.db", "--at", "\xff\x1b[2J"}}) {
    const Ending plain = call(words);
    words.emplace_back("--json");
    const Ending as_json = call(words);
    EXPECT_THAT(plain.out + plain.err, HasSubstr("\\x1b[2J")) << words.front();
    EXPECT_TRUE(from_json(as_json.out).is(ValueType::map));
    const std::string all = plain.out + plain.err + as_json.out + as_json.err;
    EXPECT_EQ(all.find_first_of("\x1b\a\r\x9b\xff"), std::string::npos) << words.front();
  }
  const Words csv{"sql", "m.db", "SELECT text FROM notes", "--csv"};
  EXPECT_THAT(Process(folder.path(), csv, Process::Streams::terminal).wait().out,
              Not(HasSubstr("\x1b")));
}

TEST_F(Streams, ColourNeedsATerminalAndYieldsToNoColor) {
  play_heap({"-1"});
  const Words tree{"tree", "m.db"};
  EXPECT_THAT(Process(folder.path(), tree, Process::Streams::terminal).wait().out,
              HasSubstr("\x1b["));
  EXPECT_THAT(Process(folder.path(), tree, Process::Streams::terminal, {"NO_COLOR=1"}).wait().out,
              AllOf(HasSubstr("main"), Not(HasSubstr("\x1b"))));
}

TEST_F(Streams, OnATerminalProgressIsOneLineThatIsCleared) {
  Process run(folder.path(), endless_run, Process::Streams::terminal, {"NO_COLOR=1"});
  run.await("\r\x1b[Ksaved up to main@");
  run.signal(SIGTERM);
  const Ending ending = run.wait();
  EXPECT_EQ(ending.status, 130);
  EXPECT_THAT(ending.out, HasSubstr("\r\x1b[KStopped at main@"));
}

TEST_F(Streams, CtrlCStopsAtAWholeTurnThatIsInTheFile) {
  Process run(folder.path(), endless_run);
  run.await("until it finishes or you press Ctrl+C");
  run.await("saved up to");
  run.signal(SIGINT);
  const Ending ending = run.wait();
  EXPECT_FALSE(ending.killed);
  EXPECT_EQ(ending.status, 130);
  // Each of the ten walkers gains one energy a turn.
  const std::string turn = std::to_string(last_turn_in(ending.out));
  EXPECT_THAT(sqlite("m.db", "SELECT last_turn FROM branches"), ElementsAre(turn));
  EXPECT_THAT(
      sqlite("m.db",
             "SELECT count(*) FROM state WHERE branch = 'main' AND key = 'energy' AND turn = " +
                 turn + " AND value = " + turn),
      ElementsAre("10"));
}

TEST_F(Streams, AKilledRunKeepsEveryTurnThatItReported) {
  Process run(folder.path(), endless_run);
  run.await("saved up to");
  run.signal(SIGKILL);
  const std::int64_t reported = last_turn_in(run.wait().err);
  EXPECT_GT(reported, 0);
  EXPECT_GE(at(json({"run", "m.db", "--turns", "1"}), "start/turn").as_integer(), reported);
  text({"verify", "m.db"});
}

TEST_F(Streams, ASecondCtrlCKills) {
  folder.write("stuck.lua", R"(local game = require "elsewhen"
game.action("spin", "Never ends.", function() print("spinning") while true do end end)
game.rule("spin", { actions = { "spin" } })
)");
  Process run(folder.path(),
              {"run", "stuck.lua", "-o", "m.db", "--max-instructions", "20000000000"});
  run.await("spinning");
  for (int press = 0; press < 4; ++press) {
    run.signal(SIGINT);
    std::this_thread::sleep_for(std::chrono::milliseconds(150));  // Nearer presses count as one.
  }
  EXPECT_TRUE(run.wait().killed);
}

TEST_F(Streams, AClosedPipeEndsQuietly) {
  play_heap({});
  Process query(
      folder.path(),
      {"sql", "m.db",
       "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"});
  query.await("2000");
  query.hang_up();
  const Ending ending = query.wait();
  EXPECT_EQ(ending.status, 0);
  EXPECT_EQ(ending.err, "");

  Process play(folder.path(), {"play", "m.db", "-1"});
  play.hang_up();
  EXPECT_EQ(play.wait().status, 0);
  EXPECT_THAT(sqlite("m.db", "SELECT last_turn FROM branches"), ElementsAre("1"));
}

}  // namespace
}  // namespace elsewhen::test
