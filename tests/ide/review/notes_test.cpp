#include <QPlainTextEdit>
#include <QTextBrowser>
#include <QToolButton>
#include <gmock/gmock.h>

#include "farm.h"
#include "review_desk.h"
#include "support/games.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ReviewNotes : public Review {
protected:
  void click_link(const QString& words) {
    auto& text = child<QTextBrowser>(*panel, "comments");
    QTextCursor at = text.document()->find(words);
    at.setPosition(at.selectionStart() + 2);
    QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, text.cursorRect(at).center());
    settle();
  }

  void write_comment(const char* text) {
    auto& field = child<QPlainTextEdit>(*panel, "comment_field");
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    settle();
  }

  std::string comments() const { return panel->comments().replace(QChar::Nbsp, ' ').toStdString(); }
};

TEST_F(ReviewNotes, NotesReadAsAPlayerWantsThem) {
  import_pgn(R"([Event "Club <b>night</b>"] [Site "Home"] [Date "2002.02.??"] [White "A & B"]
    [Black "C"] [WhiteElo "1500"] [ECO "C20"]
    1. e4! { [%eval 0.17] [%clk 0:03:00] Best <i>by</i> test. } e5 $17 ( { Or } 1... c5 ) 1-0)");
  show_panel();
  EXPECT_THAT(comments(), AllOf(HasSubstr("∓ Black is better"), HasSubstr("Result 1-0")));
  go("main@0");
  EXPECT_THAT(comments(), AllOf(HasSubstr("A & B (1500) – C"), HasSubstr("ECO C20"),
                                HasSubstr("Club <b>night</b> · Home · February 2002")));
  for (const char* moment : {"main@1", "main@1.1"}) {
    go(moment);
    EXPECT_THAT(comments(),
                AllOf(HasSubstr("! Good move"), HasSubstr("Best <i>by</i> test."),
                      HasSubstr("Eval +0.17"), HasSubstr("Clock 3:00"), Not(HasSubstr("[%"))));
  }
  go("main-1...c5");
  EXPECT_THAT(comments(), AllOf(HasSubstr("Or"), Not(HasSubstr("Black is better"))));
}

TEST_F(ReviewNotes, CommentsAreAddedEditedAndRemoved) {
  start(test::lua_game(test::farm), 2);
  show_panel();
  const Moment tip = cursor->moment();
  QTest::mouseClick(&child<QToolButton>(*panel, "add_comment"), Qt::LeftButton);
  go("main@1");
  write_comment("Two eggs");
  EXPECT_EQ(comments(), "");
  go("main@2");
  click_link("Edit");
  write_comment(" already");
  ASSERT_EQ(document->notes_at(tip).size(), 1);
  EXPECT_EQ(document->notes_at(tip).front().text, "Two eggs already");
  click_link("Remove");
  EXPECT_TRUE(document->notes_at(tip).empty());

  document->add_note({.moment = tip, .kind = "bookmark", .text = "the raid"});
  settle();
  EXPECT_THAT(comments(), HasSubstr("Bookmark the raid"));
}

}  // namespace
}  // namespace elsewhen::ide
