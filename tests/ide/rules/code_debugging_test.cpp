#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QTreeWidget>
#include <gmock/gmock.h>

#include "ide/debugging.h"
#include "ide/text.h"

#include "code_desk.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CodeBreakpoints : public Code {
protected:
  void toggle(int line) {
    Q_EMIT cursor->source_wanted(panel->file(), line);
    click("breakpoint");
  }

  void run_to_a_pause() {
    cursor->run(1);
    test::wait_until([this] { return Debugging::of(*document).pause().has_value(); });
  }
};

TEST_F(CodeBreakpoints, ARunPausesOnTheMarkedLineAndShowsTheVariablesThere) {
  toggle(6);
  EXPECT_THAT(panel->breakpoints(), ElementsAre(6));
  Q_EMIT cursor->source_wanted("cards/extra.lua", 1);
  EXPECT_THAT(panel->breakpoints(), IsEmpty());

  run_to_a_pause();
  EXPECT_EQ(panel->file(), "game.lua");
  EXPECT_EQ(panel->paused_line(), 6);
  auto& variables = child<QTreeWidget>(*panel, "debug_variables");
  variables.findItems("self", Qt::MatchExactly).at(0)->setExpanded(true);
  EXPECT_EQ(variables.findItems("coins", Qt::MatchExactly | Qt::MatchRecursive).at(0)->text(1),
            "6");

  click("debug_continue");
  EXPECT_EQ(panel->paused_line(), 0);
  EXPECT_EQ(get("pot", "coins"), Value(7));
}

TEST_F(CodeBreakpoints, TheVersionThatRunsIsShownInPlaceOfWhatIsTypedUntilTheWorkEnds) {
  toggle(6);
  rewrite("game.option", "-- One more line.\ngame.option");
  settle();
  ASSERT_THAT(panel->breakpoints(), ElementsAre(7));

  run_to_a_pause();
  EXPECT_EQ(panel->file(), "game.lua (running)");
  EXPECT_EQ(panel->text().toStdString(), script);
  EXPECT_EQ(panel->paused_line(), 6);
  EXPECT_THAT(label("code_state"), HasSubstr("the version that is running"));

  click("debug_continue");
  EXPECT_EQ(panel->file(), "game.lua");
  EXPECT_TRUE(panel->text().contains("One more line"));
  EXPECT_EQ(child<QComboBox>(*panel, "code_files").count(), 2);
}

TEST_F(CodeBreakpoints, TheyStayWithTheirCodeWhenTheWholeTextIsReplaced) {
  toggle(6);
  QApplication::clipboard()->setText(QString("\n\n") + script);
  QTest::keyClick(editor, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(editor, Qt::Key_V, Qt::ControlModifier);
  settle();
  EXPECT_THAT(panel->breakpoints(), ElementsAre(8));
  click("revert");
  EXPECT_THAT(panel->breakpoints(), ElementsAre(6));
  QTest::keyClick(editor, Qt::Key_Z, Qt::ControlModifier);
  settle();
  EXPECT_THAT(panel->breakpoints(), ElementsAre(8));
}

TEST_F(CodeBreakpoints, ABotsScriptTakesThemButCannotBeChanged) {
  const QString bot = to_qt(folder.write("bot.lua", "local one = 1\nreturn one\n"));
  panel->open_bot(bot);
  toggle(2);
  panel->set_text("");
  EXPECT_EQ(panel->file(), bot);
  EXPECT_EQ(panel->text(), "local one = 1\nreturn one\n");
  EXPECT_THAT(panel->breakpoints(), ElementsAre(2));
  EXPECT_THAT(label("code_state"), HasSubstr("no part of the rules"));
}

}  // namespace
}  // namespace elsewhen::ide
