#include "ide/sql_panel.h"

#include <algorithm>

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

#include "ide/text.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using ide::Problem;

/// After turn n the clock shows n hours and 60 n minutes.
constexpr const char* clock_game = R"(
game.setup(function(world)
  world:thing("o'clock", { location = world:place("tower"), hours = 0, minutes = 0 })
end)
game.action("tick", "An hour passes.", function(self)
  self.hours = self.hours + 1
  self.minutes = self.minutes + 60
end)
game.rule("time", { on = "thing", actions = { "tick" } })
)";

constexpr const char* counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";

class SqlPanelTest : public Desk {
protected:
  void SetUp() override {
    start(lua_game(clock_game), 5);
    panel = &show<ide::SqlPanel>({720, 190});
    editor = &child<QPlainTextEdit>(*panel, "sql");
    table = &child<QTableView>(*panel, "rows");
    tester = new QAbstractItemModelTester(table->model(), fatal, panel);
  }

  void submit(const QString& sql) {
    editor->setPlainText(sql);
    QTest::keyClick(editor, Qt::Key_Return, Qt::ControlModifier);
  }
  void query(const QString& sql) {
    submit(sql);
    settle();
  }
  void press(const char* button) {
    QTest::mouseClick(&child<QToolButton>(*panel, button), Qt::LeftButton);
  }
  void click_row(int row, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                      table->visualRect(table->model()->index(row, 0)).center());
  }
  void save_as(const std::filesystem::path& path) {
    press("save_rows");
    auto& dialog = child<QFileDialog>(*panel, "save_rows_dialog");
    dialog.findChild<QWidget*>("fileNameEdit")->setProperty("text", ide::to_qt(path));
    static_cast<QDialog&>(dialog).accept();
    settle();
  }
  QString cell(int row, int column, int role = Qt::DisplayRole) const {
    return table->model()->index(row, column).data(role).toString();
  }
  int rows() const { return table->model()->rowCount(); }
  QString status() const { return child<QLabel>(*panel, "sql_status").text(); }

  static constexpr auto fatal = QAbstractItemModelTester::FailureReportingMode::Fatal;
  ide::SqlPanel* panel = nullptr;
  QPlainTextEdit* editor = nullptr;
  QTableView* table = nullptr;
  QAbstractItemModelTester* tester = nullptr;
};

TEST_F(SqlPanelTest, ARowLeadsToItsMomentAndSelectsItsStat) {
  query("SELECT * FROM state WHERE key = 'minutes' ORDER BY turn");
  EXPECT_EQ(status(), "6 rows · click one to go there");
  click_row(2);
  settle();
  EXPECT_EQ(here(), "main@2");
  EXPECT_EQ(cursor->selection(), (ide::Selection{EntityId("o'clock"), "minutes"}));

  QTest::keyClick(table, Qt::Key_Down);
  QTest::keyClick(table, Qt::Key_Return);
  settle();
  EXPECT_EQ(get("o'clock", "minutes"), Value(180));
}

TEST_F(SqlPanelTest, ExtendingTheSelectionOrTypingALetterGoesNowhere) {
  query("SELECT 'w' AS letter, * FROM turns ORDER BY turn");
  click_row(1);
  click_row(3, Qt::ShiftModifier);
  QTest::keyClick(table, Qt::Key_W);
  settle();
  EXPECT_EQ(here(), "main@1");
  EXPECT_EQ(table->selectionModel()->selectedRows().size(), 3);
}

TEST_F(SqlPanelTest, ARowWithATickLeadsToJustAfterThatChange) {
  query("SELECT branch, turn AS Turn, tick FROM history WHERE key = 'hours' AND new = 3");
  click_row(0);
  settle();
  EXPECT_EQ(get("o'clock", "hours"), Value(3));
  EXPECT_EQ(get("o'clock", "minutes"), Value(120));
}

TEST_F(SqlPanelTest, AnEffectsRowSelectsItsSubjectAndCard) {
  query("SELECT * FROM effects WHERE turn = 4");
  click_row(0);
  EXPECT_EQ(cursor->selection().entity, EntityId("o'clock"));
  EXPECT_EQ(cursor->selection().card, Text("tick"));
}

TEST_F(SqlPanelTest, ARowThatNamesNoRealMomentLeavesTheCursorAndSaysSo) {
  int complaints = 0;
  QObject::connect(cursor.get(), &ide::Cursor::said, [&] { ++complaints; });
  query(
      "SELECT column1 AS branch, column2 AS turn, column3 AS tick FROM (VALUES"
      " ('other', 1, 0), ('main', 6, 0), ('main', -1, 0), ('main', 1, 99))");
  for (int row = 0; row < 4; ++row) {
    click_row(row);
  }
  settle();
  EXPECT_EQ(complaints, 4);
  EXPECT_EQ(here(), "main@5");
}

TEST_F(SqlPanelTest, ItAnswersAndJumpsWhileARunIsWriting) {
  cursor->run(1'000'000'000);
  wait_until([&] { return document->branches().front().tip.turn > Turn(8); });
  submit("SELECT * FROM state WHERE branch = 'main' AND turn = 8 AND key = 'hours'");
  wait_until([&] { return rows() == 1; });
  click_row(0);
  wait_until([&] { return here() == "main@8"; });
  EXPECT_EQ(get("o'clock", "hours"), Value(8));
  EXPECT_EQ(document->doing(), "Running");
}

TEST_F(SqlPanelTest, NullAndTheTypesAreToldApart) {
  query("SELECT NULL, 'NULL', 1, '1', 1.0, x'00ff', '<b>&'");
  EXPECT_TRUE(cell(0, 0, Qt::ToolTipRole).contains("NULL: no value"));
  EXPECT_TRUE(cell(0, 1, Qt::ToolTipRole).contains("text: NULL"));
  EXPECT_NE(cell(0, 2, Qt::TextAlignmentRole), cell(0, 3, Qt::TextAlignmentRole));
  EXPECT_EQ(cell(0, 4), "1.0");
  EXPECT_EQ(cell(0, 5), "x'00ff'");
  EXPECT_TRUE(cell(0, 6, Qt::ToolTipRole).contains("&lt;b&gt;&amp;"));
}

TEST_F(SqlPanelTest, AnEndlessQueryCanBeCancelledOrReplaced) {
  const QString endless = counting + QString("SELECT i FROM n WHERE i < 3");
  submit(endless);
  wait_until([&] { return rows() == 2; });
  press("cancel_query");
  settle();
  EXPECT_EQ(status(), "Cancelled after 2 rows");

  submit(endless);
  query("SELECT 'next'");
  EXPECT_EQ(rows(), 1);
  EXPECT_EQ(cell(0, 0), "next");
  submit(endless);  // Closing the panel must end it.
}

TEST_F(SqlPanelTest, RowsBeyondTheCapAreNotShownButAreSaved) {
  delete tester;  // It visits every row for every batch.
  query(counting + QString("SELECT i FROM n LIMIT 100002"));
  EXPECT_EQ(rows(), 100'000);
  EXPECT_TRUE(status().startsWith("Only the first 100"));
  save_as(folder / "all.csv");
  const std::string saved = bytes_of(folder / "all.csv");
  EXPECT_EQ(std::ranges::count(saved, '\n'), 100'003);
  EXPECT_TRUE(saved.ends_with("\r\n100002\r\n"));
}

TEST_F(SqlPanelTest, RowsAreCopiedAndSavedAsCsvInWhichTextStaysText) {
  query("SELECT '=1+1' AS a, 'x,\"y\"' AS b UNION ALL SELECT NULL, -2");
  const char* csv = "a,b\r\n'=1+1,\"x,\"\"y\"\"\"\r\n,-2\r\n";
  press("copy_rows");
  EXPECT_EQ(QApplication::clipboard()->text(), csv);
  click_row(1);
  QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
  EXPECT_EQ(QApplication::clipboard()->text(), "a,b\r\n,-2\r\n");
  save_as(folder / "rows");
  EXPECT_EQ(bytes_of(folder / "rows.csv"), csv);
}

TEST_F(SqlPanelTest, TheStatusCountsTheRowsThatWereSaved) {
  query("SELECT 1");
  save_as(folder / "one.csv");
  EXPECT_EQ(status(), "Saved 1 row as one.csv");
  query("VALUES (1), (2)");
  save_as(folder / "two.csv");
  EXPECT_EQ(status(), "Saved 2 rows as two.csv");
}

TEST_F(SqlPanelTest, ABadQueryShowsItsErrorAndItsProblemLeadsBackToIt) {
  query("SELECT colour FROM state");
  const QLabel& error = child<QLabel>(*panel, "sql_error");
  EXPECT_TRUE(error.isVisible());
  EXPECT_TRUE(error.text().contains("no such column: colour"));
  ASSERT_EQ(problems->all().size(), 1U);
  EXPECT_EQ(problems->all().front().spot, Problem::Spot::query);

  query("SELECT 1");
  EXPECT_FALSE(error.isVisible());
  Q_EMIT cursor->problem_wanted(problems->all().front());
  EXPECT_EQ(editor->toPlainText(), "SELECT colour FROM state");
  EXPECT_TRUE(error.isVisible());
}

TEST_F(SqlPanelTest, EveryExampleGivesRowsForTheMatchAndTheSelection) {
  go("main@2");
  cursor->edit({{EntityId("o'clock"), "hours", 12}});
  settle();
  document->relabel(cursor->moment().branch, {"it's-noon"});
  document->add_note({.moment = cursor->moment(), .kind = "comment", .text = "Noon."});
  cursor->select_entity(EntityId("o'clock"), "hours");
  settle();
  press("sql_examples");
  auto& menu = child<QMenu>(*panel, "sql_examples_menu");
  menu.hide();
  ASSERT_EQ(menu.actions().size(), 10);
  for (QAction* example : menu.actions()) {
    example->trigger();
    settle();
    EXPECT_GT(rows(), 0) << editor->toPlainText().toStdString();
  }
  menu.actions().front()->trigger();
  settle();
  EXPECT_EQ(cell(rows() - 1, 6), "12");
  EXPECT_TRUE(problems->all().empty());
}

TEST_F(SqlPanelTest, TheViewsAreListedWithTheirColumnsAndEachCanBeQueried) {
  auto& views = child<QTreeWidget>(*panel, "sql_views");
  EXPECT_TRUE(views.isVisible());
  ASSERT_EQ(views.topLevelItemCount(), 14);
  EXPECT_EQ(views.findItems("state", Qt::MatchExactly).at(0)->text(1),
            "branch, turn, entity, key, value, type");
  for (int row = 0; row < views.topLevelItemCount(); ++row) {
    views.setCurrentItem(views.topLevelItem(row));
    QTest::keyClick(&views, Qt::Key_Return);
    settle();
    EXPECT_EQ(table->model()->columnCount(), views.currentItem()->text(1).count(',') + 1);
  }
  press("show_views");
  EXPECT_TRUE(views.isVisible());
}

TEST_F(SqlPanelTest, EarlierQueriesAreRecalledLatestFirst) {
  for (const char* sql : {"SELECT 1 & 3", "SELECT 2", "SELECT 1 & 3"}) {
    query(sql);
  }
  press("earlier_queries");
  const QList<QAction*> earlier = child<QMenu>(*panel, "earlier_queries_menu").actions();
  ASSERT_EQ(earlier.size(), 2);
  EXPECT_EQ(earlier.front()->text(), "SELECT 1 && 3");
  earlier.back()->trigger();
  settle();
  EXPECT_EQ(cell(0, 0), "2");
}

}  // namespace
}  // namespace elsewhen::test
