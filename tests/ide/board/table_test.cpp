#include <random>

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTest>
#include <gmock/gmock.h>

#include "elsewhen/figures.h"
#include "elsewhen/standings.h"

#include "ide/board_panel.h"
#include "ide/text.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Its tiles are p1 to p40, in rows of eight. Sowing alone has billions of choices.
constexpr const char* farm = R"lua(
game.players { { name = "red", team = "east" }, { name = "blue", team = "west" }, { name = "green", team = "west" } }
game.clock(1, "end")
game.setup(function(world)
  for i = 1, 40 do world:place("p" .. i, { x = (i - 1) % 8 + 1, y = (i - 1) // 8 + 1 }) end
  world:thing("cow", { type = "cow", owner = world:get("red"), location = "p1" })
end)
game.action("earn", "", function(_, world) world.to_move.gold = 3 end)
game.rule("earn", { when = "turn_start", actions = { "earn" } })
game.action("note", "", function(_, world) world.globals.moves = (world.globals.moves or 0) + 1 end)
game.action("end", "", function(_, world) world:end_turn() end)
game.action("quit", "", function(player, world) world:drop_out(player) end)
game.prereq("below(row)", "Stay above row {row}.", function(_, _, c, row) return c.to.y < row end)
local function places(_, world) return world:all("place") end
local function cows(_, world) return world:all("cow") end
game.move("build", { actions = { "note" }, steps = {
  { name = "type", choices = { "hut", "castle" },
    cost = function(_, _, c) return { gold = c.type == "hut" and 1 or 9 } end },
  { name = "to", word = "at", text = "Where?", choices = places, prereqs = { "below(3)" },
    cost = function(_, _, c) return { gold = c.to.x } end },
  { name = "floors", text = "How high?", choices = { 1, 2 },
    cost = function(_, _, c) return { gold = c.floors - 1 } end } } })
game.move("walk", { actions = { "note" }, steps = { { name = "cow", choices = cows },
  { name = "to", choices = function(_, world) return { world:get("p2") } end } } })
game.move("milk", { cost = { gold = 1 }, actions = { "note" }, steps = { { name = "cow", choices = cows } } })
game.move("sow", { actions = { "note" }, steps = { { name = "fields", choices = places, count = { 2, 20 },
  cost = function(_, _, c) return { gold = #c.fields // 2 + #c.fields % 2 * 3 } end } } })
game.move("quit", { actions = { "quit" } })
game.move("end", { actions = { "end" } })
game.look { end_turn = "end", resources = { { stat = "gold", limit = 9 } },
  entities = { hut = { text = "Small." }, castle = {} } }
)lua";

EntityId id(const char* name) {
  return EntityId(name);
}

class AtTheTable : public Desk {
protected:
  void sit_down(const std::shared_ptr<const Rulebook>& game, const Settings& settings = {}) {
    start(game, 0, settings);
    panel = &show<ide::BoardPanel>({900, 520});
    view = &panel->view();
  }

  QAbstractButton& button(const char* name) const { return child<QAbstractButton>(*panel, name); }
  void press(QAbstractButton& control) {
    QTest::mouseClick(&control, Qt::LeftButton);
    settle();
  }
  void press(const char* name) { press(button(name)); }
  void click(const EntityId& entity) {
    QTest::mouseClick(view, Qt::LeftButton, {}, view->position_of(entity));
    settle();
  }
  void point_at(const char* entity) {
    hover(*view, view->position_of(id(entity)));
    settle();
  }
  void type(const QString& text) {
    auto& field = child<QLineEdit>(*panel, "typed_move");
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    settle();
  }

  QString prompt() const { return child<QLabel>(*panel, "prompt").text(); }
  QStringList seats() const {
    return child<QWidget>(*panel, "scoreboard").accessibleDescription().split('\n');
  }
  std::string last_move() const {
    std::string notation;
    for (const Move& move : cursor->frame()->turn->moves) {
      notation = move.kind == MoveKind::decision ? move.notation : notation;
    }
    return notation;
  }
  int red_pixels() const { return pixels_of(QColor(0xC62828)); }
  int pixels_of(const QColor& colour) const {
    const QImage image = view->grab().toImage();
    int count = 0;
    for (int i = 0; i < image.width() * image.height(); ++i) {
      count += image.pixelColor(i % image.width(), i / image.width()) == colour ? 1 : 0;
    }
    return count;
  }

  /// Clicks one of the things that the panel offers, by the dice. Returns false if there is none.
  bool click_anything() {
    std::vector<std::function<void()>> clicks;
    const bool is_begun = button("step_back").isVisible();
    for (QAbstractButton* each : panel->findChildren<QAbstractButton*>()) {
      const QString name = each->objectName();
      const bool is_card = name.startsWith("card_") && each->cursor() == Qt::PointingHandCursor;
      const bool goes_on = name.startsWith("pick_") || name.startsWith("do_") || name == "confirm";
      if (each->isVisible() && each->isEnabled() &&
          (is_begun ? goes_on : is_card || name.startsWith("begin_"))) {
        clicks.emplace_back([this, each] { press(*each); });
      }
    }
    for (const EntityId& entity : is_begun ? view->aim().targets : view->aim().ready) {
      clicks.emplace_back([this, entity] { click(entity); });
    }
    if (!clicks.empty()) {
      clicks[dice() % clicks.size()]();
    }
    return !clicks.empty();
  }

  /// Returns the sum of one of the game's figures, as the result shows it.
  std::int64_t play_to_the_result(const char* figure) {
    for (int turn = 0; turn < 20 && !has_finished(*cursor->frame()->world); ++turn) {
      for (int clicks = 0; clicks < 8 && click_anything();) {
        ++clicks;
      }
      press("end_turn");
    }
    const World& world = *cursor->frame()->world;
    EXPECT_TRUE(has_finished(world));
    EXPECT_THAT(problems->all(), IsEmpty());
    EXPECT_TRUE(child<QWidget>(*panel, "result").isVisible());
    EXPECT_FALSE(button("end_turn").isEnabled());
    const auto& table = child<QTableWidget>(*panel, "standings");
    EXPECT_EQ(table.item(0, 0)->text(), "1");
    const std::vector<Figure>& figures = cursor->frame()->game->figures;
    const auto row = std::ranges::find(figures, Text(figure), &Figure::name) - figures.begin() + 1;
    std::int64_t shown = 0;
    std::int64_t recorded = 0;
    for (int column = 0; const EntityId& player : players_of(world)) {
      shown += table.item(static_cast<int>(row), column++)->text().toInt();
      recorded += world.get(player, figure_key(figure)).as_integer();
    }
    EXPECT_EQ(shown, recorded);
    return shown;
  }

  ide::BoardPanel* panel = nullptr;
  ide::BoardView* view = nullptr;
  std::minstd_rand dice{1};  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed)
};

TEST_F(AtTheTable, AMoveGoesFromCardToTileToAmountAndEscapeGoesBackOneStep) {
  sit_down(lua_game(farm));
  press("card_hut");
  EXPECT_EQ(prompt(), "Where?");
  EXPECT_THAT(view->aim().targets, UnorderedElementsAre(id("p1"), id("p2"), id("p9"), id("p10")));
  click(id("p10"));
  EXPECT_EQ(prompt(), "How high?");
  EXPECT_EQ(button("pick_1").text(), "1 · 3 gold");
  EXPECT_FALSE(button("pick_2").isEnabled());
  QTest::keyClick(view, Qt::Key_Escape);
  EXPECT_EQ(prompt(), "Where?");
  click(id("p9"));
  press("pick_2");
  EXPECT_EQ(last_move(), "build hut at p9 2");
  EXPECT_EQ(get("red", "gold"), Value(0));
}

TEST_F(AtTheTable, APriceTurnsRedWhenItCannotBePaidAndAPrereqIsNamed) {
  sit_down(lua_game(farm));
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
  click(id("p25"));
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("Stay above row 3."));
  EXPECT_EQ(here(), "main@0");
}

TEST_F(AtTheTable, APlainMoveShowsItsPriceToo) {
  sit_down(lua_game(R"(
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

TEST_F(AtTheTable, CardsAndPiecesCanBeDraggedAndAPiecesOtherMovesGetButtons) {
  sit_down(lua_game(farm));
  drag(*view, view->position_of(id("cow")), view->position_of(id("p2")));
  settle();
  EXPECT_EQ(last_move(), "walk cow p2");
  click(id("cow"));
  EXPECT_EQ(button("do_milk").text(), "Milk · 1 gold");
  press("do_milk");
  EXPECT_EQ(last_move(), "milk cow");
  QAbstractButton& card = button("card_hut");
  drag(card, card.rect().center(),
       card.mapFromGlobal(view->mapToGlobal(view->position_of(id("p9")))));
  settle();
  press("pick_1");
  EXPECT_EQ(last_move(), "build hut at p9 1");
}

TEST_F(AtTheTable, SeveralPicksAreToggledAndConfirmed) {
  sit_down(lua_game(farm));
  press("begin_sow");
  click(id("p30"));
  EXPECT_FALSE(button("confirm").isEnabled());
  click(id("p20"));
  click(id("p5"));
  EXPECT_FALSE(button("confirm").isEnabled());
  EXPECT_THAT(prompt().toStdString(), HasSubstr("Costs 4 gold"));
  click(id("p20"));
  EXPECT_EQ(button("confirm").text(), "Confirm · 1 gold");
  press("confirm");
  EXPECT_EQ(last_move(), "sow p5+p30");
}

TEST_F(AtTheTable, TheBeginningOfATypedMoveLightsUpTheRest) {
  sit_down(lua_game(farm));
  type("build hut");
  EXPECT_EQ(prompt(), "Where?");
  type(" at p2 1");
  EXPECT_EQ(last_move(), "build hut at p2 1");
}

TEST_F(AtTheTable, PlayersShowWithWhatTheComingTurnGivesThem) {
  sit_down(lua_game(farm));
  EXPECT_EQ(get("red", "gold"), nil);
  EXPECT_EQ(seats().at(0), "Red, team east, to move, Gold 3/9");
  QTest::mouseClick(&button("end_turn"), Qt::LeftButton);
  press("end_turn");
  EXPECT_EQ(here(), "main@1") << "a double click ends one turn";
  type("quit");
  EXPECT_EQ(seats().at(1), "Blue, team west, out, Gold 3/9");
  EXPECT_EQ(seats().at(2), "Green, team west, to move, Gold 3/9");
}

TEST_F(AtTheTable, APriceOfOneIsInItsUnitAndALossForAllIsNoDraw) {
  sit_down(lua_game(R"(
    game.players { "red" }
    game.setup(function(world) world:thing("cow", { location = world:place("field") })
      world:get("red").hours = 3 end)
    game.action("lose", "", function(_, world) world:lose() end)
    game.move("milk", { cost = { hours = 1 }, actions = { "lose" },
      steps = { { name = "cow", choices = function(_, world) return world:all("thing") end } } })
    game.look { resources = { { stat = "hours", unit = "hour" } } })"));
  click(id("cow"));
  EXPECT_EQ(button("do_milk").text(), "Milk · 1 hour");
  press("do_milk");
  const auto labels = panel->findChildren<QLabel*>();
  EXPECT_GT(std::ranges::count(labels, QString("Lost"), &QLabel::text), 0);
}

TEST_F(AtTheTable, TheClockEndsATurnOnlyWhenItIsOnAndAtTheTip) {
  sit_down(lua_game(farm));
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
  sit_down(load_game("elements"), {{"turn_limit", 6}});
  EXPECT_GT(play_to_the_result("pieces_played"), 1);
}

TEST_F(AtTheTable, PowerlinesIsPlayedToItsResultByClicks) {
  sit_down(load_game("powerlines"), {{"rounds", 2}, {"players", 3}});
  EXPECT_GT(play_to_the_result("built"), 2);
}

}  // namespace
}  // namespace elsewhen::test
