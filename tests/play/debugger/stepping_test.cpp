#include <atomic>
#include <future>
#include <thread>

#include "elsewhen/script_player.h"

#include "debugger_fixture.h"

/// Going on from a pause, in cards, in bots and on several threads.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Debugged, StepsGoOverIntoAndOutOfFunctionsAndOnToTheNextCard) {
  begin(nested_calls);
  const Step over = Step::over;
  const Step into = Step::into;
  const Step out = Step::out;
  EXPECT_EQ(walk(18, {over, over, over, over, over}), (Lines{18, 19, 20, 21, 22, 25}));
  EXPECT_EQ(walk(18, {into, into, into, out, out}), (Lines{18, 3, 4, 3, 19, 25}));
  // The second call on the caller's line is no part of the first.
  EXPECT_EQ(walk(3, {over, over}), (Lines{3, 4, 19}));
  // A tail call, an error that is caught, and a card within a card.
  EXPECT_EQ(walk(7, {over}), (Lines{7, 20}));
  EXPECT_EQ(walk(7, {into, out}), (Lines{7, 3, 20}));
  EXPECT_EQ(walk(20, {into, over}), (Lines{20, 10, 21}));
  EXPECT_EQ(walk(21, {into, over, over}), (Lines{21, 14, 15, 22}));
  // A step that outlasts its work does not catch the next.
  EXPECT_EQ(walk(25, {out}), Lines{25});
  run("main", 1);
  EXPECT_THAT(lines(), IsEmpty());
}

TEST_F(Debugged, ABotPausesInItsOwnCodeAndTheCardsThatItOnlyConsultsDoNot) {
  begin(turns_with_rules);
  const std::string bot = folder.write("my bots/é.lua", R"(local bot = require "elsewhen.bot"
local turns = 0
bot.turn(function(me, world)
  turns = turns + 1
  world:imagine(function() world:play("say a") end)
  bot.play("say b")
end))");
  break_at({2, 4}, bot);
  break_at({10});
  const auto play = [&] { return match->run(at("main"), {1, script_player(bot, {.host = host})}); };
  steps = {Step::none, Step::over, Step::over, Step::into};
  at_pause = [this] {
    if (pauses.size() == 3) {
      EXPECT_THAT(parts(), testing::IsSupersetOf({"me = first", "turns = 1"}));
      EXPECT_THAT(stack_of(pauses.back()),
                  ElementsAre("|bot é.lua as first|" + pauses.back().stack[0].file + ":5"));
    }
  };
  play();
  EXPECT_EQ(lines(), (Lines{2, 4, 5, 6, 10}));
  EXPECT_EQ(get("main", "first", "said"), Value("b"));

  at_pause = [this] { debugger->stop(); };
  EXPECT_TRUE(play().stopped);
  EXPECT_EQ(match->name(at("main")), "main@1");
}

TEST(Debugger, ScriptsOnSeveralThreadsPauseOneAtATimeUntilTheirHostStopsThem) {
  const auto debugger = std::make_shared<Debugger>();
  std::atomic<bool> is_closing = false;
  const GameHost host{.should_stop = [&] { return is_closing.load(); }, .debugger = debugger};
  const auto spin = [&host](const std::string& name) {
    Table table(lua_game(fmt::format(R"(
game.action("{}", "Spin.", function()
  while true do
    local _ = 1
  end
end)
game.rule("spin", {{ actions = {{ "{}" }} }}))",
                                     name, name),
                         host));
    return error_from([&] { table.run(); }).kind();
  };
  std::future<ErrorKind> one = std::async(std::launch::async, spin, "one");
  std::future<ErrorKind> other = std::async(std::launch::async, spin, "other");
  debugger->set_breakpoints("game.lua", {{4}});
  std::set<std::string> cards;
  for (std::uint64_t count = 1; cards.size() < 2; ++count) {
    std::optional<Pause> pause;
    while (!(pause = debugger->pause())) {
      std::this_thread::yield();
    }
    EXPECT_EQ(pause.value().number, count);
    cards.insert(pause.value().stack[0].card);
    debugger->resume();
  }
  is_closing = true;
  EXPECT_EQ(one.get(), ErrorKind::stopped);
  EXPECT_EQ(other.get(), ErrorKind::stopped);
  EXPECT_FALSE(debugger->pause());
}

}  // namespace
}  // namespace elsewhen::test
