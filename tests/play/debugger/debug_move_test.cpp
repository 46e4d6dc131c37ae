#include "elsewhen/debug_move.h"

#include "debugger_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Debugged, ARecordedMoveOrEffectRunsAgainFromAFileThatIsOnlyRead) {
  begin(turns_with_rules);
  match->play(at("main"), {"say a", "say b"});
  set("main", "c1", "ticks", 9);
  reopen(Access::read, host);
  const Moment decided{at("main").branch, Turn(2),
                       match->history().moves(at("main").branch, Turn(2)).at(1).last_tick};
  Texts seen;
  at_pause = [&] { seen.push_back(pauses.back().stack[0].card + ": " + parts().back()); };

  break_at({7});
  debug_move(*match, decided);
  EXPECT_THAT(std::exchange(seen, {}), ElementsAre(R"(action 'say' on second: word = "b")"));
  debug_move(*match, decided, 2);
  EXPECT_THAT(std::exchange(seen, {}),
              ElementsAre("action 'tick' on c2: self = c2", "action 'tick' on c3: self = c3"));
  debug_move(*match, at("main@0"));
  EXPECT_THAT(seen, ElementsAre("the set-up: world = the world"));
  EXPECT_THAT(message_from([&] { debug_move(*match, at("main")); }), HasSubstr("an edit"));
}

TEST_F(Debugged, TheEndOfATurnRunsAgainWithItsDecision) {
  begin(std::string(turns_with_rules) +
        R"(game.rule("dusk", { on = "clock", when = "turn_end", actions = { "tick" } }))");
  match->play(at("main"), {"say a"});
  break_at({7});
  debug_move(*match, at("main"));
  EXPECT_EQ(lines(), (Lines{10, 7, 7, 7}));
}

}  // namespace
}  // namespace elsewhen::test
