#include "ide/rules_panel.h"

#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "ide/code_panel.h"

#include "support/desk.h"
#include "support/games.h"
#include "support/hearth.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::ElementsAre;
using testing::HasSubstr;

/// Each action writes its own name into `world.log`, which so shows the running order.
constexpr const char* letters = R"(
for _, letter in ipairs { "a", "b", "c", "d" } do
  game.action(letter, "Writes <b>" .. letter, function(_, world)
    world.globals.log = (world.globals.log or "") .. letter
  end)
end
game.prereq("always", "It is so.", function() return true end)
game.rule("second", { actions = { "b", "c" } })
game.rule("third", { prereqs = { "always" }, actions = { "d" } })
game.rule("first", { priority = 5, actions = { "a" } })
)";

class Rules : public test::Desk {
protected:
  void begin(const std::shared_ptr<const Rulebook>& game, std::int64_t turns = 0) {
    start(game, turns);
    show_panel();
  }

  void show_panel() {
    panel = &show<RulesPanel>({720, 440});
    table = &child<QWidget>(*panel, "rules");
    QObject::connect(cursor.get(), &Cursor::said,
                     [this](const QString& text) { said = text.toStdString(); });
  }

  void drag(const QRect& from, QPoint to) {
    ASSERT_FALSE(from.isEmpty());
    test::drag(*table, from.center(), to);
    settle();
  }

  void click(const QRect& rect) { QTest::mouseClick(table, Qt::LeftButton, {}, rect.center()); }

  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(table, key, modifiers);
    settle();
  }

  void choose_from_menu(const QRect& on, const char* command) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, on.center(), table->mapToGlobal(on.center()));
    QApplication::sendEvent(table, &event);
    auto& menu = child<QMenu>(*panel, "rules_menu");
    child<QAction>(menu, command).trigger();
    menu.close();
    settle();
  }

  void give_argument(const char* field, const char* text) {
    auto& line = child<QLineEdit>(*QApplication::activePopupWidget(), field);
    line.setText(text);
    QTest::keyClick(&line, Qt::Key_Return);
    settle();
  }

  /// The actions of one more turn, in the order they ran.
  std::string next_turn() {
    const std::size_t before = log().size();
    cursor->run(1);
    settle();
    return log().substr(before);
  }

  std::string log() const {
    return get("world", "log").is_nil() ? "" : to_label(get("world", "log"));
  }

  std::ptrdiff_t edits() const {
    return std::ranges::count(cursor->frame()->turn->moves, MoveKind::edit, &Move::kind);
  }

  RulesPanel* panel = nullptr;
  QWidget* table = nullptr;
  std::string said;
};

TEST_F(Rules, DraggingACardOutInThePastMakesABranchWhoseDecksCanBeSaved) {
  game_folder = folder / "sickle";
  std::filesystem::copy(test::checkout() / "examples" / "sickle", *game_folder,
                        std::filesystem::copy_options::recursive);
  const std::string code = test::bytes_of(*game_folder / "game.lua");
  begin(load_game(*game_folder), 6);
  go("main@3");

  drag(panel->card_rect("malaria", "malaria"), panel->stock_rect().center());
  EXPECT_EQ(here(), "main-2@3");
  EXPECT_EQ(get("rule:malaria", "actions"), Value::list({}));
  EXPECT_EQ(edits(), 1);
  child<QToolButton>(*panel, "save_decks").click();
  settle();

  EXPECT_EQ(test::Table(load_game(*game_folder)).get("rule:malaria", "actions"), Value::list({}));
  EXPECT_EQ(test::bytes_of(*game_folder / "game.lua"), code);
  go("main");
  EXPECT_FALSE(panel->card_rect("malaria", "malaria").isEmpty());
}

TEST_F(Rules, AllOfSickleIsInViewInTheSmallestWindow) {
  begin(load_game("sickle"));
  const QRect first = panel->rule_rect("live");
  EXPECT_TRUE(table->rect().contains(panel->card_rect("census", "census")));
  EXPECT_EQ(panel->rule_rect("live"), first);
  EXPECT_FALSE(child<QWidget>(*panel, "rules_scroll").isVisible());
}

TEST_F(Rules, ACardLandsInTheGapThatItIsDroppedInAsOneEdit) {
  begin(test::lua_game(letters));
  drag(panel->stock_card_rect("d"), panel->card_rect("second", "c").topLeft() + QPoint(5, 30));
  EXPECT_EQ(next_turn(), "abdcd");
  drag(panel->card_rect("second", "b"),
       panel->card_rect("second", "c").topRight() + QPoint(-5, 30));
  EXPECT_EQ(next_turn(), "adcbd");
  drag(panel->card_rect("second", "c"), panel->card_rect("first", "a").topLeft() + QPoint(5, 30));
  EXPECT_EQ(edits(), 1);
  EXPECT_EQ(next_turn(), "cadbd");
}

TEST_F(Rules, TheWrongDeckRefusesACardAndPuttingOneBackRecordsNothing) {
  begin(test::lua_game(letters));
  drag(panel->card_rect("third", "d"), panel->deck_rect("third", CardKind::prereq).center());
  EXPECT_EQ(said, "d belongs with the actions, not the prereqs.");
  const QRect card = panel->card_rect("second", "b");
  drag(card, card.center() + QPoint(20, 20));
  drag(panel->stock_card_rect("a"), panel->stock_rect().bottomLeft() + QPoint(20, -5));
  EXPECT_EQ(edits(), 0);
}

TEST_F(Rules, ARuleTakesItsNeighboursPriorityOnlyWhenItMust) {
  begin(test::lua_game(letters));
  drag(panel->rule_rect("third"), panel->rule_rect("second").topLeft() + QPoint(5, 5));
  EXPECT_EQ(get("rule:third", "priority"), Value(0));
  EXPECT_EQ(next_turn(), "adbc");
  drag(panel->rule_rect("second"), panel->rule_rect("first").topLeft() + QPoint(5, 5));
  EXPECT_EQ(get("rule:second", "priority"), Value(5));
  EXPECT_EQ(next_turn(), "bcad");
  drag(panel->rule_rect("second"), {300, table->height() - 2});
  EXPECT_EQ(next_turn(), "adbc");
}

TEST_F(Rules, TheKeysDoWhatTheMouseDoesEvenWhenTheyAreAheadOfTheFrame) {
  begin(test::lua_game(letters));
  press(Qt::Key_Down);
  EXPECT_EQ(cursor->selection().rule, Text("first"));
  QTest::keyClick(table, Qt::Key_Right, Qt::ShiftModifier);
  press(Qt::Key_Right, Qt::ShiftModifier);
  EXPECT_EQ(next_turn(), "bcda");
  press(Qt::Key_Space);
  EXPECT_EQ(next_turn(), "bcd");

  click(panel->card_rect("second", "b"));
  press(Qt::Key_Right);
  EXPECT_EQ(cursor->selection().card, Text("c"));
  press(Qt::Key_Left, Qt::ShiftModifier);
  EXPECT_EQ(next_turn(), "cbd");
  press(Qt::Key_Delete);
  press(Qt::Key_Delete);
  EXPECT_EQ(next_turn(), "bd");

  press(Qt::Key_A);
  auto& menu = child<QMenu>(*panel, "rules_menu");
  QTest::keyClick(&menu, Qt::Key_Down);
  QTest::keyClick(&menu, Qt::Key_Return);
  settle();
  EXPECT_EQ(next_turn(), "bcd");
}

TEST_F(Rules, TheMenuAsksWhyNotAndEditsAndDeletesARule) {
  begin(test::lua_game(letters));
  std::vector<Text> asked;
  QObject::connect(cursor.get(), &Cursor::why_not_wanted,
                   [&asked](const Text& rule) { asked.push_back(rule); });
  choose_from_menu(panel->rule_rect("third"), "why_not");
  EXPECT_THAT(asked, ElementsAre(Text("third")));

  choose_from_menu(panel->rule_rect("third"), "edit");
  child<QComboBox>(*panel, "rule_on").setEditText("ant, name: 3,4, members: red");
  child<QComboBox>(*panel, "rule_when").setEditText("moved, turn_end");
  child<QSpinBox>(*panel, "rule_priority").setValue(-2);
  child<QPushButton>(*panel, "rule_ok").click();
  settle();
  EXPECT_EQ(get("rule:third", "on"), Value::map({{1, "ant"}, {"name", "3,4"}, {"members", "red"}}));
  EXPECT_EQ(get("rule:third", "when"), Value::list({"moved", "turn_end"}));
  EXPECT_EQ(get("rule:third", "priority"), Value(-2));
  EXPECT_EQ(edits(), 1);

  choose_from_menu(panel->rule_rect("second"), "remove");
  EXPECT_EQ(next_turn(), "a");
}

TEST_F(Rules, AGameGrowsFromNothing) {
  begin(test::lua_game(""));
  cursor->edit({{EntityId("ada"), "kind", "thing"}, {EntityId("ada"), "type", "ant"}});
  auto& code = show<CodePanel>();
  child<QAction>(*panel, "new_action").trigger();
  QTest::keyClicks(&child<QWidget>(code, "code"), "tally");
  child<QPushButton>(code, "apply").click();
  settle();

  child<QToolButton>(*panel, "new_rule").click();
  child<QPushButton>(*panel, "rule_ok").click();
  EXPECT_EQ(child<QLabel>(*panel, "rule_objection").text(), "Give the rule a name.");
  QTest::keyClicks(&child<QLineEdit>(*panel, "rule_name"), "count");
  QTest::keyClicks(&child<QComboBox>(*panel, "rule_on"), "ant");
  child<QPushButton>(*panel, "rule_ok").click();
  settle();
  drag(panel->stock_card_rect("tally"), panel->deck_rect("count", CardKind::action).center());
  cursor->run(3);
  settle();
  EXPECT_EQ(get("ada", "count"), Value(3));
  EXPECT_TRUE(problems->all().empty());
}

TEST_F(Rules, CardsThatRanInTheTurnAreMarked) {
  begin(test::lua_game(letters), 1);
  EXPECT_EQ(panel->runs("second", "b"), 1);
  EXPECT_EQ(panel->runs("first", "b"), 0);
  go("main@0");
  EXPECT_EQ(panel->runs("second", "b"), 0);
}

TEST_F(Rules, AWantedCardIsFoundDespiteTheSearchAndFlipsToItsCode) {
  begin(load_game("chess"));
  auto& search = child<QLineEdit>(*panel, "stock_search");
  QTest::keyClicks(&search, "KING safe");
  EXPECT_FALSE(panel->stock_card_rect("king_is_safe").isEmpty());
  EXPECT_TRUE(panel->stock_card_rect("promote").isEmpty());

  panel->hide();
  Q_EMIT cursor->card_wanted("promote");
  panel->show();
  EXPECT_EQ(search.text(), "");
  EXPECT_EQ(cursor->selection().rule, Text("pawn"));

  auto& code = show<CodePanel>();
  press(Qt::Key_Return);
  child<QPushButton>(*panel, "open_source").click();
  EXPECT_THAT(code.text().section('\n', code.line() - 3, code.line() - 1).toStdString(),
              HasSubstr("game.action(\"promote\""));
}

TEST_F(Rules, AReadOnlyMatchSaysWhyNothingCanBeChanged) {
  start(test::lua_game(letters));
  close();
  const Match other_writer = Match::open(file, Access::write);
  open();
  show_panel();
  drag(panel->card_rect("first", "a"), panel->stock_rect().center());
  EXPECT_THAT(said, HasSubstr("read-only"));
  EXPECT_FALSE(child<QToolButton>(*panel, "new_rule").isEnabled());
  EXPECT_FALSE(child<QPushButton>(show<CodePanel>(), "apply").isEnabled());
  EXPECT_TRUE(problems->all().empty());
}

TEST_F(Rules, ArgumentsAreAskedForEditedInPlaceAndSaved) {
  game_folder = folder / "hearth";
  std::filesystem::create_directory(*game_folder);
  folder.write("hearth/game.lua", std::string("local game = require 'elsewhen'") + test::hearth);
  begin(load_game(*game_folder));
  drag(panel->stock_card_rect("warm"),
       panel->card_rect("warm", "warm(2)").topRight() + QPoint(-5, 30));
  ASSERT_NE(QApplication::activePopupWidget(), nullptr);
  give_argument("argument_by", "");
  EXPECT_EQ(child<QLabel>(*panel, "argument_outcome").text(), "Give by a value.");
  EXPECT_EQ(edits(), 0);
  give_argument("argument_by", "10");

  click(panel->card_rect("warm", "warm(1)"));
  press(Qt::Key_F2);
  ASSERT_NE(QApplication::activePopupWidget(), nullptr);
  give_argument("argument_by", "4");
  const Value deck = Value::list({"warm(4, 99)", "warm(2)", "warm(10, 99)"});
  EXPECT_EQ(get("rule:warm", "actions"), deck);
  EXPECT_EQ(edits(), 2);

  cursor->play("light 1 room");
  child<QToolButton>(*panel, "save_decks").click();
  settle();
  EXPECT_EQ(get("room", "warmth"), Value(16));
  EXPECT_EQ(panel->runs("warm", "warm(2)"), 1);
  EXPECT_EQ(panel->runs("warm", "warm(1)"), 0);
  EXPECT_EQ(test::Table(load_game(*game_folder)).get("rule:warm", "actions"), deck);
}

TEST_F(Rules, MovesModifiersAndBeforeRulesSayWhatTheyAreAndCanBeFilteredFor) {
  begin(test::lua_game(test::hearth));
  EXPECT_EQ(panel->summary("light"), "by any player · picks size → at · costs 2 oil");
  EXPECT_EQ(panel->summary("glow"), "changes light · from lamp");
  EXPECT_EQ(panel->summary("damp"), "on anything · before warm");

  child<QLineEdit>(*panel, "rule_filter").setText("modifier");
  EXPECT_TRUE(panel->rule_rect("light").isEmpty());
  EXPECT_TRUE(panel->deck_rect("glow", CardKind::action).isEmpty());
  click(panel->card_rect("glow", "glow"));
  press(Qt::Key_Space);
  EXPECT_EQ(get("rule:glow", "enabled"), Value(false));

  cursor->select({.card = "warm(by=2, limit=99)", .rule = "warm"});
  EXPECT_EQ(table->accessibleDescription(), "warm warm(2)");
}

}  // namespace
}  // namespace elsewhen::ide
