#include <sstream>

#include "elsewhen/value_json.h"

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Looking = CommandTest;

TEST_F(Looking, ShowDrawsTheBoardThenTheMoverThenTheStats) {
  text({"run", "tic-tac-toe", "-o", "m.db", "--turns", "0"});
  text({"play", "m.db", "a1", "b3"});
  const std::string shown = text({"show", "m.db"});
  EXPECT_THAT(shown, HasSubstr("     a b c\n"
                               "  3  . O .\n"
                               "  2  . . .\n"
                               "  1  X . .\n"
                               "\n"
                               "To move: x.\n"));
  EXPECT_THAT(shown,
              AllOf(HasSubstr("location=b3"), Not(HasSubstr("rule:")), Not(HasSubstr("_seed"))));
  EXPECT_THAT(text({"show", "m.db", "--all"}),
              AllOf(HasSubstr("rule:"), HasSubstr("_seed=1"), HasSubstr("x=3")));
  EXPECT_EQ(at(json({"show", "m.db"}), "board/cells/0"), Value::list({".", "O", "."}));
  EXPECT_THAT(text({"show", "m.db", "--at", "main@0.0", "--as", "o"}), HasSubstr("main@0.0"));
}

TEST_F(Looking, APlayerIsNeverShownTheSeed) {
  text({"run", "heap.lua", "-o", "m.db", "--turns", "0", "--seed", "987654321"});
  EXPECT_EQ(at(json({"show", "m.db"}), "entities/world/_seed"), 987654321);
  EXPECT_THAT(text({"show", "m.db", "--as", "first", "--all"}), Not(HasSubstr("987654321")));
  EXPECT_THAT(text({"show", "m.db", "--as", "first", "--json"}), Not(HasSubstr("987654321")));
}

TEST_F(Looking, WideCharactersKeepTheBoardInLine) {
  folder.write("wide.lua", R"(local game = require "elsewhen"
game.setup(function(world) world:thing("king", { type = "王", location = world:grid(2, 2)[1] }) end)
)");
  text({"run", "wide.lua", "-o", "m.db", "--turns", "0"});
  EXPECT_THAT(text({"show", "m.db"}), HasSubstr("      1  2\n"
                                                "  1  王  .\n"
                                                "  2   .  .\n"));
}

TEST_F(Looking, TreeDrawsForksInTheOrderOfPlayUnderTheirParents) {
  play_heap({"-3", "-3", "-3", "-1"});
  text({"play", "m.db", "-2", "--at", "main@2", "--name", "late"});
  text({"play", "m.db", "-1", "-1", "--at", "main@1", "--name", "early"});
  text({"play", "m.db", "-2", "--at", "early@2", "--name", "inner"});
  text({"replay", "m.db", "--at", "late", "--name", "root"});
  text({"note", "m.db", "look", "--at", "inner", "--bookmark"});
  EXPECT_EQ(text({"tree", "m.db"}),
            "branch       forks at  first move  turns  result\n"
            "main                   -3          4      second wins\n"
            "├─ early     main@1    -1          3\n"
            "│  └─ inner  early@2   -2          3      ★ @3 look\n"
            "└─ late      main@2    -2          3\n"
            "root                   -3          3      (replay)\n");
  EXPECT_EQ(at(json({"tree", "m.db"}), "branches/3/parent"), "early");

  text({"branch", "m.db", "early", "--hide"});
  EXPECT_THAT(text({"tree", "m.db"}), HasSubstr("\n├─ inner  early@2"));
}

TEST_F(Looking, ADeepTreeNamesEveryBranchAndStaysNarrow) {
  constexpr int depth = 45;
  play_heap({});
  for (int level = 1; level <= depth; ++level) {
    const std::string parent = level == 1 ? "main" : "b" + std::to_string(level - 1);
    text({"edit", "m.db", "heap.level=" + std::to_string(level), "--at", parent, "--name",
          "b" + std::to_string(level)});
  }
  const std::string tree = text({"tree", "m.db"});
  for (int level = 1; level <= depth; ++level) {
    EXPECT_THAT(tree, HasSubstr("└─ b" + std::to_string(level) + ' '));
  }
  std::istringstream lines(tree);
  for (std::string line; std::getline(lines, line);) {
    EXPECT_LT(line.size(), 100U) << line;
  }
}

TEST_F(Looking, LogNestsEachEffectUnderItsCause) {
  play_heap({"-3", "-2", "-1"});
  EXPECT_EQ(text({"log", "m.db", "--at", "main@2"}),
            "turn 2\n"
            "  second plays -2\n"
            "    take on second  (rule take, heap.lua:9)\n"
            "      @2.1  heap.stones  7 → 5\n"
            "      warn on heap  (rule alarm, event taken, heap.lua:18)\n"
            "        @2.3  heap.alarm  nil → true\n");
  EXPECT_THAT(text({"log", "m.db", "--at", "main@2.1"}),
              AllOf(HasSubstr("7 → 5"), Not(HasSubstr("warn"))));
  EXPECT_THAT(text({"log", "m.db"}),
              AllOf(HasSubstr("turn 0"), HasSubstr("turn 3"), Not(HasSubstr("nil → 10"))));
  EXPECT_THAT(text({"log", "m.db", "--at", "main@0"}), HasSubstr("nil → 10"));
  EXPECT_THAT(text({"log", "m.db", "--all", "--from", "3"}),
              AllOf(HasSubstr("world._next"), Not(HasSubstr("turn 2"))));

  const Value effect = at(json({"log", "m.db"}), "turns/2/moves/0/effects/1");
  EXPECT_EQ(at(effect, "parent"), 1);
  EXPECT_EQ(at(effect, "changes"),
            from_json(R"([{"tick": 3, "entity": "heap", "key": "alarm", "new": true}])"));
}

TEST_F(Looking, DiffListsTheStatsThatDifferAndWhereTheLinesPart) {
  play_heap({"-1", "-1"});
  text({"play", "m.db", "-3", "--at", "main@1", "--name", "alt"});
  EXPECT_EQ(text({"diff", "m.db", "main", "alt"}),
            "main@2 and alt@2 differ in 1 stat. They part at main@1.\n"
            "\n"
            "  stat         main@2  alt@2\n"
            "  heap.stones  8       6\n");
  EXPECT_EQ(at(json({"diff", "m.db", "main", "alt"}), "differences"),
            from_json(R"([{"entity": "heap", "key": "stones", "left": 8, "right": 6}])"));
}

TEST_F(Looking, WhyTracesAStatBackToItsMove) {
  play_heap({"-3", "-2", "-1"});
  EXPECT_EQ(text({"why", "m.db", "heap.alarm"}),
            "heap.alarm is true at main@3\n"
            "  changed     nil → true at main@2.3\n"
            "  by          warn on heap  (rule alarm, event taken, heap.lua:18)\n"
            "              \"Raise the alarm.\"\n"
            "  set off by  take on second  (rule take, heap.lua:9)\n"
            "              \"Take the stones.\"\n"
            "  in turn 2   second plays -2\n");
  EXPECT_EQ(at(json({"why", "m.db", "heap.alarm"}), "cause/move/notation"), "-2");
  EXPECT_THAT(text({"why", "m.db", "heap.alarm", "--at", "main@1"}),
              HasSubstr("never had a value"));
  EXPECT_THAT(text({"why", "m.db", "world.kind"}), HasSubstr("the set-up"));
}

TEST_F(Looking, WhySaysWhatKeptARuleFromFiring) {
  play_heap({"-3", "-2"});
  EXPECT_THAT(text({"why", "m.db", "--rule", "alarm", "--on", "heap", "--at", "main@1"}),
              AllOf(HasSubstr("did not fire"), HasSubstr("'low'")));
  const Value answer = json({"why", "m.db", "--rule", "alarm", "--on", "heap"});
  EXPECT_EQ(at(answer, "fired"), true);
  EXPECT_EQ(at(answer, "hearings/0/event"), "taken");
}

TEST_F(Looking, VerifyNamesTheMomentOfOneAlteredValue) {
  play_heap({"-1", "-2", "-3"});
  EXPECT_THAT(text({"verify", "m.db"}), HasSubstr("OK: played 1 branch, 4 moves"));
  EXPECT_EQ(at(json({"verify", "m.db"}), "ok"), true);

  for (const std::string& trigger : sqlite(
           "m.db",
           "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'change_rows'")) {
    sqlite("m.db", "DROP TRIGGER " + trigger);
  }
  sqlite("m.db", "UPDATE change_rows SET new = 99 WHERE turn = 2 AND tick = 1");
  EXPECT_THAT(text({"verify", "m.db"}, 1),
              AllOf(HasSubstr("main@2.1: "), HasSubstr("heap.stones")));
  EXPECT_EQ(at(json({"verify", "m.db"}, 1), "flaws/0/at/turn"), 2);
  EXPECT_EQ(at(json({"show", "m.db", "--at", "main@2"}, 2), "error/kind"), "damaged");
}

}  // namespace
}  // namespace elsewhen::test
