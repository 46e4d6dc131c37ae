#include <random>

#include "debugger_fixture.h"

/// Where a debugger pauses.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

TEST_F(Debugged, ABreakpointWithoutCodeOfItsOwnPausesAtTheNextLineThatIsPlayed) {
  begin(nested_calls);
  break_at({17, 24, 27, 900});
  run("main", 1);
  EXPECT_EQ(lines(), (Lines{18, 25}));
  const std::string far =
      "local a = 1\nlocal function f(...)" + std::string(300, '\n') + "return\nend";
  EXPECT_THAT(lines_that_pause(far, {1}, ScriptKind::game), ElementsAre(302));
  EXPECT_THAT(lines_that_pause(far, {1}, ScriptKind::bot), ElementsAre(1));
  EXPECT_THAT(lines_that_pause("if\n\n", {2}, ScriptKind::game), ElementsAre(2));
}

TEST_F(Debugged, ACardPausesOnceForEachTimeThatItIsReallyPlayed) {
  begin(turns_with_rules);
  break_at({7, 10});
  for (const char* from : {"main", "main", "main@1"}) {
    match->play(at(from), {from == std::string("main") ? "say a" : "say b"});
    EXPECT_EQ(lines(), (Lines{7, 7, 7, 10})) << from;
  }
  EXPECT_TRUE(match->play(at("main@1"), {"say a"}).followed);
  EXPECT_EQ(lines(), (Lines{7, 7, 7, 10}));
}

TEST(Breakpoints, MoveWithTheirCodeThroughAnyEditsOfOtherLines) {
  using Texts = std::vector<std::string>;
  std::mt19937 dice(7);
  const auto joined = [](const Texts& lines) {
    std::string text;
    for (const std::string& line : lines) {
      text += line + "\n";
    }
    return text;
  };
  for (int round = 0; round < 300; ++round) {
    Texts lines;
    for (int line = 0; line < 30; ++line) {
      lines.push_back(dice() % 3 == 0 ? "end" : fmt::format("x = {}", line));
    }
    const auto marked = static_cast<int>(dice() % lines.size());
    lines[static_cast<std::size_t>(marked)] = "marked()";
    const Breakpoints breakpoints{{marked + 1}, joined(lines)};
    for (int edit = 0; edit < 8; ++edit) {
      const auto place = lines.begin() + static_cast<int>(dice() % lines.size());
      if (*place != "marked()" && dice() % 2 == 0) {
        lines.erase(place);
      } else {
        lines.insert(place, dice() % 2 == 0 ? "end" : "y = 1");
      }
    }
    EXPECT_THAT(breakpoints.lines_in(joined(lines)),
                ElementsAre(std::ranges::find(lines, "marked()") - lines.begin() + 1));
  }
  const Breakpoints third{{3}, "a\nb\nc\nd\n"};
  EXPECT_THAT(third.lines_in("new\na\nb\nchanged\nd\n"), ElementsAre(4));
  EXPECT_THAT(third.lines_in("a\nb\nd\n"), ElementsAre(3));
  EXPECT_THAT(third.lines_in("a\nb\nif x then\n  c\nend\nd\n"), ElementsAre(4));
  EXPECT_THAT(third.lines_in(""), ElementsAre(1));
}

}  // namespace
}  // namespace elsewhen::test
