#include "debugger_fixture.h"

/// A debugger changes nothing of what is counted and recorded.

namespace elsewhen::test {
namespace {

using testing::IsEmpty;

TEST_F(Debugged, SteppingThroughEveryLineRecordsWhatAPlainRunDoes) {
  const auto records = [this] {
    std::vector<TurnRecord> turns;
    for (Turn turn(0); turn <= at("main").turn; turn = turn.next()) {
      turns.push_back(match->history().turn(at("main").branch, turn));
    }
    return turns;
  };
  for (const char* game : {"tic-tac-toe", "flotsam"}) {
    start(load_game(game));
    run("main", 3);
    const std::vector<TurnRecord> plain = records();
    start(load_game(game));
    reopen(Access::write, host);
    std::size_t count = 0;
    at_pause = [&] {
      if (++count % 20 == 0) {
        open_all({}, 1);
      }
      pauses.clear();
      steps = {Step::into};
    };
    debugger->request_pause();
    run("main", 3);
    debugger->end_step();
    EXPECT_GT(count, 50U);
    EXPECT_TRUE(records() == plain) << game;
  }
}

TEST_F(Debugged, ABudgetRunsOutAtTheSameStepWhateverTheDebuggerDoes) {
  const std::string script = R"(
game.action("spin", "Spin.", function()
  for i = 1, math.huge do
    local junk = { i, { i } }
    if i % 3 == 0 then print(i) end
  end
end)
game.rule("spin", { actions = { "spin" } }))";
  std::vector<std::string> printed;
  host.budgets.instructions = 200'000;
  host.print = [&](std::string_view line) {
    printed.emplace_back(line);
    if (host.debugger) {
      break_at(printed.size() % 40 < 20 ? std::set<int>{} : std::set{5});
    }
  };
  at_pause = [this] { open_all({}, 2); };
  begin(script);
  const std::string debugged = message_from([this] { run("main", 1); });
  const std::vector<std::string> printed_while_debugged = std::exchange(printed, {});
  EXPECT_GT(lines().size(), 50U);
  host.debugger = nullptr;
  begin(script);
  EXPECT_EQ(message_from([this] { run("main", 1); }), debugged);
  EXPECT_EQ(printed, printed_while_debugged);
}

TEST_F(Debugged, StoppingRecordsNothingOfTheMoveThoughTheCardWouldCatchIt) {
  begin(R"(
game.action("try", "Try.", function(_, world)
  world.globals.before = world.turn
  pcall(function()
    world.globals.within = world.turn
  end)
end)
game.rule("try", { actions = { "try" } }))");
  break_at({5});
  at_pause = [this] {
    if (pauses.size() == 2) {
      debugger->stop();
    }
  };
  const Outcome outcome = run("main", 5);
  EXPECT_TRUE(outcome.stopped);
  EXPECT_EQ(name(outcome), "main@1");
  EXPECT_EQ(get("main", "world", "before"), Value(1));
  EXPECT_EQ(name(run("main", 1)), "main@2");
  EXPECT_THAT(flaws(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
