#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "board_desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

using Moves = BoardDesk;

TEST_F(Moves, APieceShowsItsTargetsAndIsPlayedByClicksOrByDragging) {
  start_board(load_game("chess"));
  EXPECT_EQ(label("to_move"), "White to move");
  click(at("g1"));
  EXPECT_THAT(view->aim().targets, UnorderedElementsAre(id("f3"), id("h3")));
  click(at("f3"));
  EXPECT_EQ(last_move(), "Nf3");
  EXPECT_THAT(view->marks().last_move, UnorderedElementsAre(id("g1"), id("f3")));
  EXPECT_EQ(label("to_move"), "Black to move");
  carry(at("e7"), at("e5"));
  EXPECT_EQ(last_move(), "e5");
  carry(at("f3"), at("e5"));
  EXPECT_EQ(last_move(), "Nxe5");
}

TEST_F(Moves, AnIllegalTargetSaysWhatForbidsItAndADropThereRecordsNothing) {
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

TEST_F(Moves, PromotionAsksWhichPiece) {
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

TEST_F(Moves, MovingInThePastMakesABranch) {
  import_pgn("1. e4 e5 2. Nf3 *");
  open_board();
  cursor->go(document->end_of_turn(BranchId(1), Turn(1)));
  settle();
  carry(at("c7"), at("c5"));
  EXPECT_EQ(last_move(), "c5");
  EXPECT_EQ(cursor->moment().branch, BranchId(2));
}

TEST_F(Moves, AClickAnywhereInAColumnDropsADiscAndTheStripTellsTheResult) {
  start_board(load_game("connect-four"));
  for (const char* slot : {"1,6", "2,3", "1,1", "2,6", "1,6", "2,6", "1,6"}) {
    click(at(slot));
  }
  EXPECT_EQ(world().contents(id("1,4")).size(), 1);
  EXPECT_EQ(label("to_move"), "Red wins");
  EXPECT_FALSE(child<QLineEdit>(*panel, "typed_move").isEnabled());
}

TEST_F(Moves, TheKeysPlayAndHoldTheArrowsOnlyUntilEscape) {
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

TEST_F(Moves, MovesWithoutAGestureAreButtonsAndAnyMoveCanBeTyped) {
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

TEST_F(Moves, AFileThatAnotherWritesCannotBePlayedOrEdited) {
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

}  // namespace
}  // namespace elsewhen::test
