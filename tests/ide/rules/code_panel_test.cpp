#include "ide/code_panel.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "elsewhen/workbench.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::HasSubstr;

constexpr const char* script = R"(local game = require "elsewhen"
require "cards.extra"
game.option("pace", 1, "How fast.")
game.setup(function(world) world:thing("pot", { type = "jar", coins = 0 }) end)
game.action("save", "Put a coin in.", function(self, world)
  self.coins = self.coins + (world.turn >= 99 and 10 or 1)
end)
game.rule("saving", { on = "jar", actions = { "save", "spill" } })
)";

constexpr const char* extra = R"(local game = require "elsewhen"
game.action("spill", "Count a spill.", function(self) self.spills = (self.spills or 0) + 1 end)
)";

std::string with(const char* old_text, const char* new_text) {
  return QString(script).replace(old_text, new_text).toStdString();
}

class Code : public test::Desk {
protected:
  void SetUp() override {
    game_folder = folder.write("game/game.lua", script).parent_path();
    folder.write("game/cards/extra.lua", extra);
    begin(load_game(*game_folder), 6);
  }

  void begin(const std::shared_ptr<const Rulebook>& game, std::int64_t turns) {
    start(game, turns);
    panel = &show<CodePanel>({720, 440});
    editor = &child<QWidget>(*panel, "code");
    QObject::connect(cursor.get(), &Cursor::comparison_wanted,
                     [this](const Moment& left, const Moment& right) {
                       compared = document->name(left) + " " + document->name(right);
                     });
  }

  void rewrite(const char* old_text, const char* new_text) {
    ASSERT_TRUE(panel->text().contains(old_text));
    panel->set_text(panel->text().replace(old_text, new_text));
  }

  void click(const char* button) {
    child<QAbstractButton>(*panel, button).click();
    settle();
  }

  std::string label(const char* name) const {
    return child<QLabel>(*panel, name).text().toStdString();
  }

  std::string on_disk() const { return test::bytes_of(folder / "game/game.lua"); }

  void wait_for_code(const char* file_name, const char* part) {
    test::wait_until([&] {
      const auto& files = cursor->frame()->game->source.files;
      return files.contains(file_name) && files.at(file_name).find(part) != std::string::npos;
    });
    settle();
  }

  std::ptrdiff_t edits() const {
    return std::ranges::count(cursor->frame()->turn->moves, MoveKind::edit, &Move::kind);
  }

  QStringList completions_after(const char* typed) {
    panel->set_text({});
    QTest::keyClicks(editor, typed);
    QTest::keyClick(editor, Qt::Key_Space, Qt::ControlModifier);
    settle();
    QStringList words;
    for (const QListWidget* list : editor->findChildren<QListWidget*>()) {
      for (int row = 0; list->isVisible() && row < list->count(); ++row) {
        words << list->item(row)->text();
      }
    }
    QTest::keyClick(editor, Qt::Key_Escape);
    return words;
  }

  CodePanel* panel = nullptr;
  QWidget* editor = nullptr;
  QString compared;
};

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

TEST_F(Code, TypingSurvivesOtherFilesAndOtherVersionsWhileTheRestFollowsTheCursor) {
  rewrite("a coin", "a penny");
  click("apply");
  go("main@2");
  EXPECT_EQ(panel->text().toStdString(), script);

  rewrite("a coin", "a groschen für später");
  child<QComboBox>(*panel, "code_files").setCurrentText("cards/extra.lua");
  go("main");
  EXPECT_EQ(panel->text().toStdString(), extra);
  EXPECT_TRUE(panel->has_unapplied_text());
  Q_EMIT cursor->source_wanted("game.lua", 0);
  EXPECT_EQ(panel->text().toStdString(), with("a coin", "a groschen für später"));

  click("revert");
  EXPECT_EQ(panel->text().toStdString(), with("a coin", "a penny"));
  EXPECT_FALSE(panel->has_unapplied_text());
  QTest::keyClick(editor, Qt::Key_Z, Qt::ControlModifier);
  EXPECT_THAT(panel->text().toStdString(), HasSubstr("groschen"));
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

TEST_F(Code, ItJumpsToLinesCardsAndMatches) {
  panel->hide();
  Q_EMIT cursor->source_wanted("cards/extra.lua", 2);
  panel->show();
  EXPECT_EQ(panel->file(), "cards/extra.lua");
  EXPECT_EQ(panel->line(), 2);

  auto& cards = child<QComboBox>(*panel, "code_cards");
  QTest::keyClick(&cards, Qt::Key_Down);
  EXPECT_EQ(panel->file(), "game.lua");
  EXPECT_EQ(panel->line(), 5);

  click("find");
  auto& field = child<QLineEdit>(*panel, "find_text");
  QTest::keyClicks(&field, "JAR");
  EXPECT_EQ(panel->line(), 8);
  QTest::keyClick(&field, Qt::Key_Return);
  EXPECT_EQ(panel->line(), 4);
  EXPECT_EQ(label("find_verdict"), "2 matches");
}

TEST_F(Code, ItCompletesTheApiAndTheGamesOwnWords) {
  EXPECT_EQ(completions_after("world:ch").join(' '),
            "chance character characters checkpoint choose");
  EXPECT_EQ(completions_after("game.pr").join(' '), "prereq");
  EXPECT_EQ(completions_after("world:eff").join(' '), "effective");
  EXPECT_EQ(completions_after("game.mod").join(' '), "modifier");
  EXPECT_EQ(completions_after("steps = { { wo").join(' '), "word");
  EXPECT_EQ(completions_after("self.co").join(' '), "coins");
  EXPECT_EQ(completions_after("world.options.").join(' '), "pace");
  EXPECT_EQ(completions_after("actions = { \"s").join(' '), "save spill");
  EXPECT_EQ(completions_after("-- world:").join(' '), "");
}

}  // namespace
}  // namespace elsewhen::ide
