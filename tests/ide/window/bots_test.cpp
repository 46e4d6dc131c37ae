#include <QDialog>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QStatusBar>
#include <QToolButton>
#include <QTreeView>

#include "ide/advantage_view.h"
#include "ide/reviews.h"
#include "ide/timeline_view.h"

#include "support/games.h"
#include "support/sql.h"
#include "user.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The holder has the ace, and may show it. The guesser then says whether it is the ace. If it was
/// not shown, even the right guess mostly loses.
constexpr const char* ace = R"(
game.players { "holder", "guesser" }
game.setup(function(world)
  world:pile("deck", "closed")
  world:pile("hand", "owner", { owner = "holder" })
  for rank = 1, 4 do world:thing("card" .. rank, { rank = rank, location = rank == 1 and "hand" or "deck" }) end
  world:get("holder").bot = bot
end)
game.action("say", "Say it.", function(player, world, word)
  if word == "hint" then world:reveal(world:top("hand")) end
  if player.name == "holder" then
    player.luck = word == "play" and 3 or 0
    return world:end_turn()
  end
  local is_right = (word == "ace") == (world:top("hand").rank == 1)
  world:win(world.players[is_right and world:random(1, 4) > world.players[1].luck and 2 or 1])
end)
game.move("say", {
  choices = function(player)
    return player.name == "holder" and { "play", "hint" } or { "ace", "other" }
  end,
  notation = function(_, _, word) return word end,
  actions = { "say" },
})
)";

class Opponent : public User {
protected:
  /// Opens a match of the game in which those moves have been made.
  void sit_down(const std::string& game, const std::vector<std::string>& moves = {}) {
    {
      Match match = Match::create(file, true);
      const Moment start = match.start(lua_game(game), {});
      if (!moves.empty()) {
        match.play(start, moves);
      }
    }
    open(file);
    cursor().seats().set_pace({});
  }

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

  void play(const char* move) {
    cursor().play(move);
    settle();
  }

  void review() {
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_FALSE(cursor().reviews().run().is_running());
  }

  std::string text_of(const char* label) const { return find<QLabel>(label).text().toStdString(); }
  bool shows(const char* name) const {
    const QWidget* widget = window->findChild<QWidget*>(name);
    return widget != nullptr && widget->isVisible();
  }
  std::vector<std::string> query(const std::string& text) const { return sql(file, text); }

  /// All that the timeline's rows and their tooltips say.
  std::string timeline() const {
    const auto& view = find<ide::TimelineView>("timeline");
    QStringList rows;
    for (int y = 0; y < view.height(); y += 10) {
      rows << view.text_at({60, y}) << view.description_at({60, y});
    }
    rows.removeDuplicates();
    return rows.join('\n').toStdString();
  }

  std::string action_review() const {
    const QAbstractItemModel& model = *find<QTreeView>("review").model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
      rows << model.index(row, 0).data().toString();
    }
    return rows.join('\n').toStdString();
  }

  std::optional<QPoint> on_graph(const char* moment, const char* player) const {
    return find<ide::AdvantageView>().position_of(cursor().document().find(moment),
                                                  EntityId(player));
  }

  std::filesystem::path file = folder / "match.db";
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

/// Whoever leaves a multiple of four wins, so the third and fourth moves throw the win away.
const std::vector<std::string> two_blunders{"take 2", "take 1", "take 2", "take 2", "take 3"};

TEST_F(Opponent, AReviewMarksMistakesInEveryPanelAndTheKeysLeadThroughThem) {
  sit_down(nim, two_blunders);
  press(Qt::Key_B);
  click("start_review");
  EXPECT_EQ(text_of("review_summary"), "2 blunders");
  EXPECT_THAT(timeline(), HasSubstr("3 take 2??"));
  EXPECT_THAT(action_review(), HasSubstr("take 1\nTurn 3 · first: take 2??\n"));
  EXPECT_LT(on_graph("main@2", "first").value().y(), on_graph("main@3", "first").value().y());

  press(Qt::Key_B);
  EXPECT_EQ(here(), "main@3");
  EXPECT_EQ(text_of("verdict"),
            "Blunder: take 2 leaves First a chance of 0%, where take 3 gives 100%.");
  press(Qt::Key_L);
  EXPECT_EQ(here(), "main-3-better@3");
  EXPECT_EQ(get("heap", "stones"), Value(4));
  press(Qt::Key_B);
  EXPECT_EQ(here(), "main@4");
  press(Qt::Key_B, Qt::ShiftModifier);
  EXPECT_EQ(here(), "main@3");
  click(find<ide::AdvantageView>(), on_graph("main@1", "first").value());
  EXPECT_EQ(here(), "main@1");
  EXPECT_FALSE(shows("mistake_card"));

  play("take 3");
  EXPECT_TRUE(on_graph("main@1", "first"));
  EXPECT_FALSE(on_graph("main@3", "first")) << "the graph follows the cursor's branch";
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Opponent, ARetryHidesTheAnswerAndSeatsABotUntilItIsLeft) {
  sit_down(nim, two_blunders);
  review();
  press(Qt::Key_B);
  click("retry");
  EXPECT_EQ(here(), "main-3-retry@2");
  EXPECT_EQ(text_of("verdict"), "Find a better move for First than take 2.");
  EXPECT_THAT(timeline(), Not(HasSubstr("main-3-better")));
  EXPECT_THAT(timeline(), HasSubstr("First a chance of 0%, where another move gives"));
  EXPECT_FALSE(shows("alternative_3"));
  go_to("main-3-better");
  EXPECT_EQ(here(), "main-3-retry@2");

  play("take 1");
  EXPECT_EQ(here(), "main-3-retry@4") << "the bot has answered";
  EXPECT_THAT(text_of("verdict"), HasSubstr("another move than take 1"));
  go_to("2");
  play("take 3");
  EXPECT_EQ(here(), "main-3-retry-2@4");
  EXPECT_THAT(text_of("verdict"), HasSubstr("Well found"));
  click("show_answer");
  EXPECT_THAT(timeline(), HasSubstr("main-3-better"));
  click("back_to_mistake");
  EXPECT_EQ(here(), "main@3");
  EXPECT_FALSE(cursor().seats().has_bots());
}

TEST_F(Opponent, AViewerGetsOnlyTheirOwnSideOfAReview) {
  sit_down(std::string("local bot") + ace, {"hint", "other"});
  review();
  EXPECT_EQ(text_of("review_summary"), "2 blunders");
  EXPECT_THAT(timeline(), HasSubstr("main-1-better"));

  cursor().view_as(EntityId("guesser"));
  settle();
  EXPECT_EQ(text_of("review_summary"), "1 blunder");
  EXPECT_TRUE(on_graph("main@0", "guesser"));
  EXPECT_FALSE(on_graph("main@0", "holder"));
  EXPECT_THAT(timeline(), Not(testing::AnyOf(HasSubstr("better"), HasSubstr("hint?"))));
  EXPECT_THAT(action_review(), Not(HasSubstr("hint?")));
  press(Qt::Key_B);
  EXPECT_THAT(text_of("verdict"), HasSubstr("where ace gives 100%"));
  EXPECT_FALSE(shows("better_line"));
  for (const Qt::Key key : {Qt::Key_L, Qt::Key_Right}) {
    press(key);
    EXPECT_EQ(here(), "main@2");
  }
  press(Qt::Key_Up, Qt::ControlModifier);
  EXPECT_EQ(here(), "main@2") << "a fork would tell where the other went wrong";
}

TEST_F(Opponent, AReviewCanBeStoppedAndLetsTheMatchBePlayedMeanwhile) {
  sit_down(std::string("local bot") + ace, {"play"});
  click("curtain");
  cursor().reviews().start(600);
  wait_until([this] { return cursor().reviews().run().moves_left() == 2; });
  cursor().play("ace");
  wait_until([this] { return here() == "main@2"; });
  click("start_review");
  EXPECT_FALSE(cursor().reviews().run().is_running());
  EXPECT_THAT(problems(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
