#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QTableView>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "ide/board_view.h"
#include "ide/compare_panel.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

constexpr const char* tank = R"(
game.option("brim", 2000, "Where the tank overflows.")
game.setup(function(world) world:place("tank", { level = 0 }) end)
game.action("fill", "Fill it.", function(self, world)
  self.level = math.min(self.level + 1, world.options.brim)
end)
game.rule("fill", { on = "place", actions = { "fill" } })
)";

class Compare : public Desk {
protected:
  void open_panel() {
    panel = &show<ide::ComparePanel>({720, 440});
    table = &child<QTableView>(*panel, "differences");
    new QAbstractItemModelTester(table->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal, panel);
  }

  /// `main` runs ten turns. The cursor ends on a branch that gains a duck and 100 at turn 4.
  void fork_a_tank() {
    start(lua_game(tank), 10);
    go("main@4");
    cursor->edit({{EntityId("tank"), "level", 104},
                  {EntityId("<i>"), keys::kind, kinds::thing},
                  {EntityId("<i>"), keys::type, "duck"},
                  {EntityId("<i>"), keys::location, EntityId("tank")}});
    cursor->run(4);
    settle();
    document->relabel(BranchId(2), {"alt"});
    settle();
    open_panel();
  }

  void add_root(const Match::Start& root, std::int64_t turns) {
    close();
    {
      Match match = Match::open(file, Access::write);
      match.run(match.start(lua_game(tank), root), {turns});
    }
    open();
    open_panel();
  }

  QString sides() const {
    return document->name(panel->left()) + " " + document->name(panel->right());
  }
  QStringList rows() const {
    QStringList all;
    for (int row = 0; row < table->model()->rowCount(); ++row) {
      QStringList cells;
      for (int column = 0; column < 4; ++column) {
        cells << table->model()->index(row, column).data().toString();
      }
      all << cells.join(' ');
    }
    return all;
  }
  void press(const char* button) {
    QTest::mouseClick(&child<QToolButton>(*panel, button), Qt::LeftButton);
    settle();
  }

  ide::ComparePanel* panel = nullptr;
  QTableView* table = nullptr;
};

TEST_F(Compare, ABranchStartsBesideItsParentWithTheDifferencesListedAndMarked) {
  fork_a_tank();
  EXPECT_EQ(sides(), "main@8 alt@8");
  EXPECT_THAT(rows(), ElementsAre("<i> (exists) – duck", "tank level 8 108"));
  EXPECT_THAT(child<ide::BoardView>(*panel, "right_board").marks().changed,
              ElementsAre(EntityId("<i>"), EntityId("tank")));
  QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                    table->visualRect(table->model()->index(1, 2)).center());
  EXPECT_EQ(cursor->selection().entity, EntityId("tank"));
  EXPECT_EQ(cursor->selection().key, Key("level"));
}

TEST_F(Compare, BothSidesStepWithTheCursorAndKeepTheGapThatWasChosen) {
  fork_a_tank();
  go("alt@3");
  EXPECT_EQ(sides(), "main@3 alt@3");
  EXPECT_TRUE(rows().empty());
  child<QSpinBox>(*panel, "left_turn").setValue(1);
  go("alt@6");
  EXPECT_EQ(sides(), "main@4 alt@6");
  press("step_together");
  go("alt@8");
  EXPECT_EQ(sides(), "main@4 alt@6");
  child<QComboBox>(*panel, "right_branch").setCurrentText("main");
  settle();
  EXPECT_THAT(rows(), ElementsAre("tank level 4 6"));
}

TEST_F(Compare, FirstDifferenceGoesToTheTurnOfTheEdit) {
  fork_a_tank();
  press("first_difference");
  EXPECT_EQ(sides(), "main@4 alt@4");
  EXPECT_EQ(here(), "alt@4");
}

TEST_F(Compare, RootsWithOtherSeedsAndOptionsPartOnlyWhereTheirWorldsDo) {
  start(lua_game(tank), 1300);
  add_root({.seed = 7, .settings = {{"brim", 1200}}, .branch = "low"}, 1250);
  press("first_difference");
  EXPECT_EQ(sides(), "main@1201 low@1201");
  EXPECT_THAT(rows(),
              ElementsAre("world _options {brim: 2000} {brim: 1200}", "tank level 1201 1200"));
}

TEST_F(Compare, BranchesThatNeverPartSaySo) {
  start(lua_game(tank), 9);
  add_root({.seed = 7, .branch = "again"}, 5);
  press("first_difference");
  EXPECT_EQ(child<QLabel>(*panel, "summary").text(), "The same in every turn up to 5");
  EXPECT_EQ(here(), "main@9");
}

TEST_F(Compare, AWantedComparisonIsKeptWhileThePanelIsHidden) {
  fork_a_tank();
  panel->hide();
  Q_EMIT cursor->comparison_wanted(document->find("main@10"), document->find("alt@5"));
  panel->show();
  settle();
  EXPECT_EQ(sides(), "main@10 alt@5");
  EXPECT_EQ(rows().back(), "tank level 10 105");
}

TEST_F(Compare, AMatchWithOneBranchShowsWhatEachTurnChanged) {
  start(lua_game(tank), 3);
  open_panel();
  EXPECT_THAT(rows(), ElementsAre("tank level 2 3"));
  EXPECT_FALSE(child<QToolButton>(*panel, "first_difference").isEnabled());
}

}  // namespace
}  // namespace elsewhen::test
