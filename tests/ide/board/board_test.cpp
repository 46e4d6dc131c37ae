#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "ide/board_panel.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

constexpr const char* islands = R"(
game.setup(function(world)
  for i = 1, 6 do world:place("p" .. i) end
  for i = 1, 6 do world:connect("p" .. i, "p" .. (i % 6 + 1)) end
  world:portal("p1", "p4", { layer = "air" })
  world:thing("ship", { type = "ship", location = "p1" })
  world:thing("chest", { type = "chest", location = "ship" })
  world:thing("<b>ghost&", { type = "ghost" })
  for i = 1, 40 do world:thing("ant" .. i, { type = "ant", location = "p3", legs = 6 }) end
end)
game.action("rise", "An island rises.", function(_, world)
  world:connect(world:place("new" .. world.turn), "p2")
end)
game.rule("rise", { actions = { "rise" } })
)";

EntityId id(const char* name) {
  return EntityId(name);
}

class Board : public Desk {
protected:
  void open_board() {
    panel = &show<ide::BoardPanel>({720, 440});
    view = &panel->view();
  }
  void start_board(const std::shared_ptr<const Rulebook>& game, const Settings& settings = {}) {
    start(game, 0, settings);
    open_board();
  }
  void start_editing(const std::shared_ptr<const Rulebook>& game) {
    start_board(game);
    press("edit_map");
  }

  QPoint at(const char* entity) const { return view->position_of(id(entity)); }
  double distance(const char* one, const char* other) const {
    return QLineF(at(one), at(other)).length();
  }
  void click(QPoint point) {
    QTest::mouseClick(view, Qt::LeftButton, {}, point);
    settle();
  }
  void carry(QPoint from, QPoint to) {
    drag(*view, from, to);
    settle();
  }
  void point_at(const char* entity) {
    hover(*view, at(entity));
    settle();
  }
  void press(const char* button) {
    QTest::mouseClick(&child<QAbstractButton>(*panel, button), Qt::LeftButton);
    settle();
  }
  void type_keys(std::initializer_list<Qt::Key> keys) {
    for (const Qt::Key key : keys) {
      QTest::keyClick(view, key);
      settle();
    }
  }
  void enter(const char* field, const QString& text) {
    QTest::keyClicks(&child<QLineEdit>(*panel, field), text);
    QTest::keyClick(&child<QLineEdit>(*panel, field), Qt::Key_Return);
    settle();
  }
  void bring(const char* piece, QPoint to) {
    auto& button = child<QToolButton>(*panel, piece);
    drag(button, button.rect().center(), button.mapFromGlobal(view->mapToGlobal(to)));
    settle();
  }

  const World& world() const { return *cursor->frame()->world; }
  std::string last_move() const {
    for (const Move& move : cursor->frame()->turn->moves) {
      if (move.kind == MoveKind::decision) {
        return move.notation;
      }
    }
    return "";
  }
  QString status() const { return child<QLabel>(*panel, "to_move").text(); }
  QColor colour_at(QPoint point) const { return view->grab().toImage().pixelColor(point); }

  ide::BoardPanel* panel = nullptr;
  ide::BoardView* view = nullptr;
};

TEST_F(Board, ChessHasWhiteAtTheBottomAndADarkCornerUntilItIsFlipped) {
  start_board(load_game("chess"));
  EXPECT_LT(at("a1").x(), at("h1").x());
  EXPECT_GT(at("a1").y(), at("a8").y());
  EXPECT_TRUE(view->rect().contains(QRect(at("a8"), at("h1"))));
  EXPECT_LT(colour_at(at("a3")).lightness(), colour_at(at("a4")).lightness());
  const QPoint corner = at("a1");
  press("flip");
  EXPECT_EQ(at("h8"), corner);
}

TEST_F(Board, ZoomKeepsThePointUnderThePointerAndFitUndoesItAndPanning) {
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

TEST_F(Board, APieceShowsItsTargetsAndIsPlayedByClicksOrByDragging) {
  start_board(load_game("chess"));
  EXPECT_EQ(status(), "White to move");
  click(at("g1"));
  EXPECT_THAT(view->aim().targets, UnorderedElementsAre(id("f3"), id("h3")));
  click(at("f3"));
  EXPECT_EQ(last_move(), "Nf3");
  EXPECT_THAT(view->marks().last_move, UnorderedElementsAre(id("g1"), id("f3")));
  EXPECT_EQ(status(), "Black to move");
  carry(at("e7"), at("e5"));
  EXPECT_EQ(last_move(), "e5");
  carry(at("f3"), at("e5"));
  EXPECT_EQ(last_move(), "Nxe5");
}

TEST_F(Board, AnIllegalTargetSaysWhatForbidsItAndADropThereRecordsNothing) {
  start_board(load_game("chess"), {{"fen", "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"}});
  click(at("e2"));
  EXPECT_TRUE(view->aim().targets.empty());
  point_at("c3");
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("check"));
  carry(at("e2"), at("d4"));
  EXPECT_EQ(here(), "main@0");
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("check"));
  click(at("e1"));
  point_at("d1");
  EXPECT_EQ(panel->reason(), "");
}

TEST_F(Board, PromotionAsksWhichPiece) {
  start_board(load_game("chess"), {{"fen", "8/P6k/7p/8/8/8/8/K7 w - - 0 1"}});
  carry(at("a7"), at("a8"));
  auto& menu = child<QMenu>(*panel, "which_move");
  ASSERT_EQ(menu.actions().size(), 4);
  EXPECT_EQ(here(), "main@0");
  for (QAction* action : menu.actions()) {
    if (action->text() == "a8=R") {
      QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
    }
  }
  settle();
  EXPECT_EQ(last_move(), "a8=R");
}

TEST_F(Board, MovingInThePastMakesABranch) {
  import_pgn("1. e4 e5 2. Nf3 *");
  open_board();
  cursor->go(document->end_of_turn(BranchId(1), Turn(1)));
  settle();
  carry(at("c7"), at("c5"));
  EXPECT_EQ(last_move(), "c5");
  EXPECT_EQ(cursor->moment().branch, BranchId(2));
}

TEST_F(Board, AClickAnywhereInAColumnDropsADiscAndTheStripTellsTheResult) {
  start_board(load_game("connect-four"));
  for (const char* slot : {"1,6", "2,3", "1,1", "2,6", "1,6", "2,6", "1,6"}) {
    click(at(slot));
  }
  EXPECT_EQ(world().contents(id("1,4")).size(), 1);
  EXPECT_EQ(status(), "Red wins");
  EXPECT_FALSE(child<QLineEdit>(*panel, "typed_move").isEnabled());
}

TEST_F(Board, TheKeysPlayAndHoldTheArrowsOnlyUntilEscape) {
  start_board(load_game("tic-tac-toe"));
  EXPECT_FALSE(view->property("keeps_keys").toBool());
  type_keys({Qt::Key_Return, Qt::Key_Up, Qt::Key_Right, Qt::Key_Right, Qt::Key_Return});
  EXPECT_EQ(last_move(), "c3");
  EXPECT_TRUE(view->property("keeps_keys").toBool());
  type_keys({Qt::Key_Escape});
  EXPECT_FALSE(view->property("keeps_keys").toBool());
  point_at("c3");
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("no mark yet"));
}

TEST_F(Board, MovesWithoutAGestureAreButtonsAndAnyMoveCanBeTyped) {
  start_board(lua_game(nim));
  EXPECT_EQ(child<QPushButton>(*panel, "move_3").text(), "take 3");
  press("move_3");
  enter("typed_move", "take 2");
  EXPECT_EQ(get("heap", "stones"), Value(5));
  enter("typed_move", "take all");
  EXPECT_NE(panel->reason(), "");
  EXPECT_EQ(child<QLineEdit>(*panel, "typed_move").text(), "take all");
  EXPECT_EQ(get("heap", "stones"), Value(5));
}

TEST_F(Board, AFileThatAnotherWritesCannotBePlayedOrEdited) {
  start(load_game("tic-tac-toe"));
  close();
  const Match other = Match::open(file, Access::write);
  open();
  open_board();
  click(at("b2"));
  EXPECT_EQ(here(), "main@0");
  EXPECT_EQ(cursor->selection().entity, id("b2"));
  EXPECT_FALSE(child<QToolButton>(*panel, "edit_map").isEnabled());
  EXPECT_FALSE(child<QLineEdit>(*panel, "typed_move").isEnabled());
}

TEST_F(Board, TheSelectedEffectLightsUpWhatItChanged) {
  start(load_game("walkers"), 1, {{"walkers", 3}});
  open_board();
  cursor->go_to_effect(*cursor->frame()->turn, 2);
  settle();
  EXPECT_THAT(view->marks().changed, ElementsAre(id("w2")));
  ASSERT_EQ(view->marks().trails.size(), 1);
  EXPECT_EQ(view->marks().trails.front().second, get("w2", "location").as_entity());
}

TEST_F(Board, AGraphIsLaidOutTheSameEachTimeAndKeepsItsShapeAsPlacesCome) {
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

TEST_F(Board, ThingsInThingsInCrowdsAndNowhereCanAllBeSelected) {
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

TEST_F(Board, AMissingPortalOnAGridShowsAsAWall) {
  start_editing(lua_game("game.setup(function(world) world:grid(4, 4) end)"));
  const QPoint border = (at("2,2") + at("3,2")) / 2;
  const int before = colour_at(border).lightness();
  click(border);
  type_keys({Qt::Key_Delete});
  EXPECT_FALSE(world().exists(id("2,2>3,2")));
  EXPECT_FALSE(world().exists(id("3,2>2,2")));
  EXPECT_LT(colour_at(border).lightness(), before - 100);
}

TEST_F(Board, AMapIsDrawnFromNothingAndSavedToTheGame) {
  game_folder = folder.write("game/game.lua", "local game = require 'elsewhen'\n").parent_path();
  start_board(load_game(game_folder->string()));
  press("draw_map");
  bring("palette_place", {120, 120});
  bring("palette_place", {300, 140});
  bring("palette_place", {200, 280});
  EXPECT_LE((at("place2") - QPoint(300, 140)).manhattanLength(), 2);
  press("two_way_tool");
  carry(at("place1"), at("place2"));
  carry(at("place2"), at("place1"));
  press("one_way_tool");
  child<QComboBox>(*panel, "layer").setEditText("river");
  click(at("place2"));
  click(at("place3"));
  EXPECT_THAT(
      world().all(kinds::portal),
      UnorderedElementsAre(id("place1>place2"), id("place2>place1"), id("river:place2>place3")));
  press("move_tool");
  enter("new_type", "sheep");
  bring("palette_thing_sheep", at("place1"));
  carry(at("sheep1"), at("place3"));
  EXPECT_EQ(get("sheep1", "location"), Value(id("place3")));
  const double x = get("place1", "board_x").as_real();
  carry(at("place1"), at("place1") + QPoint(qRound(view->tile_size()), 0));
  EXPECT_NEAR(get("place1", "board_x").as_real(), x + 1, 0.03);

  press("save_board");
  const Table anew(load_game(game_folder->string()));
  EXPECT_EQ(anew.get("sheep1", "location"), Value(id("place3")));
  EXPECT_EQ(anew.world.all(kinds::portal).size(), 3);
  EXPECT_TRUE(problems->all().empty());
}

TEST_F(Board, AGridIsMadeFromADialogAndGrowsByTiles) {
  start_editing(lua_game(""));
  press("make_grid");
  child<QSpinBox>(*panel, "grid_width").setValue(3);
  child<QSpinBox>(*panel, "grid_height").setValue(2);
  press("grid_accept");
  EXPECT_EQ(world().all(kinds::place).size(), 6);
  EXPECT_EQ(world().all(kinds::portal).size(), 14);
  view->zoom(0.5, view->rect().center());
  bring("palette_place", 2 * at("3,1") - at("2,1"));
  EXPECT_EQ(get("4,1", "x"), Value(4));
}

TEST_F(Board, ANewThingTakesAFreshNameAndTheStatsOfItsType) {
  start_editing(lua_game(islands));
  press("palette_thing_ant");
  QTest::mouseClick(view, Qt::LeftButton, {}, at("p5"));
  click(at("p6"));
  EXPECT_EQ(get("ant41", "location"), Value(id("p5")));
  EXPECT_EQ(get("ant42", "legs"), Value(6));
  press("sprite");
  EXPECT_TRUE(panel->findChild<QDialog*>()->isVisible());
  panel->findChild<QDialog*>()->reject();
  press("delete");
  EXPECT_FALSE(world().exists(id("ant42")));
  panel->set_design(false);
  EXPECT_FALSE(child<QWidget>(*panel, "edit_map").isVisible());
  EXPECT_FALSE(child<QWidget>(*panel, "palette").isVisible());
}

TEST_F(Board, ALargeMapFollowsItsChangesStepByStepAndAfterAJump) {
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

TEST_F(Board, StepsGlideWhileClicksAlreadyMeetTheNewPosition) {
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

TEST_F(Board, AHiddenBoardCatchesUpWhenItIsShown) {
  start_board(load_game("tic-tac-toe"));
  panel->hide();
  cursor->play("b2");
  settle();
  panel->show();
  settle();
  EXPECT_EQ(status(), "O to move");
  click(at("a1"));
  EXPECT_EQ(last_move(), "a1");
}

}  // namespace
}  // namespace elsewhen::test
