#include <QApplication>
#include <gmock/gmock.h>

#include "bazaar.h"
#include "board_desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class CardTable : public BoardDesk {
protected:
  CardTable() : BoardDesk({900, 600}) {}

  QStringList lit_cards() const {
    QStringList names;
    for (const QWidget* card : buttons("card_")) {
      if (is_lit(*card)) {
        names << card->objectName().section('_', 1);
      }
    }
    return names;
  }
};

TEST_F(CardTable, AGameWithoutPlacesIsACardTableOfHandsRowsAndStacks) {
  sit_down(lua_game(bazaar));
  lift_curtain_for("Red");
  EXPECT_FALSE(view->isVisible());
  EXPECT_THAT(cards(), UnorderedElementsAre("r1", "r2", "blue-hand?1", "blue-hand?2", "deck?3",
                                            "h2", "m1", "m2"));
  EXPECT_THAT(widget("piles").accessibleDescription().split('\n'), Contains("Deck: 3"));
  EXPECT_EQ(widget("card_r1").accessibleName(), "Card r1");
  EXPECT_EQ(widget("card_deck?3").accessibleName(), "A card, face down");
  EXPECT_LT(widget("card_blue-hand?1").y(), widget("card_m1").y());
  EXPECT_LT(widget("card_m1").y(), widget("card_r1").y());
  EXPECT_THAT(label("round").toStdString(), testing::ContainsRegex("Round 3.*High noon"));

  press("card_h2");
  EXPECT_EQ(cursor->selection().entity, id("h2"));
  press("card_h2");
  EXPECT_EQ(cursor->selection().entity, id("heap"));
  EXPECT_TRUE(shows("card_h1"));
  press(widget("card_m1"), Qt::RightButton);
  EXPECT_EQ(cursor->selection().entity, id("m1"));
  EXPECT_EQ(get("m1", "location"), Value(id("market")));
  EXPECT_FALSE(shows("card_h1"));
}

TEST_F(CardTable, CardsAndStandInsAreLitAndPlayedByAClick) {
  sit_down(lua_game(bazaar));
  lift_curtain_for("Red");
  EXPECT_THAT(lit_cards(), UnorderedElementsAre("m1", "blue-hand?2"));
  EXPECT_THAT(widget("card_m2").accessibleDescription().toStdString(), HasSubstr("only 2 gold"));
  QEvent entering(QEvent::Enter);
  QApplication::sendEvent(&widget("card_blue-hand?1"), &entering);
  settle();
  EXPECT_TRUE(shows("table_reason"));
  EXPECT_THAT(label("table_reason").toStdString(), HasSubstr("not for stealing"));
  press("card_m2");
  EXPECT_EQ(get("red", "gold"), Value(2));
  press("card_m1");
  EXPECT_EQ(get("red", "gold"), Value(1));
  EXPECT_EQ(get("m1", "location"), Value(id("red-hand")));
  press("card_blue-hand?2");
  EXPECT_EQ(get("b2", "location"), Value(id("red-hand")));
}

}  // namespace
}  // namespace elsewhen::test
