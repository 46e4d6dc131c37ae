#include <algorithm>
#include <array>

#include <QLabel>
#include <gmock/gmock.h>

#include "ide/chart_panel.h"

#include "stat_panel.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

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
              ElementsAre(ide::LinePoint{Turn(0), 0}, ide::LinePoint{Turn(10), 1},
                          ide::LinePoint{Turn(20), 2}));
  EXPECT_EQ(view->lines()[0].value_at(Turn(25)), 2);
  EXPECT_THAT(view->value_labels(), ElementsAre("0", "1", "2"));
}

TEST_F(Chart, ABranchIsDrawnFromItsForkAndGrowsUntilItIsHidden) {
  start(lua_game(counter), 200);
  show_chart();
  fork("main@80", -20, 60);
  ASSERT_EQ(view->lines().size(), 2);
  EXPECT_EQ(view->lines()[1].points.front(), (ide::LinePoint{Turn(80), -20}));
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

}  // namespace
}  // namespace elsewhen::test
