#include <algorithm>
#include <array>

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "ide/calendar_panel.h"
#include "ide/chart_panel.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

/// `count` is the turn, and `tens` is a tenth of it, rounded down.
constexpr const char* counter = R"(
game.setup(function(world)
  world.globals.count = 0
  world.globals.tens = 0
  world:thing("a.b", { colour = "<red>", ["c.d"] = 7 })
end)
game.action("count", "Count.", function(_, world)
  world.globals.count = world.globals.count + 1
  world.globals.tens = world.globals.count // 10
end)
game.rule("count", { actions = { "count" } })
)";

class StatPanel : public Desk {
protected:
  /// Makes a branch on which the count is another from that moment on.
  void fork(const char* moment, const Value& count, int turns) {
    go(moment);
    cursor->edit({{world_entity, "count", count}});
    cursor->run(turns);
    settle();
  }
  void click(QWidget* widget, const std::optional<QPoint>& at) {
    QTest::mouseClick(widget, Qt::LeftButton, {}, at.value());
    settle();
  }
  void type(QComboBox& picker, const QString& text) {
    picker.clearEditText();
    QTest::keyClicks(&picker, text);
    QTest::keyClick(&picker, Qt::Key_Return);
    settle();
  }
};

class Chart : public StatPanel {
protected:
  void show_chart() {
    panel = &show<ide::ChartPanel>({720, 190});
    view = &child<ide::ChartView>(*panel, "chart");
  }
  std::optional<QPoint> point(const char* moment) const {
    const Moment at = document->find(moment);
    return view->position_of(at.branch, at.turn);
  }

  ide::ChartPanel* panel = nullptr;
  ide::ChartView* view = nullptr;
};

TEST_F(Chart, ItStartsWithTheLooksStatAndHoldsOnlyItsChanges) {
  start(lua_game(std::string(counter) + "game.look { charts = { 'world.tens' } }"), 25);
  show_chart();
  EXPECT_EQ(child<QComboBox>(*panel, "chart_stat").currentText(), "world.tens");
  ASSERT_EQ(view->lines().size(), 1);
  EXPECT_THAT(view->lines()[0].points,
              ElementsAre(ide::ChartPoint{Turn(0), 0}, ide::ChartPoint{Turn(10), 1},
                          ide::ChartPoint{Turn(20), 2}));
  EXPECT_EQ(view->lines()[0].value_at(Turn(25)), 2);
  EXPECT_THAT(view->value_labels(), ElementsAre("0", "1", "2"));
}

TEST_F(Chart, ABranchIsDrawnFromItsForkAndGrowsUntilItIsHidden) {
  start(lua_game(counter), 200);
  show_chart();
  fork("main@80", -20, 60);
  ASSERT_EQ(view->lines().size(), 2);
  EXPECT_EQ(view->lines()[1].points.front(), (ide::ChartPoint{Turn(80), -20}));
  cursor->run(60);
  settle();
  EXPECT_EQ(view->lines()[1].points.size(), 121);
  EXPECT_EQ(view->lines()[1].value_at(Turn(200)), 100);
  EXPECT_EQ(view->lines()[0].value_at(Turn(200)), 200);

  document->relabel(BranchId(2), {.name = "main-2", .hidden = true});
  go("main@3");
  EXPECT_EQ(view->lines().size(), 1);
}

TEST_F(Chart, AClickOrADragGoesToTheNearestLineAndHoveringReadsIt) {
  start(lua_game(counter), 200);
  fork("main@80", -20, 120);
  show_chart();
  hover(*view, point("main@150").value() + QPoint(0, 3));
  EXPECT_EQ(view->readout(), "main@150: 150");
  click(view, point("main@40"));
  EXPECT_EQ(here(), "main-2@40") << "it sees that turn too";
  click(view, point("main@150"));
  EXPECT_EQ(here(), "main@150");
  drag(*view, point("main@20").value(), point("main-2@170").value());
  settle();
  EXPECT_EQ(here(), "main-2@170");
}

TEST_F(Chart, AnyStatCanBeTypedOrAskedFor) {
  start(lua_game(counter), 5);
  show_chart();
  type(child<QComboBox>(*panel, "chart_stat"), "a.b.c.d");
  EXPECT_EQ(view->lines().at(0).value_at(Turn(5)), 7);

  panel->hide();
  Q_EMIT cursor->chart_wanted(EntityId("a.b"), "colour");
  panel->show();
  settle();
  EXPECT_EQ(child<QComboBox>(*panel, "chart_stat").currentText(), "a.b.colour");
  EXPECT_FALSE(point("main@5"));
}

TEST_F(Chart, OfManyBranchesItShowsThoseAroundTheCursor) {
  start(lua_game(counter), 10);
  for (int count = 100; count < 112; ++count) {
    fork("main@5", count, 1);
  }
  show_chart();
  EXPECT_EQ(child<QLabel>(*panel, "chart_remark").text(), "8 of 13 branches");
  EXPECT_FALSE(point("main-2@6"));
  go("main-2@6");
  EXPECT_TRUE(point("main-2@6"));
  EXPECT_TRUE(point("main@10"));
}

TEST_F(Chart, OneOddTurnAmongThousandsIsStillDrawn) {
  start(lua_game(std::string(counter) + R"(
    game.action("peak", "Peak.", function(_, world)
      world.globals.peak = world.globals.count == 1234 and 100 or world.globals.count % 2
    end)
    game.rule("peak", { actions = { "peak" } })
    game.look { charts = { "world.peak" } })"),
        4000);
  show_chart();
  const QImage drawn = view->grab().toImage();
  const auto is_inked_near = [&drawn](QPoint at) {
    return std::ranges::any_of(std::array{-2, -1, 0, 1}, [&](int aside) {
      return drawn.pixelColor(at + QPoint(aside, 0)) != Qt::white;
    });
  };
  const QPoint below_peak = point("main@1234").value() + QPoint(0, 12);
  EXPECT_TRUE(is_inked_near(below_peak));
  EXPECT_FALSE(is_inked_near(below_peak + QPoint(10, 0)));
}

TEST_F(Chart, TheLargestNumbersStayInsideIt) {
  start(lua_game(counter), 2);
  show_chart();
  for (const double count : {1.7e308, -1.7e308}) {
    cursor->edit({{world_entity, "count", count}});
    cursor->run(1);
    settle();
    EXPECT_TRUE(view->rect().contains(point("main").value()));
  }
}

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
