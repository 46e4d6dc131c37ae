#include <random>

#include <QAbstractButton>
#include <QLabel>
#include <QTableWidget>
#include <QTest>
#include <gmock/gmock.h>

#include "elsewhen/figures.h"
#include "elsewhen/standings.h"

#include "board_desk.h"
#include "farm.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::IsEmpty;

class AtTheTable : public BoardDesk {
protected:
  AtTheTable() : BoardDesk({900, 520}) {}

  QAbstractButton& button(const char* name) const { return child<QAbstractButton>(*panel, name); }

  /// Clicks one of the things that the panel offers, by the dice. Returns false if there is none.
  bool click_anything() {
    std::vector<std::function<void()>> clicks;
    const bool is_begun = button("step_back").isVisible();
    for (QAbstractButton* each : panel->findChildren<QAbstractButton*>()) {
      const QString name = each->objectName();
      const bool is_card = name.startsWith("card_") && is_lit(*each);
      const bool goes_on = name.startsWith("pick_") || name.startsWith("do_") || name == "confirm";
      if (each->isVisible() && each->isEnabled() &&
          (is_begun ? goes_on : is_card || name.startsWith("begin_"))) {
        clicks.emplace_back([this, each] { press(*each); });
      }
    }
    for (const EntityId& entity : is_begun ? view->aim().targets : view->aim().ready) {
      clicks.emplace_back([this, entity] { click(view->position_of(entity)); });
    }
    if (!clicks.empty()) {
      clicks[dice() % clicks.size()]();
    }
    return !clicks.empty();
  }

  /// Returns the sum of one of the game's figures, as the result shows it.
  std::int64_t play_to_the_result(const char* figure) {
    for (int turn = 0; turn < 20 && !has_finished(world()); ++turn) {
      for (int clicks = 0; clicks < 8 && click_anything();) {
        ++clicks;
      }
      press("end_turn");
    }
    EXPECT_TRUE(has_finished(world()));
    EXPECT_THAT(problems->all(), IsEmpty());
    EXPECT_TRUE(child<QWidget>(*panel, "result").isVisible());
    EXPECT_FALSE(button("end_turn").isEnabled());
    const auto& table = child<QTableWidget>(*panel, "standings");
    EXPECT_EQ(table.item(0, 0)->text(), "1");
    const std::vector<Figure>& figures = cursor->frame()->game->figures;
    const auto row = std::ranges::find(figures, Text(figure), &Figure::name) - figures.begin() + 1;
    std::int64_t shown = 0;
    std::int64_t recorded = 0;
    for (int column = 0; const EntityId& player : players_of(world())) {
      shown += table.item(static_cast<int>(row), column++)->text().toInt();
      recorded += world().get(player, figure_key(figure)).as_integer();
    }
    EXPECT_EQ(shown, recorded);
    return shown;
  }

  std::minstd_rand dice{1};  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed)
};

TEST_F(AtTheTable, PlayersShowWithWhatTheComingTurnGivesThem) {
  start_board(lua_game(farm));
  EXPECT_EQ(get("red", "gold"), nil);
  EXPECT_EQ(seats().at(0), "Red, team east, to move, Gold 3/9");
  QTest::mouseClick(&button("end_turn"), Qt::LeftButton);
  press("end_turn");
  EXPECT_EQ(here(), "main@1") << "a double click ends one turn";
  enter("typed_move", "quit");
  EXPECT_EQ(seats().at(1), "Blue, team west, out, Gold 3/9");
  EXPECT_EQ(seats().at(2), "Green, team west, to move, Gold 3/9");
}

TEST_F(AtTheTable, APriceOfOneIsInItsUnitAndALossForAllIsNoDraw) {
  start_board(lua_game(R"(
    game.players { "red" }
    game.setup(function(world) world:thing("cow", { location = world:place("field") })
      world:get("red").hours = 3 end)
    game.action("lose", "", function(_, world) world:lose() end)
    game.move("milk", { cost = { hours = 1 }, actions = { "lose" },
      steps = { { name = "cow", choices = function(_, world) return world:all("thing") end } } })
    game.look { resources = { { stat = "hours", unit = "hour" } } })"));
  click(at("cow"));
  EXPECT_EQ(button("do_milk").text(), "Milk · 1 hour");
  press("do_milk");
  const auto labels = panel->findChildren<QLabel*>();
  EXPECT_GT(std::ranges::count(labels, QString("Lost"), &QLabel::text), 0);
}

TEST_F(AtTheTable, TheClockEndsATurnOnlyWhenItIsOnAndAtTheTip) {
  start_board(lua_game(farm));
  EXPECT_FALSE(button("clock").isChecked());
  press("end_turn");
  go("main@0");
  press("clock");
  QTest::qWait(1200);
  EXPECT_EQ(document->branches().size(), 1);
  EXPECT_EQ(here(), "main@0");
  go("main");
  wait_until([this] { return cursor->moment().turn == Turn(2); });
  press("clock");
  EXPECT_EQ(last_move(), "end");
}

TEST_F(AtTheTable, ElementsIsPlayedToItsResultByClicks) {
  start_board(load_game("elements"), {{"turn_limit", 6}});
  EXPECT_GT(play_to_the_result("pieces_played"), 1);
}

TEST_F(AtTheTable, PowerlinesIsPlayedToItsResultByClicks) {
  start_board(load_game("powerlines"), {{"rounds", 2}, {"players", 3}});
  EXPECT_GT(play_to_the_result("built"), 2);
}

}  // namespace
}  // namespace elsewhen::test
