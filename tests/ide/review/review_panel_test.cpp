#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QToolButton>
#include <gmock/gmock.h>

#include "ide/debugging.h"

#include "farm.h"
#include "review_desk.h"
#include "support/games.h"
#include "support/hearth.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::AllOf;
using testing::HasSubstr;

TEST_F(Review, EffectsNestUnderTheirCauseAndChangesShowBeforeAndAfter) {
  start(test::lua_game(test::farm), 1);
  show_panel();
  const QModelIndex laid = row("eggs: 0 → 1").parent();
  EXPECT_EQ(row("hunger: 0 → 1").parent().parent(), laid);
  EXPECT_TRUE(laid.parent().data().toString().startsWith("Turn 1"));
}

TEST_F(Review, ClickingTakesTheCursorThereAndDimsWhatComesLater) {
  start(test::lua_game(test::farm), 1);
  show_panel();
  EXPECT_FALSE(panel->is_dimmed(row("hunger: 0 → 1")));
  click(row("eggs: 0 → 1").parent());
  EXPECT_EQ(here(), "main@1.1");
  EXPECT_EQ(cursor->selection().card, Text("lay"));
  EXPECT_FALSE(panel->is_dimmed(row("eggs: 0 → 1")));
  EXPECT_TRUE(panel->is_dimmed(row("hunger: 0 → 1")));
  EXPECT_TRUE(panel->is_dimmed(row("hunger: 0 → 1").parent()));

  click(row("hunger: 0 → 1"));
  EXPECT_EQ(cursor->selection(), (Selection{EntityId("fox"), "hunger", 2, "sniff", "smelling"}));
  EXPECT_EQ(get("fox", "hunger"), Value(1));
  EXPECT_THAT(current(), HasSubstr("hunger: 0 → 1"));
}

TEST_F(Review, ShortTurnsComeWithTheirNeighboursAndWithoutBookkeeping) {
  import_pgn("1. e4 e5 2. Nf3 Nc6 *");
  show_panel();
  go("main@2");
  EXPECT_THAT(current(), AllOf(HasSubstr("Turn 2"), HasSubstr("e5")));
  EXPECT_FALSE(panel->is_dimmed(row(": e4")));
  EXPECT_TRUE(panel->is_dimmed(row(": Nf3")));
  EXPECT_TRUE(rows("to_move").empty());
  click(row(": Nc6"));
  EXPECT_EQ(cursor->moment(), document->find("main@4"));

  go("main@1");
  for (int presses = 0; presses < 20 && cursor->moment().turn == Turn(1); ++presses) {
    QTest::keyClick(view, Qt::Key_Down);
    settle();
  }
  EXPECT_EQ(cursor->moment(), document->find("main@2"));
}

TEST_F(Review, APieceThatIsGoneKeepsItsTitle) {
  import_pgn("1. e4 d5 2. exd5 Nf6 *");
  show_panel();
  for (const char* moment : {"main@4", "main@3"}) {
    go(moment);
    EXPECT_EQ(rows("black pawn · location: d5 → none").size(), 1) << moment;
  }
}

TEST_F(Review, TheResultIsShown) {
  start(test::lua_game(test::nim), 20);
  show_panel();
  EXPECT_EQ(rows("result: none → ").size(), 1);
  EXPECT_EQ(rows("rank: none → ").size(), 2);
}

TEST_F(Review, ALongTurnIsPagedAndAnEffectSelectedElsewhereIsRevealed) {
  start(test::lua_game(test::farm), 1, {{"hens", 500}});
  show_panel();
  EXPECT_EQ(rows("eggs: 0 → 1").size(), 40);
  // Five hundred hens and the fox that prowls.
  click(row("461 more effects"));
  EXPECT_EQ(rows("hen41 · eggs").size(), 1);
  EXPECT_TRUE(rows("hen40 · eggs").empty());
  click(row("40 earlier effects"));
  EXPECT_EQ(rows("hen1 · eggs").size(), 1);

  cursor->go_to_effect(*cursor->frame()->turn, 600);
  settle();
  EXPECT_EQ(view->currentIndex(), row("hunger: 299 → 300").parent());
  EXPECT_TRUE(view->viewport()->rect().contains(view->visualRect(view->currentIndex()).center()));

  go("main@0.1500");
  const Change& change = cursor->frame()->turn->change_at(Tick(1500));
  EXPECT_THAT(current(), HasSubstr(change.entity.str() + " · " + change.key.str()));
}

TEST_F(Review, FiltersKeepWhatSuitsThemAndItsCauses) {
  start(test::lua_game(test::farm), 1, {{"hens", 2}});
  show_panel();
  auto& filter = child<QComboBox>(*panel, "review_filter");
  filter.setCurrentText("Card: Prowl");
  EXPECT_EQ(rows("den → yard").size(), 1);
  EXPECT_TRUE(rows("eggs").empty());
  filter.setCurrentText("Card: Sniff");
  EXPECT_EQ(row("hunger: 1 → 2").parent().parent().row(), 1);
  EXPECT_TRUE(rows("den → yard").empty());

  filter.setCurrentIndex(0);
  auto& piece = child<QLineEdit>(*panel, "review_piece");
  QTest::keyClicks(&piece, "hen2\r");
  settle();
  EXPECT_EQ(rows("eggs: 0 → 1").size(), 1);
  piece.clear();
  EXPECT_EQ(rows("eggs: 0 → 1").size(), 2);

  import_pgn("1. e4 e5 2. Nf3 Nc6 *");
  show_panel();
  child<QComboBox>(*panel, "review_filter").setCurrentIndex(2);
  EXPECT_EQ(rows(": e5").size(), 1);
  EXPECT_TRUE(rows(": Nf3").empty());
}

TEST_F(Review, TheContextMenuLeadsToTheCardAndItsLine) {
  start(test::lua_game(test::farm), 1);
  show_panel();
  Text card;
  QObject::connect(cursor.get(), &Cursor::card_wanted, [&card](const Text& name) { card = name; });
  const QSignalSpy sources(cursor.get(), &Cursor::source_wanted);
  Q_EMIT view->customContextMenuRequested(view->visualRect(row("eggs: 0 → 1")).center());
  child<QAction>(*panel, "show_card").trigger();
  child<QAction>(*panel, "show_source").trigger();
  EXPECT_EQ(card, Text("lay"));
  EXPECT_EQ(sources.value(0), (QVariantList{"game.lua", 8}));

  child<QAction>(*panel, "debug_effect").trigger();
  const Debugging& debugging = Debugging::of(*document);
  test::wait_until([&debugging] { return debugging.pause().has_value(); });
  EXPECT_THAT(debugging.pause().value().stack.front().card, HasSubstr("'lay'"));
}

TEST_F(Review, AlternativesAreOfferedWhereLinesPart) {
  import_pgn("1. e4 e5 (1... c5 2. Nf3) (1... e6) (1... d5) (1... a6) 2. Nf3 *");
  show_panel();
  auto& second = child<QToolButton>(*panel, "alternative_2");
  EXPECT_FALSE(second.isVisible());
  go("main@1");
  EXPECT_EQ(child<QToolButton>(*panel, "alternative_1").text(), "e5");
  EXPECT_EQ(second.text(), "c5");
  QTest::mouseClick(&second, Qt::LeftButton);
  settle();
  EXPECT_EQ(cursor->moment(), document->find("main-1...c5@2"));

  go("main@1");
  QTest::mouseClick(&child<QToolButton>(*panel, "more_alternatives"), Qt::LeftButton);
  panel->findChild<QMenu*>()->actions().at(0)->trigger();
  EXPECT_EQ(cursor->moment(), document->find("main-1...a6"));
}

TEST_F(Review, AHiddenPanelHoldsNoFrameAndCatchesUpWhenShown) {
  start(test::lua_game(test::farm), 3);
  show_panel();
  const std::weak_ptr<const Frame> shown = cursor->frame();
  panel->hide();
  cursor->edit({{EntityId("fox"), "luck", 0.25}});
  settle();
  EXPECT_TRUE(shown.expired());
  panel->show();
  settle();
  EXPECT_THAT(current(), HasSubstr("Edit"));
  cursor->run(1);
  settle();
  EXPECT_EQ(rows("luck: 0.5 → 0.25").size(), 1);
}

TEST_F(Review, ATurnOfSeveralMovesReadsLikeTheGameUntilAllIsAskedFor) {
  start(test::lua_game(test::hearth));
  cursor->play("light 1 room");
  cursor->edit({{EntityId("room"), "damp", true}});
  cursor->play("light 2 room");
  settle();
  show_panel();
  EXPECT_EQ(unfolded(row("Turn 1 · red")),
            "Light a lamp in room\n"
            " Sparks fly\n"
            "  It warms by 1\n"
            "  It warms by 2\n"
            "Edit: room.damp = true\n"
            " room's damp becomes true\n"
            "Light a lamp in room\n"
            " Sparks fly\n"
            "  The event warm is cancelled\n");
  EXPECT_TRUE(row("Light a lamp").data(Qt::ToolTipRole).toString().contains("2 oil"));
  EXPECT_EQ(row("warmth: 1 → 3").parent(), row("It warms by 2"));
  EXPECT_TRUE(rows("sparks: none").empty());

  child<QToolButton>(*panel, "review_in_full").click();
  EXPECT_EQ(rows("sparks: none → 1").size(), 2);
  EXPECT_EQ(rows("pays 2 oil").size(), 2);
  EXPECT_TRUE(rows("figure").empty());

  auto& filter = child<QComboBox>(*panel, "review_filter");
  filter.setCurrentIndex(filter.findText("Card: Warm", Qt::MatchStartsWith));
  EXPECT_EQ(rows("It warms by").size(), 2);
  EXPECT_TRUE(rows("pays").empty());
}

}  // namespace
}  // namespace elsewhen::ide
