#include <QAbstractButton>
#include <QTest>
#include <gmock/gmock.h>

#include "board_desk.h"
#include "farm.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class MovesInSteps : public BoardDesk {
protected:
  MovesInSteps() : BoardDesk({900, 520}) {}

  QAbstractButton& button(const char* name) const { return child<QAbstractButton>(*panel, name); }
  int red_pixels() const { return pixels_of(QColor(0xC62828)); }
  int pixels_of(const QColor& colour) const {
    const QImage image = view->grab().toImage();
    int count = 0;
    for (int i = 0; i < image.width() * image.height(); ++i) {
      count += image.pixelColor(i % image.width(), i / image.width()) == colour ? 1 : 0;
    }
    return count;
  }
};

TEST_F(MovesInSteps, AMoveGoesFromCardToTileToAmountAndEscapeGoesBackOneStep) {
  start_board(lua_game(farm));
  press("card_hut");
  EXPECT_EQ(label("prompt"), "Where?");
  EXPECT_THAT(view->aim().targets, UnorderedElementsAre(id("p1"), id("p2"), id("p9"), id("p10")));
  click(at("p10"));
  EXPECT_EQ(label("prompt"), "How high?");
  EXPECT_EQ(button("pick_1").text(), "1 · 3 gold");
  EXPECT_FALSE(button("pick_2").isEnabled());
  QTest::keyClick(view, Qt::Key_Escape);
  EXPECT_EQ(label("prompt"), "Where?");
  click(at("p9"));
  press("pick_2");
  EXPECT_EQ(last_move(), "build hut at p9 2");
  EXPECT_EQ(get("red", "gold"), Value(0));
}

TEST_F(MovesInSteps, APriceTurnsRedWhenItCannotBePaidAndAPrereqIsNamed) {
  start_board(lua_game(farm));
  press("card_castle");
  EXPECT_EQ(panel->reason(), "Costs 9 gold, with only 3 gold to spend");
  EXPECT_THAT(view->aim().targets, IsEmpty());
  press("card_hut");
  const QColor paper = view->palette().color(QPalette::Base);
  const int paper_before = pixels_of(paper);
  point_at("p2");
  EXPECT_EQ(view->aim().price, "3 gold");
  EXPECT_GT(pixels_of(paper), paper_before + 500) << "the note has room for its text";
  EXPECT_EQ(red_pixels(), 0);
  point_at("p3");
  EXPECT_EQ(panel->reason(), "Costs 4 gold, with only 3 gold to spend");
  EXPECT_GT(red_pixels(), 1000);
  click(at("p25"));
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("Stay above row 3."));
  EXPECT_EQ(here(), "main@0");
}

TEST_F(MovesInSteps, APlainMoveShowsItsPriceToo) {
  start_board(lua_game(R"(
    game.players { "red" }
    game.setup(function(world)
      for x = 1, 2 do world:place("p" .. x, { x = x, y = 1 }) end
      world.players[1].gold = 1
    end)
    game.action("buy", "", function(player, _, place) place.owner = player end)
    game.move("buy", { actions = { "buy" }, choices = function(_, world) return world:all("place") end,
      cost = function(_, _, place) return { gold = place.x } end }))"));
  point_at("p1");
  EXPECT_EQ(view->aim().price, "1 gold");
  point_at("p2");
  EXPECT_EQ(panel->reason(), "Costs 2 gold, with only 1 gold to spend");
  EXPECT_GT(red_pixels(), 1000);
}

TEST_F(MovesInSteps, CardsAndPiecesCanBeDraggedAndAPiecesOtherMovesGetButtons) {
  start_board(lua_game(farm));
  drag(*view, at("cow"), at("p2"));
  settle();
  EXPECT_EQ(last_move(), "walk cow p2");
  click(at("cow"));
  EXPECT_EQ(button("do_milk").text(), "Milk · 1 gold");
  press("do_milk");
  EXPECT_EQ(last_move(), "milk cow");
  QAbstractButton& card = button("card_hut");
  drag(card, card.rect().center(), card.mapFromGlobal(view->mapToGlobal(at("p9"))));
  settle();
  press("pick_1");
  EXPECT_EQ(last_move(), "build hut at p9 1");
}

TEST_F(MovesInSteps, SeveralPicksAreToggledAndConfirmed) {
  start_board(lua_game(farm));
  press("begin_sow");
  click(at("p30"));
  EXPECT_FALSE(button("confirm").isEnabled());
  click(at("p20"));
  click(at("p5"));
  EXPECT_FALSE(button("confirm").isEnabled());
  EXPECT_THAT(label("prompt").toStdString(), HasSubstr("Costs 4 gold"));
  click(at("p20"));
  EXPECT_EQ(button("confirm").text(), "Confirm · 1 gold");
  press("confirm");
  EXPECT_EQ(last_move(), "sow p5+p30");
}

TEST_F(MovesInSteps, TheBeginningOfATypedMoveLightsUpTheRest) {
  start_board(lua_game(farm));
  enter("typed_move", "build hut");
  EXPECT_EQ(label("prompt"), "Where?");
  enter("typed_move", " at p2 1");
  EXPECT_EQ(last_move(), "build hut at p2 1");
}

TEST_F(MovesInSteps, ARefusalNamesTheOneThatIsLeftByItsUnit) {
  start_board(lua_game(R"(
    game.players { "red" }
    game.setup(function(world) world:place("field", { x = 1, y = 1 }); world:get("red").hours = 1 end)
    game.action("dig", "", function(_, _, place) place.is_dug = true end)
    game.move("dig", { cost = { hours = 2 }, actions = { "dig" },
      steps = { { name = "at", choices = function(_, world) return world:all("place") end } } })
    game.move("rest", { actions = {} })
    game.look { resources = { { stat = "hours", unit = "hour" } } })"));
  point_at("field");
  EXPECT_EQ(panel->reason(), "Costs 2 hours, with only 1 hour to spend");
}

}  // namespace
}  // namespace elsewhen::test
