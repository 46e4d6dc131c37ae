#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>
#include <gmock/gmock.h>

#include "ide/calendar_panel.h"

#include "stat_panel.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

class Calendar : public StatPanel {
protected:
  void show_calendar() {
    panel = &show<ide::CalendarPanel>({720, 300});
    view = &child<ide::CalendarView>(*panel, "calendar");
  }
  std::vector<std::string> columns() const {
    std::vector<std::string> names;
    for (const ide::CalendarColumn& column : view->columns()) {
      names.push_back(column.stat.entity.str() + " " + column.stat.key.str());
    }
    return names;
  }

  ide::CalendarPanel* panel = nullptr;
  ide::CalendarView* view = nullptr;
};

TEST_F(Calendar, ValuesThatChangedStandOut) {
  start(lua_game(counter), 500);
  show_calendar();
  go("main@250");
  EXPECT_THAT(columns(), ElementsAre("world count", "world tens"));
  EXPECT_EQ(view->text_of(Turn(249), 1), "24");
  EXPECT_EQ(view->text_of(Turn(251), 1), "25");
  EXPECT_TRUE(view->stands_out(Turn(250), 1));
  EXPECT_FALSE(view->stands_out(Turn(251), 1));
}

TEST_F(Calendar, ColumnsFollowTheSelectionUntilOneIsAddedOrRemoved) {
  start(lua_game(counter), 3);
  show_calendar();
  cursor->select_entity(EntityId("a.b"));
  settle();
  EXPECT_THAT(columns(), ElementsAre("a.b c.d", "a.b colour"));
  EXPECT_EQ(view->text_of(Turn(2), 1), "<red>");

  Q_EMIT cursor->calendar_wanted(world_entity, "tens");
  type(child<QComboBox>(*panel, "calendar_stat"), "world.count");
  click(view->viewport(), view->remover_of(0));
  cursor->select_entity(world_entity);
  EXPECT_THAT(columns(), ElementsAre("a.b colour", "world tens", "world count"));
  child<QToolButton>(*panel, "calendar_pin").click();
  EXPECT_THAT(columns(), ElementsAre("world count", "world tens"));
}

TEST_F(Calendar, ACellOfABranchsColumnLeadsThereAndSelectsItsStat) {
  start(lua_game(counter), 6);
  fork("main@2", 100, 2);
  go("main@1");
  show_calendar();
  child<QToolButton>(*panel, "calendar_branch").click();
  auto& branches = child<QMenu>(*panel, "calendar_branch_menu");
  branches.actions().at(1)->trigger();
  branches.close();
  settle();
  EXPECT_EQ(view->text_of(Turn(4), 0), "4");
  EXPECT_EQ(view->text_of(Turn(4), 2), "102");
  EXPECT_EQ(view->text_of(Turn(5), 2), "");

  click(view->viewport(), view->position_of(Turn(3), 2));
  EXPECT_EQ(here(), "main-2@3");
  EXPECT_EQ(cursor->selection().key, "count");
}

TEST_F(Calendar, DraggingTheNowLineTravelsAndScrollsPastTheEdge) {
  start(lua_game(counter), 300);
  go("main@2");
  show_calendar();
  drag(*view->viewport(), view->now_handle().value(), view->position_of(Turn(7), 0).value());
  settle();
  EXPECT_EQ(here(), "main@7");

  const QPoint below(20, view->height() + 80);
  QTest::mousePress(view->viewport(), Qt::LeftButton, {}, view->now_handle().value());
  QMouseEvent move(QEvent::MouseMove, below, below, Qt::NoButton, Qt::LeftButton, {});
  QApplication::sendEvent(view->viewport(), &move);
  wait_until([this] { return cursor->moment().turn == Turn(300); });
  QTest::mouseRelease(view->viewport(), Qt::LeftButton, {}, below);
  settle();
  EXPECT_EQ(view->text_of(Turn(300), 0), "300");
}

TEST_F(Calendar, ItGrowsWithARunAndWorksByKeyboard) {
  start(lua_game(counter), 3);
  show_calendar();
  cursor->run(100);
  settle();
  EXPECT_TRUE(view->position_of(Turn(103), 0));
  EXPECT_EQ(view->text_of(Turn(103), 0), "103");
  for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Right, Qt::Key_Delete}) {
    QTest::keyClick(view, key);
  }
  settle();
  EXPECT_EQ(here(), "main@102");
  EXPECT_THAT(columns(), ElementsAre("world count"));
}

}  // namespace
}  // namespace elsewhen::test
