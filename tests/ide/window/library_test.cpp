#include <QComboBox>
#include <QLabel>
#include <QStatusBar>
#include <QTreeWidget>

#include "library_user.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

/// Whoever strikes in the third turn wins.
constexpr const char* duel = R"(local game = require "elsewhen"
game.players { "one", "two" }
game.figure("blows", "Blows struck.")
game.achievement("Victor", "Win.", { figure = "wins" })
game.action("strike", "Strike.", function(player, world)
  world:count(player, "blows")
  if world.turn == 3 then world:win(player) else world:end_turn() end
end)
game.move("strike", { actions = { "strike" } }))";

class LibraryInTheWindow : public LibraryUser {
protected:
  /// For the record, as ada against the adaptive bot. It stays open.
  void play_a_duel() {
    open(folder.write("duel.lua", duel));
    find<QAction>("for_the_record").trigger();
    find<QComboBox>("seat_one").setCurrentText("ada");
    confirm("lineup_dialog");
    for (const char* moment : {"main@2", "main@3"}) {
      cursor().play("strike");
      wait_until([&] { return here() == moment; });
      settle();
    }
  }
};

TEST_F(LibraryInTheWindow, AMatchForTheRecordSeatsTheAdaptiveBotAndOpensFromTheLibrary) {
  click("library");
  EXPECT_FALSE(find<QTreeWidget>("history").isVisible());
  click("leave_library");

  play_a_duel();
  const std::filesystem::path played = cursor().document().file();
  EXPECT_THAT(window->statusBar()->currentMessage().toStdString(),
              testing::AllOf(HasSubstr("ada 1032 (+32)"), HasSubstr("ada has earned Victor")));

  launch();
  click("library");
  EXPECT_EQ(find<QTreeWidget>("leaderboard").topLevelItem(1)->text(1), "adaptive");
  EXPECT_EQ(find<QLabel>("record").text(), "1032 · 1 won, 0 drawn, 0 lost");
  EXPECT_EQ(find<QTreeWidget>("figures").topLevelItem(0)->text(1), "2");
  EXPECT_TRUE(find<QTreeWidget>("achievements").topLevelItem(0)->text(1).startsWith("★"));
  click("open_match");
  EXPECT_EQ(cursor().document().file(), played);

  launch();
  std::filesystem::remove(played);
  click("library");
  click("open_match");
  EXPECT_THAT(find<QLabel>("trouble").text().toStdString(), HasSubstr("no longer at"));
}

TEST_F(LibraryInTheWindow, ItsListsKeepTheArrowsFromTheMatchBehindIt) {
  play_a_duel();
  activate();
  press(Qt::Key_L, Qt::ControlModifier);
  auto& leaderboard = find<QTreeWidget>("leaderboard");
  leaderboard.setFocus();
  press(Qt::Key_Down);
  EXPECT_EQ(find<QLabel>("profile_name").text(), "adaptive");
  press(Qt::Key_Up);
  EXPECT_EQ(find<QLabel>("profile_name").text(), "ada");
  EXPECT_EQ(here(), "main@3");

  press(Qt::Key_1, Qt::ControlModifier);
  EXPECT_TRUE(find<QWidget>("board").isVisible());
  press(Qt::Key_Up);
  EXPECT_EQ(here(), "main@2");
}

TEST_F(LibraryInTheWindow, AMatchThatIsOpenAlreadyGoesToTheEndOfTheListedBranch) {
  play_a_duel();
  activate();
  go_to("1");
  press(Qt::Key_L, Qt::ControlModifier);
  click("open_match");
  EXPECT_TRUE(find<QWidget>("board").isVisible());
  EXPECT_EQ(here(), "main@3");
}

}  // namespace
}  // namespace elsewhen::test
