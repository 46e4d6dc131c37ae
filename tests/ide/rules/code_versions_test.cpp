#include <QPushButton>
#include <gmock/gmock.h>

#include "elsewhen/workbench.h"

#include "code_desk.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::HasSubstr;

TEST_F(Code, AnAppliedEditIsWrittenToTheGameAndItsReplayLandsOnTheFirstDifference) {
  rewrite(">= 99", ">= 4");
  EXPECT_TRUE(panel->has_unapplied_text());
  editor->setFocus();
  QTest::keyClick(editor, Qt::Key_Return, Qt::ControlModifier);
  settle();
  EXPECT_FALSE(panel->has_unapplied_text());
  EXPECT_EQ(on_disk(), with(">= 99", ">= 4"));
  EXPECT_EQ(edits(), 1);

  click("replay");
  EXPECT_EQ(compared, "main@4 main-2@4");
  EXPECT_EQ(here(), "main-2@4");
  EXPECT_EQ(get("pot", "coins"), Value(13));
}

TEST_F(Code, AReplayDiffersInTheCodeAloneWhateverWasDoneToTheDecks) {
  cursor->edit({{EntityId("rule:saving"), "actions", Value::list({"save"})}});
  cursor->run(4);
  settle();
  save_decks(*cursor->frame()->world, *game_folder);
  go("main@8");
  folder.write("game/game.lua", with("a coin", "one coin"));
  wait_for_code("game.lua", "one coin");
  rewrite("one coin", "some money");
  click("apply");

  for (const char* button : {"replay_from_here", "replay"}) {
    click(button);
    EXPECT_THAT(label("replay_text"), HasSubstr("Nothing differs"));
    EXPECT_EQ(cursor->moment().turn, Turn(10));
    EXPECT_EQ(get("pot", "spills"), Value(6));
  }
  EXPECT_EQ(compared, "");
}

TEST_F(Code, AReplayListsTheMovesThatAreNowIllegal) {
  game_folder.reset();
  begin(test::lua_game(test::nim), 0);
  cursor->play("take 1");
  cursor->play("take 3");
  settle();
  rewrite(".stones >= count", ".stones >= count and count < 3");
  click("apply");
  click("replay");
  EXPECT_THAT(label("replay_text"), HasSubstr("take 3 is now illegal"));
  ASSERT_EQ(problems->all().size(), 1U);
  EXPECT_EQ(problems->all().front().moment.value().turn, Turn(2));
}

TEST_F(Code, AnErrorLeadsToItsLineAndLosesNothing) {
  rewrite("self.coins +", "self.coins + +");
  Q_EMIT cursor->source_wanted("cards/extra.lua", 2);
  click("apply");
  EXPECT_EQ(panel->file(), "game.lua");
  EXPECT_EQ(panel->line(), 6);
  EXPECT_EQ(panel->error_line(), 6);
  EXPECT_TRUE(panel->text().contains("+ +"));
  EXPECT_EQ(problems->all().at(0).line, 6);
  EXPECT_EQ(on_disk(), script);
  EXPECT_EQ(edits(), 0);

  rewrite("+ +", "+ 1 +");
  click("apply");
  EXPECT_EQ(panel->error_line(), 0);
}

TEST_F(Code, OtherWorkInTheFileIsOverwrittenOnlyOnRequest) {
  rewrite("a coin", "a penny");
  folder.write("game/game.lua", with("How fast", "How quick"));
  wait_for_code("game.lua", "How quick");
  click("apply");
  EXPECT_EQ(on_disk(), with("How fast", "How quick"));
  EXPECT_THAT(label("code_conflict"), HasSubstr("game.lua"));
  click("overwrite");
  EXPECT_EQ(on_disk(), with("a coin", "a penny"));
}

TEST_F(Code, AFileKeepsItsLineEnds) {
  folder.write("game/game.lua", with("\n", "\r\n"));
  rewrite("a coin", "a penny");
  click("apply");
  EXPECT_THAT(on_disk(), HasSubstr("a penny in.\", function(self, world)\r\n"));
}

TEST_F(Code, EachSaveElsewhereMakesOneVersionAndItsOwnWritesNone) {
  Cursor second_window(*document, cursor->moment());
  const CodePanel second_panel(second_window);
  rewrite("a coin", "a penny");
  click("apply");
  save_decks(*cursor->frame()->world, *game_folder);
  save_board(*cursor->frame()->world, *game_folder);
  QTest::qWait(400);
  panel->hide();
  for (const char* word : {"ducat", "florin"}) {
    std::filesystem::rename(folder.write("game/.game.lua.tmp", with("coin in", word)),
                            folder / "game/game.lua");
    wait_for_code("game.lua", word);
  }
  folder.write("game/cards/extra.lua", std::string(extra) + "-- more\n");
  wait_for_code("cards/extra.lua", "-- more");
  EXPECT_EQ(edits(), 4);
  EXPECT_EQ(document->branches().size(), 1U);
  panel->show();
  EXPECT_TRUE(panel->text().contains("florin"));
  EXPECT_TRUE(child<QPushButton>(*panel, "replay").isVisible());
}

TEST_F(Code, ABrokenSaveIsShownAndCanBeMendedHere) {
  folder.write("game/game.lua", with("coins = 0", "coins = = 0"));
  test::wait_until([this] { return !problems->all().empty(); });
  EXPECT_EQ(panel->error_line(), 4);
  EXPECT_EQ(edits(), 0);
  rewrite("= = 0", "= 5");
  click("apply");
  EXPECT_EQ(on_disk(), with("coins = 0", "coins = 5"));
}

TEST_F(Code, AModuleThatIsNewInTheFolderCanBeRequired) {
  folder.write("game/cards/more.lua",
               "require('elsewhen').action('rest', 'Rest.', function() end)");
  rewrite("game.option", "require 'cards.more'\ngame.option");
  click("apply");
  EXPECT_NE(cursor->frame()->game->card(CardKind::action, "rest"), nullptr);
}

TEST_F(Code, ADataFileIsTakenInWatchedAndEdited) {
  folder.write("game/coins.csv", "name;worth\r\npenny;1\r\n");
  rewrite("game.option", "game.data('coins.csv', { worth = 'integer' })\ngame.option");
  click("apply");
  wait_for_code("coins.csv", "penny;1");

  folder.write("game/coins.csv", "name;worth\r\n\xE9u;2\r\n");
  wait_for_code("coins.csv", "éu;2");

  Q_EMIT cursor->source_wanted("coins.csv", 2);
  rewrite(";2", ";two");
  click("apply");
  EXPECT_EQ(panel->file(), "coins.csv");
  EXPECT_EQ(document->problems().all().back().file, "coins.csv");
  rewrite(";two", ";3");
  click("apply");
  test::wait_until([&] {
    return test::bytes_of(folder / "game/coins.csv") == "\xEF\xBB\xBFname;worth\r\néu;3\r\n";
  });
}

}  // namespace
}  // namespace elsewhen::ide
