#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <gmock/gmock.h>

#include "code_desk.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::HasSubstr;

class CodeEditing : public Code {
protected:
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
};

TEST_F(CodeEditing, TypingSurvivesOtherFilesAndOtherVersionsWhileTheRestFollowsTheCursor) {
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

TEST_F(CodeEditing, ItJumpsToLinesCardsAndMatches) {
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

TEST_F(CodeEditing, ItCompletesTheApiAndTheGamesOwnWords) {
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
