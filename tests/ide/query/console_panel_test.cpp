#include "ide/console_panel.h"

#include <atomic>

#include <QPlainTextEdit>
#include <QTest>
#include <QToolButton>

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using ide::Problem;

constexpr const char* bell_game = R"(
game.setup(function(world) world:place("bell", { rung = 0 }) end)
game.action("ring", "Ring once.", function(self)
  self.rung = self.rung + 1
  if self.loud then print("<b>dong</b>", self.rung) end
  if self.cracked == self.rung then error("it has cracked") end
end)
game.rule("ring", { on = "place", actions = { "ring" } })
)";

class ConsolePanelTest : public Desk {
protected:
  void SetUp() override {
    start(lua_game(bell_game), 3);
    show_console();
  }

  void show_console() {
    panel = &show<ide::ConsolePanel>({720, 190});
    input = &child<QPlainTextEdit>(*panel, "console_input");
  }
  void submit(const char* code) {
    QTest::keyClicks(input, code);
    QTest::keyClick(input, Qt::Key_Return);
  }
  void enter(const char* code) {
    submit(code);
    settle();
  }
  QString output() const { return child<QPlainTextEdit>(*panel, "console_output").toPlainText(); }
  QString last_line() const { return output().section('\n', -1).trimmed(); }

  ide::ConsolePanel* panel = nullptr;
  QPlainTextEdit* input = nullptr;
};

TEST_F(ConsolePanelTest, CodeSeesTheCursorsMomentAndReadingRecordsNothing) {
  go("main@2");
  enter("print('hello') return world:get('bell').rung, 7");
  EXPECT_EQ(output(), "> print('hello') return world:get('bell').rung, 7\n  hello\n  2, 7");
  EXPECT_EQ(document->branches().size(), 1U);
}

TEST_F(ConsolePanelTest, AWriteIsRecordedAsAnEditWhichTheNextEntrySees) {
  submit("print('once') world:get('bell').rung = 40");
  enter("world:get('bell').rung + 2");
  EXPECT_EQ(get("bell", "rung"), Value(40));
  EXPECT_EQ(cursor->frame()->turn->moves.back().kind, MoveKind::edit);
  EXPECT_TRUE(output().contains("= 40\n  once\n  Recorded as an edit at main@3.\n>"));
  EXPECT_EQ(last_line(), "42");
}

TEST_F(ConsolePanelTest, AWriteInThePastMakesABranch) {
  go("main@1");
  enter("world:get('bell').rung = 40");
  EXPECT_EQ(cursor->moment().branch, BranchId(2));
  EXPECT_TRUE(last_line().startsWith("Recorded as an edit on a new branch"));
}

TEST_F(ConsolePanelTest, EntriesHaveSeveralLinesAndAreRecalledWithoutLosingTheDraft) {
  enter("1");
  QTest::keyClicks(input, "local a = 5");
  QTest::keyClick(input, Qt::Key_Return, Qt::ShiftModifier);
  enter("return a * a");
  EXPECT_EQ(last_line(), "25");

  QTest::keyClicks(input, "draft");
  QTest::keyClick(input, Qt::Key_Up);
  EXPECT_EQ(input->toPlainText(), "local a = 5\nreturn a * a");
  QTest::keyClick(input, Qt::Key_Up);
  QTest::keyClick(input, Qt::Key_Up);
  EXPECT_EQ(input->toPlainText(), "1");
  QTest::keyClick(input, Qt::Key_Down);
  QTest::keyClick(input, Qt::Key_Down);
  EXPECT_EQ(input->toPlainText(), "draft");
}

TEST_F(ConsolePanelTest, AnErrorKeepsWhatWasPrintedAndItsProblemLeadsBackToTheCode) {
  const char* code = "print('before') world:get('bell').rung = 9 error('oh')";
  enter(code);
  EXPECT_TRUE(output().contains("\n  before\n  Error: console:1: oh"));
  EXPECT_EQ(get("bell", "rung"), Value(3));
  ASSERT_EQ(problems->all().size(), 1U);
  EXPECT_EQ(problems->all().front().spot, Problem::Spot::console);
  Q_EMIT cursor->problem_wanted(problems->all().front());
  EXPECT_EQ(input->toPlainText(), code);
}

TEST_F(ConsolePanelTest, AnEndlessLoopCanBeStopped) {
  submit("while true do end");
  QTest::mouseClick(&child<QToolButton>(*panel, "stop_console"), Qt::LeftButton);
  settle();
  EXPECT_EQ(last_line(), "Stopped. Nothing was changed.");
  EXPECT_TRUE(problems->all().empty());
  enter("local n = 0 for i = 1, 10000 do n = n + 1 end return n");
  EXPECT_EQ(last_line(), "10000");
}

TEST_F(ConsolePanelTest, DuringARunReadsAreAnsweredAndEditsWait) {
  cursor->run(1'000'000'000);
  submit("world:get('bell').colour = 'gold'");
  submit("6 * 7");
  wait_until([&] { return last_line() == "42"; });
  EXPECT_EQ(document->doing(), "Running");
  document->stop();
  settle();
  EXPECT_TRUE(output().contains("waits for the work in progress"));
  EXPECT_EQ(get("bell", "colour"), Value("gold")) << output().toStdString();
}

TEST_F(ConsolePanelTest, AnEditThatWaitedForAFailingRunIsReportedAsNotMade) {
  enter("world:get('bell').cracked = 5");
  std::atomic<bool> released = false;
  cursor->act("Running", [&released](Match& match, const Moment& at, const Watch& /*watch*/) {
    released.wait(false);
    return match.run(at, {.turns = 9});
  });
  submit("world:get('bell').colour = 'gold'");
  wait_until([&] { return last_line().contains("waits"); });
  released = true;
  released.notify_all();
  settle();
  EXPECT_EQ(last_line(), "Error: the edit was not made, as other work failed.");
}

TEST_F(ConsolePanelTest, OnAReadOnlyMatchCodeReadsAndAWriteSaysWhyItCannot) {
  close();
  const Match other_writer = Match::open(file, Access::write);
  open();
  show_console();
  enter("world:get('bell').rung");
  EXPECT_EQ(last_line(), "3");
  enter("world:get('bell').rung = 0");
  EXPECT_TRUE(last_line().contains("read-only"));
  close();
}

TEST_F(ConsolePanelTest, WhatCardsPrintWhileItIsHiddenIsThereWhenItIsShown) {
  enter("world:get('bell').loud = true");
  panel->hide();
  cursor->run(2);
  settle();
  panel->show();
  EXPECT_TRUE(output().endsWith("<b>dong</b>\t4\n  <b>dong</b>\t5")) << output().toStdString();
}

}  // namespace
}  // namespace elsewhen::test
