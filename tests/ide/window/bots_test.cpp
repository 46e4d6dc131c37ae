#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QStatusBar>

#include "seated_user.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Opponent : public SeatedUser {
protected:
  /// Through the menu. It does not wait for the bot.
  void seat(const char* player, const char* item) {
    click_only(find<QWidget>("seats"));
    auto& menu = find<QMenu>("seats_menu");
    child<QAction>(child<QMenu>(menu, (std::string("seat_") + player).c_str()), item).trigger();
    menu.hide();
    activate();
  }

  void seat_typed(const char* player, const QString& name) {
    seat(player, "typed");
    auto& dialog = find<QInputDialog>("bot_name_dialog");
    dialog.setTextValue(name);
    dialog.accept();
    activate();
  }

  std::vector<std::string> query(const std::string& text) const { return sql(file, text); }
};

TEST_F(Opponent, ABotAnswersEachMoveAtTheTipButNeverInThePast) {
  sit_down(nim, {"take 1", "take 1", "take 1"});
  go_to("main@1");
  seat("second", "mcts");
  settle();
  EXPECT_EQ(here(), "main@1");
  EXPECT_THAT(query("SELECT last_turn FROM branches"), ElementsAre("3"));

  go_to("main");
  EXPECT_EQ(here(), "main@4");
  EXPECT_EQ(get("heap", "stones"), Value(4)) << "it leaves a multiple of four";
  go_to("main@0");
  play("take 3");
  EXPECT_EQ(here(), "main-2@2");
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Opponent, BotsPlayEachOtherUnlessTheyArePaused) {
  sit_down(nim);
  seat("second", "level:1");
  settle();
  press(Qt::Key_P);
  seat("first", "random");
  settle();
  EXPECT_EQ(here(), "main@0");
  play("take 1");
  EXPECT_EQ(here(), "main@1") << "a person may move for a paused bot";
  press(Qt::Key_P);
  EXPECT_EQ(get("heap", "stones"), Value(0));
  EXPECT_THAT(query("SELECT branch FROM branches"), ElementsAre("main"));
}

TEST_F(Opponent, AThinkingBotShowsItAndIsInterruptedByAStepBackOrByClosing) {
  // The die leaves nothing to prove, so the bot would use all its time.
  sit_down(R"(game.players { "a", "b" }
game.action("roll", "", function(player, world)
  if world:random(1, 9) == 1 and world.turn > 2 then world:win(player) else world:end_turn() end
end)
game.move("roll", { choices = { 1, 2 }, actions = { "roll" } }))",
           {"roll 1"});
  seat_typed("b", "mcts:time=600");
  const auto is_thinking = [this] {
    return text_of("to_move") == "B is thinking…" && cursor().offer() &&
           !cursor().offer()->may_decide;
  };
  wait_until(is_thinking);
  cursor().play("roll 2");
  EXPECT_THAT(window->statusBar()->currentMessage().toStdString(), HasSubstr("the bot's move"));
  press(Qt::Key_Up);
  EXPECT_EQ(text_of("to_move"), "A to move");
  press_only(Qt::Key_Down);
  wait_until(is_thinking);
  press(Qt::Key_F5, Qt::ShiftModifier);
  EXPECT_TRUE(cursor().seats().is_paused());
  press_only(Qt::Key_P);
  wait_until(is_thinking);
  EXPECT_THAT(problems(), IsEmpty());
  window.reset();
  EXPECT_THAT(query("SELECT last_turn FROM branches"), ElementsAre("1"));
}

TEST_F(Opponent, AWrongNameAndAFailingScriptReachTheProblems) {
  sit_down(nim, {"take 1"});
  seat_typed("second", "mtcs");
  settle();
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("mtcs")));
  EXPECT_EQ(cursor().seats().people().size(), 2U);

  seat("second", "script");
  auto& dialog = find<QFileDialog>("script_dialog");
  Q_EMIT dialog.fileSelected(ide::to_qt(folder.write("my bot.lua", "error('no idea')")));
  dialog.close();
  settle();
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("mtcs"), HasSubstr("no idea")));
  EXPECT_THAT(query("SELECT result FROM branches"), ElementsAre("first"));
}

TEST_F(Opponent, OnePersonAgainstTheGamesOwnBotKeepsTheirViewWithoutACurtain) {
  sit_down(std::string("local bot = 'random'") + ace);
  EXPECT_EQ(here(), "main@1");
  EXPECT_EQ(cursor().frame()->viewer, EntityId("guesser"));
  EXPECT_FALSE(shows("curtain"));
  EXPECT_TRUE(cursor().offer().value().may_decide);
}

TEST_F(Opponent, AMatchCannotSeatAScriptFromOutsideItself) {
  const std::string outside = folder.write("private.lua", "error('ran outside')").string();
  sit_down("local bot = '" + outside + "'" + ace);
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("there is no bot")));
  EXPECT_EQ(here(), "main@0");
}

TEST_F(Opponent, SeatingABotInAHotSeatMatchTurnsTheViewToThePersonWhoIsLeft) {
  sit_down(std::string("local bot") + ace);
  click("curtain");
  EXPECT_EQ(cursor().frame()->viewer, EntityId("holder"));
  seat("holder", "random");
  settle();
  EXPECT_EQ(here(), "main@1");
  EXPECT_EQ(cursor().frame()->viewer, EntityId("guesser"));
  EXPECT_FALSE(shows("curtain"));
}

}  // namespace
}  // namespace elsewhen::test
