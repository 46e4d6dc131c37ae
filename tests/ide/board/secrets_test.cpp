#include <random>

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <gmock/gmock.h>

#include "elsewhen/piles.h"
#include "elsewhen/standings.h"

#include "ide/board_panel.h"
#include "ide/text.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

/// Red holds r1 and r2, and blue b1 and b2. The market has m1 for 1 gold and m2 for 9.
constexpr const char* bazaar = R"lua(
game.players { "red", "blue" }
game.setup(function(world)
  local function fill(pile, ...)
    for _, name in ipairs { ... } do world:thing(name, { type = "card", location = pile }) end
  end
  for _, player in ipairs(world.players) do
    player.gold = 2
    player.hand = world:pile(player .. "-hand", "owner", { owner = player })
    fill(player.hand, player.name:sub(1, 1) .. 1, player.name:sub(1, 1) .. 2)
  end
  fill(world:pile("deck", "closed"), "d1", "d2", "d3")
  fill(world:pile("heap", "open"), "h1", "h2")
  fill(world:pile("market", "open", { spread = true }), "m1", "m2")
  world.globals.round, world.globals.phase = 3, "high_noon"
end)
game.action("take", "", function(player, _, card) card.location = player.hand end)
game.action("buy", "", function(player, _, c) c.card.location = player.hand end)
game.action("end", "", function(_, world) world:end_turn() end)
game.action("note", "", function(_, world, answer) world.globals.said = answer end)
game.action("ask", "", function(_, world)
  world:ask(world:get("blue"), { speaker = "<b>Imp</b>", text = "<i>Tea</i> & cake?", card = "note",
    choices = { { "yes", "<u>Yes</u> & more" }, "no" } })
end)
game.action("vote", "", function(_, world) world:together() end)
game.action("cast", "", function(player, _, n) player.vote = n end)
game.prereq("voting", "", function(_, world) return #world.deciding > 1 or world.globals._together end)
game.prereq("not_first", "The first is not for stealing.", function(_, _, card) return card.position > 1 end)
game.move("steal", { actions = { "take" }, prereqs = { "not_first" },
  choices = function(_, world) return world:cards("blue-hand") end })
game.move("buy", { actions = { "buy" }, steps = { { name = "card",
  choices = function(_, world) return world:cards("market") end,
  cost = function(_, _, c) return { gold = c.card.name == "m1" and 1 or 9 } end } } })
game.move("cast", { actions = { "cast" }, prereqs = { "voting" }, choices = function() return { 1, 2 } end })
for _, name in ipairs { "end", "ask", "vote" } do game.move(name, { actions = { name } }) end
game.look { end_turn = "end", entities = { card = { title = "Card {name}" } } }
)lua";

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

EntityId id(const char* name) {
  return EntityId(name);
}

/// Notes whose view the window would show, each time that anything but the curtain is painted.
class Peeper : public QObject {
public:
  Peeper(const ide::Cursor& cursor, const QWidget& window) : cursor_(&cursor), window_(&window) {
    qApp->installEventFilter(this);
  }

  std::vector<std::string> seen;

  bool eventFilter(QObject* receiver, QEvent* event) override {
    if (event->type() == QEvent::Paint && cursor_->frame() &&
        receiver->objectName() == "board_panel") {
      const auto* curtain = window_->findChild<QWidget*>("curtain");
      if (curtain == nullptr || !curtain->isVisible()) {
        seen.emplace_back(cursor_->frame()->viewer.value_or(id("everything")).view());
      }
    }
    return false;
  }

private:
  const ide::Cursor* cursor_;
  const QWidget* window_;
};

class AtTheScreen : public Desk {
protected:
  void sit_down(const std::shared_ptr<const Rulebook>& game, const Settings& settings = {}) {
    {
      Match match = Match::create(file, true);
      match.start(game, {.settings = settings});
    }
    document = std::make_unique<ide::Document>(file, problems);
    cursor = std::make_unique<ide::Cursor>(*document, document->branches().front().tip_moment());
    panel = &show<ide::BoardPanel>({900, 600});
    view = &panel->view();
    settle();
  }

  QWidget& widget(const char* name) const { return child<QWidget>(*panel, name); }
  QString label(const char* name) const { return child<QLabel>(*panel, name).text(); }
  bool shows(const char* name) const {
    const auto* found = panel->findChild<QWidget*>(name);
    return found != nullptr && found->isVisible();
  }
  void click(QWidget& target, Qt::MouseButton button = Qt::LeftButton) {
    ASSERT_TRUE(target.isVisible()) << target.objectName().toStdString();
    QTest::mouseClick(&target, button);
    settle();
  }
  void click(const char* name) { click(widget(name)); }
  void key(Qt::Key pressed) {
    QTest::keyClick(panel, pressed);
    settle();
  }
  void lift_for(const QString& name) {
    ASSERT_EQ(widget("curtain").accessibleName(), "Pass the screen to " + name);
    click("curtain");
    ASSERT_FALSE(shows("curtain"));
  }
  QStringList seats() const { return widget("scoreboard").accessibleDescription().split('\n'); }

  std::vector<QWidget*> visible(const QString& prefix) const {
    std::vector<QWidget*> found;
    for (QWidget* each : panel->findChildren<QAbstractButton*>()) {
      if (each->isVisible() && each->isEnabled() && each->objectName().startsWith(prefix)) {
        found.push_back(each);
      }
    }
    return found;
  }
  QStringList cards(bool only_lit = false) const {
    QStringList names;
    for (const QWidget* card : visible("card_")) {
      if (!only_lit || card->cursor() == Qt::PointingHandCursor) {
        names << card->objectName().mid(5);
      }
    }
    return names;
  }

  /// Plays by clicks alone, and checks at each that no card of another's hand is to be seen.
  /// Returns how often each kind of button was clicked.
  std::map<QString, int> play_to_the_end() {
    std::map<QString, int> clicked;
    for (int clicks = 0; clicks < 400 && !has_finished(*cursor->frame()->world); ++clicks) {
      if (shows("curtain")) {
        ++clicked["curtain"];
        click("curtain");
      }
      EXPECT_EQ(cursor->frame()->viewer, cursor->offer().value().player);
      Match truth = Match::open(file, Access::read);
      expect_no_card_of_others(truth);
      std::vector<QWidget*> choices;
      for (const char* prefix : {"answer_", "pick_", "card_", "play_", "begin_", "end_turn"}) {
        if (choices.empty()) {
          choices = visible(prefix);
          std::erase_if(choices, [](const QWidget* each) {
            return each->objectName().startsWith("card_") &&
                   each->cursor() != Qt::PointingHandCursor;
          });
        }
      }
      QWidget& choice = *choices.at(dice() % std::max<std::size_t>(choices.size(), 1));
      ++clicked[choice.objectName().section('_', 0, 0)];
      click(choice);
    }
    EXPECT_TRUE(shows("result"));
    EXPECT_FALSE(shows("curtain"));
    EXPECT_THAT(problems->all(), IsEmpty());
    return clicked;
  }

  void expect_no_card_of_others(Match& truth) {
    const auto preview = ide::offer_at(truth, cursor->moment(), std::nullopt).preview;
    const World& world = preview ? *preview : truth.world_at(cursor->moment());
    for (const EntityId& pile : all_piles(world)) {
      if (world.get(pile, keys::pile) == Value(piles::owner) &&
          world.get(pile, "owner") != Value(cursor->viewer().value())) {
        for (const EntityId& card : cards_in(world, pile)) {
          if (world.get(card, seen_by_key).is_nil()) {
            EXPECT_THAT(cards(), Not(Contains(ide::to_qt(card))));
          }
        }
      }
    }
  }

  void mouse(QEvent::Type type, const char* entity, Qt::KeyboardModifiers keys = {}) {
    const QPoint at = view->position_of(id(entity));
    QMouseEvent event(type, at, view->mapToGlobal(at),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, keys);
    QApplication::sendEvent(view, &event);
    settle();
  }
  void carry(const char* thing, const char* place, Qt::KeyboardModifiers keys = {}) {
    mouse(QEvent::MouseButtonPress, thing);
    mouse(QEvent::MouseMove, place, keys);
  }
  void send(const char* thing, const char* place, Qt::KeyboardModifiers keys = {}) {
    carry(thing, place, keys);
    mouse(QEvent::MouseButtonRelease, place, keys);
  }

  ide::BoardPanel* panel = nullptr;
  ide::BoardView* view = nullptr;
  std::minstd_rand dice{1};  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed)
};

TEST_F(AtTheScreen, AGameWithoutPlacesIsACardTableOfHandsRowsAndStacks) {
  sit_down(lua_game(bazaar));
  lift_for("Red");
  EXPECT_FALSE(view->isVisible());
  EXPECT_THAT(cards(), UnorderedElementsAre("r1", "r2", "blue-hand?1", "blue-hand?2", "deck?3",
                                            "h2", "m1", "m2"));
  EXPECT_THAT(widget("piles").accessibleDescription().split('\n'), Contains("Deck: 3"));
  EXPECT_EQ(widget("card_r1").accessibleName(), "Card r1");
  EXPECT_EQ(widget("card_deck?3").accessibleName(), "A card, face down");
  EXPECT_LT(widget("card_blue-hand?1").y(), widget("card_m1").y());
  EXPECT_LT(widget("card_m1").y(), widget("card_r1").y());
  EXPECT_THAT(label("round").toStdString(), testing::ContainsRegex("Round 3.*High noon"));

  click("card_h2");
  EXPECT_EQ(cursor->selection().entity, id("h2"));
  click("card_h2");
  EXPECT_EQ(cursor->selection().entity, id("heap"));
  EXPECT_TRUE(shows("card_h1"));
  click(widget("card_m1"), Qt::RightButton);
  EXPECT_EQ(cursor->selection().entity, id("m1"));
  EXPECT_EQ(get("m1", "location"), Value(id("market")));
  EXPECT_FALSE(shows("card_h1"));
}

TEST_F(AtTheScreen, CardsAndStandInsAreLitAndPlayedByAClick) {
  sit_down(lua_game(bazaar));
  lift_for("Red");
  EXPECT_THAT(cards(true), UnorderedElementsAre("m1", "blue-hand?2"));
  EXPECT_THAT(widget("card_m2").accessibleDescription().toStdString(), HasSubstr("only 2 gold"));
  QEvent enter(QEvent::Enter);
  QApplication::sendEvent(&widget("card_blue-hand?1"), &enter);
  settle();
  EXPECT_TRUE(shows("table_reason"));
  EXPECT_THAT(label("table_reason").toStdString(), HasSubstr("not for stealing"));
  click("card_m2");
  EXPECT_EQ(get("red", "gold"), Value(2));
  click("card_m1");
  EXPECT_EQ(get("red", "gold"), Value(1));
  EXPECT_EQ(get("m1", "location"), Value(id("red-hand")));
  click("card_blue-hand?2");
  EXPECT_EQ(get("b2", "location"), Value(id("red-hand")));
}

TEST_F(AtTheScreen, TheCurtainHidesTheWholeWindowUntilTheNextPlayerLiftsIt) {
  sit_down(lua_game(bazaar));
  lift_for("Red");
  Peeper peeper(*cursor, *panel);
  panel->repaint();
  click("end_turn");
  panel->resize(1000, 700);
  settle();
  EXPECT_EQ(widget("curtain").geometry(), panel->rect());
  EXPECT_EQ(panel->childAt(5, 5), &widget("curtain"));
  const QImage before = panel->grab().toImage();
  cursor->select_entity(id("b1"));
  QTest::keyClicks(&widget("typed_move"), "end");
  QMouseEvent second(QEvent::MouseButtonDblClick, {5, 5}, {5, 5}, Qt::LeftButton, Qt::LeftButton,
                     {});
  QApplication::sendEvent(&widget("curtain"), &second);
  settle();
  EXPECT_EQ(child<QLineEdit>(*panel, "typed_move").text(), "");
  EXPECT_EQ(panel->grab().toImage(), before);
  EXPECT_THAT(peeper.seen, testing::AllOf(Not(IsEmpty()), Each("red")));

  peeper.seen.clear();
  key(Qt::Key_Space);
  panel->repaint();
  EXPECT_THAT(peeper.seen, testing::AllOf(Not(IsEmpty()), Each("blue")));
  EXPECT_THAT(cards(), testing::AllOf(Contains("b1"), Not(Contains("r1"))));
}

TEST_F(AtTheScreen, ACurtainThatIsLiftedEarlyWaitsForTheNextView) {
  sit_down(lua_game(bazaar));
  lift_for("Red");
  QObject::connect(cursor.get(), &ide::Cursor::viewer_changed, panel, [this] {
    QTest::mouseClick(&widget("curtain"), Qt::LeftButton);
    EXPECT_TRUE(shows("curtain"));
  });
  click("end_turn");
  EXPECT_FALSE(shows("curtain"));
  EXPECT_EQ(cursor->frame()->viewer, id("blue"));
}

TEST_F(AtTheScreen, LookingBackKeepsOnesViewAndTheHotSeatCanBeLeft) {
  sit_down(lua_game(bazaar));
  lift_for("Red");
  click("end_turn");
  lift_for("Blue");
  go("main@0");
  EXPECT_EQ(cursor->viewer(), id("blue"));
  EXPECT_FALSE(shows("curtain"));
  click("pass_screen");
  click("show_everything");
  EXPECT_FALSE(shows("curtain"));
  EXPECT_THAT(cards(), testing::IsSupersetOf({"r1", "b1"}));
  click("hot_seat");
  lift_for("Red");
  cursor->view_as(id("blue"));
  settle();
  EXPECT_FALSE(child<QAbstractButton>(*panel, "hot_seat").isChecked());
  EXPECT_EQ(cursor->viewer(), id("blue"));
}

TEST_F(AtTheScreen, SealedMovesAreChosenInTurnAndUnseen) {
  sit_down(lua_game(bazaar));
  lift_for("Red");
  click("play_vote");
  EXPECT_THAT(seats(), ElementsAre("Red, choosing", "Blue, choosing"));
  click("play_cast 2");
  lift_for("Blue");
  EXPECT_THAT(seats(), ElementsAre("Red, ✓ ready", "Blue, choosing"));
  EXPECT_EQ(get("red", "vote"), nil);
  click("play_cast 1");
  lift_for("Red");
  EXPECT_EQ(get("red", "vote"), Value(2));
  EXPECT_EQ(get("blue", "vote"), Value(1));
}

TEST_F(AtTheScreen, AQuestionIsShownAsTypedToTheOneWhoIsAskedAndAnsweredByItsNumber) {
  sit_down(lua_game(bazaar));
  click("show_everything");
  cursor->view_as(id("red"));
  settle();
  click("play_ask");
  EXPECT_FALSE(shows("question"));
  EXPECT_EQ(label("notice_text"), "Blue is being asked something.");
  EXPECT_THAT(label("prompt").toStdString(), Not(HasSubstr("Tea")));

  click("hot_seat");
  panel->activateWindow();
  wait_until([this] { return panel->isActiveWindow(); });
  key(Qt::Key_1);
  EXPECT_EQ(get("world", "said"), nil);
  lift_for("Blue");
  EXPECT_EQ(label("speaker"), "<b>Imp</b>");
  EXPECT_EQ(label("question_text"), "<i>Tea</i> & cake?");
  EXPECT_EQ(child<QLabel>(*panel, "question_text").textFormat(), Qt::PlainText);
  EXPECT_EQ(child<QLabel>(*panel, "speaker").textFormat(), Qt::PlainText);
  EXPECT_EQ(widget("answer_1").accessibleName(), "<u>Yes</u> & more");
  key(Qt::Key_Escape);
  EXPECT_FALSE(shows("question"));
  click("back_to_question");
  key(Qt::Key_3);
  EXPECT_TRUE(shows("question"));
  key(Qt::Key_2);
  EXPECT_EQ(get("world", "said"), Value("no"));
  EXPECT_FALSE(shows("question"));
}

TEST_F(AtTheScreen, KuhnPokerIsPlayedByClicksBehindTheCurtain) {
  sit_down(load_game("kuhn-poker"), {{"hands", 3}});
  std::map<QString, int> clicked = play_to_the_end();
  EXPECT_GE(clicked["play"], 6);
  EXPECT_GE(clicked["curtain"], 4);
}

TEST_F(AtTheScreen, FlotsamIsPlayedByClicksBehindTheCurtain) {
  sit_down(load_game("flotsam"), {{"rounds", 2}, {"players", 3}});
  std::map<QString, int> clicked = play_to_the_end();
  EXPECT_GE(clicked["card"], 24);
  EXPECT_EQ(clicked["pick"], 6);
  EXPECT_EQ(clicked["end"], 6);
}

TEST_F(AtTheScreen, ADragToAFarPlaceShowsTheRouteAndSchedulesTheJourney) {
  sit_down(lua_game(road));
  const auto route = ElementsAre(std::pair(id("b"), Turn(1)), std::pair(id("c"), Turn(2)),
                                 std::pair(id("d"), Turn(5)));
  carry("mule", "d");
  EXPECT_THAT(view->aim().route.stops, route);
  EXPECT_THAT(view->aim().price.toStdString(), HasSubstr("Arrives in turn 5"));
  mouse(QEvent::MouseButtonRelease, "d");
  EXPECT_EQ(get("mule", "location"), Value(id("a")));
  EXPECT_EQ(view->marks().route.stops.back(), std::pair(id("d"), Turn(5)));
  for (int turn = 1; turn <= 5; ++turn) {
    EXPECT_NE(get("mule", "location"), Value(id("d")));
    click("end_turn");
  }
  EXPECT_EQ(get("mule", "location"), Value(id("d")));
  EXPECT_THAT(view->marks().route.stops, IsEmpty());
}

TEST_F(AtTheScreen, WithNoPathNothingChangesAndShiftPutsAThingThereAtOnce) {
  sit_down(lua_game(road));
  const Moment before = cursor->moment();
  send("mule", "e");
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("no path from a to e"));
  EXPECT_EQ(cursor->moment(), before);
  send("mule", "e", Qt::ShiftModifier);
  EXPECT_EQ(get("mule", "location"), Value(id("e")));
}

TEST_F(AtTheScreen, ALegalMoveComesBeforeAJourneyAndAPlayersViewSchedulesNone) {
  sit_down(lua_game(road));
  const Moment before = cursor->moment();
  send("hero", "a");
  EXPECT_EQ(cursor->moment(), before);
  QTest::keyClick(view, Qt::Key_Escape);
  send("hero", "c");
  EXPECT_EQ(cursor->frame()->turn->moves.back().notation, "walk hero c");
  send("hero", "a");
  EXPECT_EQ(cursor->frame()->world->all(kinds::plan).size(), 1U);
  cursor->view_as(id("red"));
  settle();
  send("mule", "d");
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("view everything"));
  EXPECT_EQ(cursor->frame()->world->all(kinds::plan).size(), 1U);
}

TEST_F(AtTheScreen, WhereRewindingIsLimitedAMoveInThePastIsRefusedUntilADesignerForks) {
  sit_down(lua_game(road));
  click("end_turn");
  click("end_turn");
  EXPECT_FALSE(shows("board_notice"));
  go("main@1");
  EXPECT_TRUE(shows("board_notice"));
  EXPECT_THAT(label("notice_text").toStdString(), HasSubstr("only to a checkpoint"));
  EXPECT_FALSE(widget("end_turn").isEnabled());
  send("hero", "c");
  EXPECT_EQ(get("hero", "location"), Value(id("b")));
  EXPECT_THAT(panel->reason().toStdString(), HasSubstr("only to a checkpoint"));
  EXPECT_EQ(document->branches().size(), 1U);
  click("fork_here");
  EXPECT_FALSE(shows("board_notice"));
  send("hero", "c");
  EXPECT_EQ(get("hero", "location"), Value(id("c")));
  EXPECT_EQ(document->branches().size(), 2U);
}

}  // namespace
}  // namespace elsewhen::test
