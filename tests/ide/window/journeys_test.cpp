#include <QAbstractItemView>

#include "ide/board_panel.h"
#include "ide/board_view.h"
#include "ide/chart_panel.h"
#include "ide/chart_view.h"
#include "ide/code_panel.h"
#include "ide/compare_panel.h"
#include "ide/inspector_panel.h"
#include "ide/review_panel.h"
#include "ide/rules_panel.h"

#include "support/process.h"
#include "support/sql.h"
#include "user.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Journey : public User {
protected:
  ide::BoardView& board() const { return find<ide::BoardPanel>().view(); }
  QPoint square(const char* name) const { return board().position_of(EntityId(name)); }

  void drag_on(QWidget& widget, QPoint from, QPoint to) {
    drag(widget, from, to);
    settle();
  }

  /// Through the editor's own Find, which leaves the words selected.
  void type_over(const QString& words, const QString& others) {
    press(Qt::Key_F, Qt::ControlModifier);
    type(words);
    press(Qt::Key_Escape);
    type(others);
  }
};

TEST_F(Journey, ADesignerTakesMalariaOutComparesNewCodeAndSavesTheDecks) {
  click("sickle");
  run(200);
  EXPECT_EQ(here(), "main@200");
  go_to("80");

  choose("Rules");
  auto& rules = find<ide::RulesPanel>();
  drag_on(find<QWidget>("rules"), rules.card_rect("malaria", "malaria").center(),
          rules.stock_rect().center());
  EXPECT_EQ(here(), "main-2@80");
  EXPECT_EQ(get("rule:malaria", "actions"), Value::list({}));
  run(120);

  const ide::ChartView& chart = find<ide::ChartPanel>().view();
  ASSERT_TRUE(chart.isVisible());
  EXPECT_EQ(chart.stat(), (StatName{world_entity, "share"}));
  ASSERT_EQ(chart.lines().size(), 2);
  EXPECT_NEAR(chart.lines()[0].value_at(Turn(200)).value(), 0.23, 0.1);
  EXPECT_LT(chart.lines()[1].value_at(Turn(200)).value(), 0.08);

  choose("Code");
  type_over("self.age + 1", "self.age + (world.turn == 30 and 2 or 1)");
  press(Qt::Key_Return, Qt::ControlModifier);
  click("replay");
  const auto& compare = find<ide::ComparePanel>();
  ASSERT_TRUE(compare.isVisible());
  EXPECT_EQ(compare.left().turn, Turn(30));
  EXPECT_EQ(compare.right().turn, Turn(30));
  EXPECT_NE(compare.left().branch, compare.right().branch);
  EXPECT_GT(find<QAbstractItemView>("differences").model()->rowCount(), 0);

  go_to("main-2");
  choose("Rules");
  const std::string code = bytes_of(own_folder() / "sickle" / "game.lua");
  click("save_decks");
  EXPECT_EQ(bytes_of(own_folder() / "sickle" / "game.lua"), code);
  EXPECT_THAT(problems(), IsEmpty());

  const std::string file = (folder / "saved.db").string();
  const Words command{"run", own_folder() / "sickle", "-o", file, "--turns", "20"};
  ASSERT_EQ(Process(folder.path(), command).wait().status, 0);
  EXPECT_THAT(sql(file, "SELECT DISTINCT card FROM effects WHERE card IN ('malaria', 'mate')"),
              ElementsAre("mate"));
}

constexpr const char* annotated_game = R"([Event "A <b>bold</b> & short game"]
[Result "*"]

1. e4 {The king's pawn.} e5 (1... c5 {A <i>sharper</i> reply.} 2. Nf3 d6) 2. Nf3 $1 Nc6 3. Bb5 *
)";

TEST_F(Journey, APlayerStudiesAGameTriesAMoveAndFindsItAllAgain) {
  const auto pgn = folder.write("my study.pgn", annotated_game);
  open(pgn);
  const auto comments = [this] { return find<ide::ReviewPanel>().comments().toStdString(); };
  EXPECT_EQ(here(), "main@0");
  EXPECT_THAT(comments(), HasSubstr("A <b>bold</b> & short game"));
  EXPECT_FALSE(find<ide::InspectorPanel>().isVisible());

  press(Qt::Key_Down);
  EXPECT_THAT(comments(), HasSubstr("The king's pawn."));
  press(Qt::Key_Down);
  press(Qt::Key_Right);
  EXPECT_EQ(here(), "main-1...c5@2");
  EXPECT_THAT(comments(), HasSubstr("A <i>sharper</i> reply."));
  press(Qt::Key_Down);
  press(Qt::Key_M);
  press(Qt::Key_Up);
  EXPECT_EQ(here(), "main@2");

  click(board(), square("f1"));
  hover(board(), square("f3"));
  settle();
  EXPECT_THAT(find<ide::BoardPanel>().reason().toStdString(), HasSubstr("diagonal"));
  press(Qt::Key_Escape);
  drag_on(board(), square("f1"), square("c4"));
  EXPECT_EQ(here(), "main-2@3");
  press(Qt::Key_B, Qt::ControlModifier);
  EXPECT_THAT(problems(), IsEmpty());

  launch();
  open(pgn);
  EXPECT_EQ(here(), "main-2@3");
  EXPECT_EQ(get("white_bishop_f1", "location"), Value(EntityId("c4")));
  EXPECT_EQ(cursor().document().branches().size(), 3);
  press(Qt::Key_Home);
  choose("main-2@3");
  EXPECT_EQ(here(), "main-2@3");
}

TEST_F(Journey, ADeveloperQueriesARunningMatchAndAsksWhy) {
  click("walkers");
  start_running(1'000'000);
  wait_until([this] { return cursor().document().branches().front().tip.turn > Turn(5); });

  press_only(Qt::Key_7, Qt::ControlModifier);
  find<QWidget>("sql").setFocus();
  press_only(Qt::Key_A, Qt::ControlModifier);
  type(
      "SELECT * FROM state WHERE branch = 'main' AND turn = 4 AND entity = 'w7' AND key = "
      "'energy'");
  press_only(Qt::Key_Return, Qt::ControlModifier);
  const auto& rows = find<QAbstractItemView>("rows");
  wait_until([&rows] { return rows.model()->rowCount() == 1; });
  click_only(*rows.viewport(), rows.visualRect(rows.model()->index(0, 4)).center());
  wait_until([this] { return here() == "main@4"; });
  EXPECT_EQ(get("w7", "energy"), Value(4));

  press_only(Qt::Key_W);
  const auto& inspector = find<ide::InspectorPanel>();
  wait_until([&] { return !inspector.answer().isEmpty() && here() == "main@4.14"; });
  EXPECT_EQ(cursor().selection().effect, 7);
  EXPECT_EQ(cursor().selection().card, Text("wander"));
  EXPECT_THAT(inspector.answer().toStdString(), HasSubstr("Step to a neighbouring place"));

  click_only(find<QWidget>("why_source"));
  const auto& code = find<ide::CodePanel>();
  wait_until([&code] { return code.isVisible(); });
  EXPECT_THAT(code.text().split('\n').at(code.line() - 1).toStdString(),
              HasSubstr("game.action(\"wander\""));

  EXPECT_EQ(cursor().document().doing(), "Running");
  press(Qt::Key_F5, Qt::ShiftModifier);
  EXPECT_EQ(here(), "main@4.14");
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Journey, ANewGameGrowsFromNothing) {
  click("new_game");
  wait_until([] {
    return QApplication::activeModalWidget() != nullptr && QApplication::focusWidget() != nullptr;
  });
  type("glade");
  press(Qt::Key_Return);
  activate();
  ASSERT_TRUE(std::filesystem::exists(own_folder() / "glade" / "game.lua"));

  click("draw_map");
  const auto put_down = [this](const char* from_palette, QPoint on_board) {
    auto& piece = find<QWidget>(from_palette);
    drag_on(piece, piece.rect().center(), piece.mapFromGlobal(board().mapToGlobal(on_board)));
  };
  put_down("palette_place", board().rect().center() - QPoint(90, 0));
  put_down("palette_place", board().rect().center() + QPoint(90, 0));
  const std::vector<EntityId> places = cursor().frame()->world->all("place");
  ASSERT_EQ(places.size(), 2);
  put_down("palette_thing", board().position_of(places[0]));
  click("two_way_tool");
  drag_on(board(), board().position_of(places[0]), board().position_of(places[1]));
  const std::string thing = cursor().frame()->world->all("thing").at(0).str();

  choose("Code");
  press(Qt::Key_End, Qt::ControlModifier);
  type(
      "game.action('tire', 'Count a step.', function(self) self.steps = (self.steps or 0) + 1 "
      "end)");
  press(Qt::Key_Return, Qt::ControlModifier);

  choose("Rules");
  click("new_rule");
  QTest::keyClicks(&find<QWidget>("rule_name"), "roam");
  QTest::keyClicks(&find<QWidget>("rule_on"), "thing");
  click("rule_ok");
  activate();
  auto& rules = find<ide::RulesPanel>();
  for (const char* card : {"wander", "tire"}) {
    drag_on(find<QWidget>("rules"), rules.stock_card_rect(card).center(),
            rules.deck_rect("roam", CardKind::action).center());
  }

  run(3);
  EXPECT_EQ(here(), "main@3");
  EXPECT_EQ(get(thing, "steps"), Value(3));
  EXPECT_EQ(get(thing, "location"), Value(places[1]));
  EXPECT_THAT(problems(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
