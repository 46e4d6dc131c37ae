#include <QApplication>
#include <QLabel>
#include <gmock/gmock.h>

#include "board_desk.h"
#include "islands.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

class BoardView : public BoardDesk {
protected:
  double distance(const char* one, const char* other) const {
    return QLineF(at(one), at(other)).length();
  }
};

TEST_F(BoardView, ChessHasWhiteAtTheBottomAndADarkCornerUntilItIsFlipped) {
  start_board(load_game("chess"));
  EXPECT_LT(at("a1").x(), at("h1").x());
  EXPECT_GT(at("a1").y(), at("a8").y());
  EXPECT_TRUE(view->rect().contains(QRect(at("a8"), at("h1"))));
  EXPECT_LT(colour_at(at("a3")).lightness(), colour_at(at("a4")).lightness());
  const QPoint corner = at("a1");
  press("flip");
  EXPECT_EQ(at("h8"), corner);
}

TEST_F(BoardView, ZoomKeepsThePointUnderThePointerAndFitUndoesItAndPanning) {
  start_board(load_game("walkers"));
  const QPoint before = at("5,9");
  const double size = view->tile_size();
  QWheelEvent wheel(before, view->mapToGlobal(before), {}, {0, 360}, {}, {}, Qt::NoScrollPhase,
                    false);
  QApplication::sendEvent(view, &wheel);
  EXPECT_GT(view->tile_size(), size);
  EXPECT_LE((at("5,9") - before).manhattanLength(), 2);
  const QPoint zoomed = at("5,9");
  carry({300, 200}, {340, 230});
  EXPECT_EQ(at("5,9"), zoomed + QPoint(40, 30));
  press("fit");
  EXPECT_EQ(at("5,9"), before);
}

TEST_F(BoardView, TheSelectedEffectLightsUpWhatItChanged) {
  start(load_game("walkers"), 1, {{"walkers", 3}});
  open_board();
  cursor->go_to_effect(*cursor->frame()->turn, 2);
  settle();
  EXPECT_THAT(view->marks().changed, ElementsAre(id("w2")));
  ASSERT_EQ(view->marks().trails.size(), 1);
  EXPECT_EQ(view->marks().trails.front().second, get("w2", "location").as_entity());
}

TEST_F(BoardView, AGraphIsLaidOutTheSameEachTimeAndKeepsItsShapeAsPlacesCome) {
  start_board(lua_game(islands));
  EXPECT_LT(distance("p2", "p3"), distance("p2", "p5"));
  const QPoint first = at("p5");
  open_board();
  EXPECT_EQ(at("p5"), first);

  view->zoom(0.6, view->rect().center());
  const QPoint kept = at("p5");
  cursor->run(3);
  settle();
  EXPECT_EQ(at("p5"), kept);
  for (const char* place : {"p1", "p2", "p3", "p4", "p5", "p6", "new1", "new2"}) {
    EXPECT_GT(distance("new3", place), view->tile_size()) << place;
  }
  carry(kept, kept + QPoint(30, 20));
  EXPECT_EQ(at("p5"), kept + QPoint(30, 20));
  EXPECT_EQ(here(), "main@3");
}

TEST_F(BoardView, ThingsInThingsInCrowdsAndNowhereCanAllBeSelected) {
  start_board(lua_game(islands));
  for (const char* name : {"ship", "chest", "<b>ghost&", "air:p1>p4"}) {
    click(at(name));
    EXPECT_EQ(cursor->selection().entity, id(name));
  }
  point_at("<b>ghost&");
  EXPECT_EQ(child<QLabel>(*panel, "pointed_at").text(), "<b>ghost&");
  cursor->select_entity(id("ant38"));
  click(at("ant38"));
  EXPECT_EQ(cursor->selection().entity, id("ant39"));
}

TEST_F(BoardView, ALargeMapFollowsItsChangesStepByStepAndAfterAJump) {
  start(lua_game(R"(
game.setup(function(world) world:grid(56, 56) end)
game.action("sink", "A tile sinks in turn 3.", function(_, world)
  if world.turn == 3 then world:destroy(world:get("9,9")) end
end)
game.rule("sink", { actions = { "sink" } })
)"),
        6);
  open_board();
  const QPoint nowhere(-1, -1);
  EXPECT_EQ(at("9,9"), nowhere);
  go("main@1");
  wait_until([&] { return at("9,9") != nowhere; });
  go("main@3");
  EXPECT_EQ(at("9,9"), nowhere);
  go("main@2");
  EXPECT_NE(at("9,9"), nowhere);
}

TEST_F(BoardView, StepsGlideWhileClicksAlreadyMeetTheNewPosition) {
  import_pgn("1. e4 e5 *");
  open_board();
  EXPECT_FALSE(view->is_animating());
  bool glides = false;
  std::optional<EntityId> on_e7;
  const QObject watcher;
  QObject::connect(cursor.get(), &ide::Cursor::frame_changed, &watcher, [&] {
    glides = view->is_animating();
    on_e7 = view->spot_at(at("e7")).thing;
  });
  cursor->step_to(document->end_of_turn(BranchId(1), Turn(1)));
  settle();
  EXPECT_TRUE(glides);
  EXPECT_EQ(on_e7, id("black_pawn_e7"));
}

TEST_F(BoardView, AHiddenBoardCatchesUpWhenItIsShown) {
  start_board(load_game("tic-tac-toe"));
  panel->hide();
  cursor->play("b2");
  settle();
  panel->show();
  settle();
  EXPECT_EQ(label("to_move"), "O to move");
  click(at("a1"));
  EXPECT_EQ(last_move(), "a1");
}

}  // namespace
}  // namespace elsewhen::test
