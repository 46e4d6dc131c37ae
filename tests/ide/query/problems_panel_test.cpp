#include "ide/problems_panel.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QListView>
#include <QTest>
#include <QToolButton>

#include "support/desk.h"

namespace elsewhen::test {
namespace {

using ide::Problem;

class ProblemsPanelTest : public testing::Test {
protected:
  void SetUp() override {
    new QAbstractItemModelTester(list->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal, &panel);
    panel.resize(500, 300);
    panel.show();
    problems.add({.text = "game.lua:3: <b>no</b>",
                  .spot = Problem::Spot::source,
                  .file = "game.lua",
                  .line = 3});
    problems.add({.text = QString("many words ").repeated(12)});
    QApplication::processEvents();
  }

  QRect row(int number) const { return list->visualRect(list->model()->index(number, 0)); }

  ide::Problems problems;
  ide::ProblemsPanel panel{problems};
  QListView* list = &child<QListView>(panel, "problems");
};

TEST_F(ProblemsPanelTest, AClickOrReturnChoosesAProblemOnce) {
  std::vector<int> lines;
  QObject::connect(&panel, &ide::ProblemsPanel::chosen,
                   [&lines](const Problem& problem) { lines.push_back(problem.line); });
  QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, row(0).center());
  QTest::keyClick(list, Qt::Key_Down);
  QTest::keyClick(list, Qt::Key_Return);
  EXPECT_EQ(lines, (std::vector{3, 0}));
}

TEST_F(ProblemsPanelTest, ALongProblemWrapsToThePanelsWidth) {
  EXPECT_GT(row(1).height(), row(0).height());
  panel.resize(1800, 300);
  QApplication::processEvents();
  EXPECT_EQ(row(1).height(), row(0).height());
}

TEST_F(ProblemsPanelTest, ProblemsAreCopiedAsTypedAndCleared) {
  QTest::mouseClick(&child<QToolButton>(panel, "copy_problems"), Qt::LeftButton);
  EXPECT_TRUE(QApplication::clipboard()->text().startsWith("game.lua:3: <b>no</b>\nmany words"));
  QTest::mouseClick(&child<QToolButton>(panel, "clear_problems"), Qt::LeftButton);
  EXPECT_TRUE(problems.all().empty());
  EXPECT_EQ(list->model()->rowCount(), 0);
}

TEST_F(ProblemsPanelTest, TheProblemThatWasReportedLastIsCurrentEvenIfItWasListedAlready) {
  EXPECT_EQ(list->currentIndex().row(), 1);
  problems.add({.text = "game.lua:3: <b>no</b>"});
  QApplication::processEvents();
  EXPECT_EQ(list->currentIndex().row(), 0);
}

}  // namespace
}  // namespace elsewhen::test
