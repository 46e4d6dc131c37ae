#include <QApplication>
#include <QTest>
#include <gmock/gmock.h>

#include "board_desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// a - b - c - d, where c to d takes 3 turns, and the island e. The hero walks one step as a move.
constexpr const char* road = R"lua(
game.players { "red" }
game.rewinding("checkpoints")
game.setup(function(world)
  for x, name in ipairs { "a", "b", "c", "d", "e" } do world:place(name, { x = x, y = x % 2 }) end
  world:connect("a", "b")
  world:connect("b", "c")
  world:connect("c", "d", { length = 3 })
  world:thing("mule", { location = "a" })
  world:thing("hero", { location = "b", owner = world:get("red") })
end)
game.action("walk", "", function(_, world, c) c.who.location = c.to; world:end_turn() end)
game.action("rest", "", function(_, world) world:end_turn() end)
game.move("walk", { actions = { "walk" }, steps = {
  { name = "who", choices = function(_, world) return { world:get("hero") } end },
  { name = "to", choices = function(_, world) return { world:get("c") } end } } })
game.move("rest", { actions = { "rest" } })
game.look { board = { style = "graph" }, end_turn = "rest" }
)lua";

class Journeys : public BoardDesk {
protected:
  Journeys() : BoardDesk({900, 600}) {}

  void mouse(QEvent::Type type, const char* entity, Qt::KeyboardModifiers keys = {}) {
    const QPoint point = at(entity);
    QMouseEvent event(type, point, view->mapToGlobal(point),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, keys);
    QApplication::sendEvent(view, &event);
    settle();
  }

  void hold_over(const char* thing, const char* place, Qt::KeyboardModifiers keys = {}) {
    mouse(QEvent::MouseButtonPress, thing);
    mouse(QEvent::MouseMove, place, keys);
  }

  void send(const char* thing, const char* place, Qt::KeyboardModifiers keys = {}) {
    hold_over(thing, place, keys);
    mouse(QEvent::MouseButtonRelease, place, keys);
  }
};

TEST_F(Journeys, ADragToAFarPlaceShowsTheRouteAndSchedulesTheJourney) {
  sit_down(lua_game(road));
  const auto route = ElementsAre(std::pair(id("b"), Turn(1)), std::pair(id("c"), Turn(2)),
                                 std::pair(id("d"), Turn(5)));
  hold_over("mule", "d");
  EXPECT_THAT(view->aim().route.stops, route);
  EXPECT_THAT(view->aim().price.toStdString(), HasSubstr("Arrives in turn 5"));
  mouse(QEvent::MouseButtonRelease, "d");
  EXPECT_EQ(get("mule", "location"), Value(id("a")));
  EXPECT_EQ(view->marks().route.stops.back(), std::pair(id("d"), Turn(5)));
  for (int turn = 1; turn <= 5; ++turn) {
    EXPECT_NE(get("mule", "location"), Value(id("d")));
    press("end_turn");
  }
  EXPECT_EQ(get("mule", "location"), Value(id("d")));
  EXPECT_THAT(view->marks().route.stops, IsEmpty());
}

TEST_F(Journeys, WithNoPathNothingChangesAndShiftPutsAThingThereAtOnce) {
  sit_down(lua_game(road));
  const Moment before = cursor->moment();
  send("mule", "e");
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("no path from a to e"));
  EXPECT_EQ(cursor->moment(), before);
  send("mule", "e", Qt::ShiftModifier);
  EXPECT_EQ(get("mule", "location"), Value(id("e")));
}

TEST_F(Journeys, ALegalMoveComesBeforeAJourneyAndAPlayersViewSchedulesNone) {
  sit_down(lua_game(road));
  const Moment before = cursor->moment();
  send("hero", "a");
  EXPECT_EQ(cursor->moment(), before);
  QTest::keyClick(view, Qt::Key_Escape);
  send("hero", "c");
  EXPECT_EQ(cursor->frame()->turn->moves.back().notation, "walk hero c");
  send("hero", "a");
  EXPECT_EQ(world().all(kinds::plan).size(), 1U);
  cursor->view_as(id("red"));
  settle();
  send("mule", "d");
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("view everything"));
  EXPECT_EQ(world().all(kinds::plan).size(), 1U);
}

TEST_F(Journeys, WhereRewindingIsLimitedAMoveInThePastIsRefusedUntilADesignerForks) {
  sit_down(lua_game(road));
  press("end_turn");
  press("end_turn");
  EXPECT_FALSE(shows("board_notice"));
  go("main@1");
  EXPECT_TRUE(shows("board_notice"));
  EXPECT_THAT(label("notice_text").toStdString(), HasSubstr("only to a checkpoint"));
  EXPECT_FALSE(widget("end_turn").isEnabled());
  send("hero", "c");
  EXPECT_EQ(get("hero", "location"), Value(id("b")));
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("only to a checkpoint"));
  EXPECT_EQ(document->branches().size(), 1U);
  press("fork_here");
  EXPECT_FALSE(shows("board_notice"));
  send("hero", "c");
  EXPECT_EQ(get("hero", "location"), Value(id("c")));
  EXPECT_EQ(document->branches().size(), 2U);
}

}  // namespace
}  // namespace elsewhen::test
