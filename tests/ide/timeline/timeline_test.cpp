#include <QApplication>
#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QScrollBar>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "ide/timeline_panel.h"

#include "support/desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;

constexpr const char* counter = R"(
game.setup(function(world) world.globals.count = 0 end)
game.action("count", "Count.", function(_, world) world.globals.count = world.globals.count + 1 end)
game.action("copy", "Copy.", function(_, world) world.globals.copy = world.globals.count end)
game.rule("count", { actions = { "count" } })
game.rule("copy", { actions = { "copy" } })
)";

constexpr const char* opening = "1. e4 e5 (1... c5 2. Nf3 (2. c3) d6) 2. Nf3 Nc6 *";

class Tree : public Desk {
protected:
  void show_tree(QSize size = {230, 640}) {
    panel = &show<ide::TimelinePanel>(size);
    view = &child<ide::TimelineView>(*panel, "timeline");
  }

  std::optional<QPoint> node(const char* moment) const {
    return view->position_of(document->find(moment));
  }
  QPoint handle(const char* branch) const {
    return view->handle_of(document->find(branch).branch).value();
  }

  /// What the rows in view say, from the top down.
  std::vector<QString> rows() const {
    std::vector<QString> texts;
    for (int y = 8; y < view->viewport()->height(); y += 4) {
      const QString text = view->text_at({0, y});
      if (!text.isEmpty() && (texts.empty() || texts.back() != text)) {
        texts.push_back(text);
      }
    }
    return texts;
  }

  void click(const std::optional<QPoint>& at) {
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, at.value());
    settle();
  }
  void press(Qt::Key key) {
    QTest::keyClick(view, key);
    settle();
  }
  QMenu& menu_at(const std::optional<QPoint>& at) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at.value(), at.value());
    QApplication::sendEvent(view->viewport(), &event);
    return child<QMenu>(*view, "timeline_menu");
  }
  void choose(const std::optional<QPoint>& at, const char* item) {
    QMenu& menu = menu_at(at);
    QTest::mouseClick(&menu, Qt::LeftButton, {},
                      menu.actionGeometry(&child<QAction>(menu, item)).center());
    settle();
  }
  void answer(const QString& text) {
    auto& dialog = child<QInputDialog>(*view, "timeline_question");
    dialog.setTextValue(text);
    dialog.accept();
    settle();
  }
  void fork(const char* moment, const char* name) {
    go(moment);
    cursor->act("Forking", [name](Match& match, const Moment& at, const Watch&) {
      return match.fork(at, name);
    });
    settle();
  }
  void set_count(int count) {
    cursor->edit({{world_entity, "count", count}});
    settle();
  }
  void run(int turns) {
    cursor->run(turns);
    settle();
  }

  ide::TimelinePanel* panel = nullptr;
  ide::TimelineView* view = nullptr;
};

TEST_F(Tree, VariationsFollowTheirForksWithGlyphsCommentsAndTheResult) {
  import_pgn(R"([White "Red, A"] [Black "Blue, B"]
                1. e4 $16 $5 {<b>best</b> & first} e5 (1... c5?) 2. Nf3 1/2-1/2)");
  show_tree();
  EXPECT_THAT(rows(), ElementsAre("Red – Blue", "0 set-up", "1 e4!? ± <b>best</b> & first",
                                  "main-1...c5", "2 c5?", "2 e5", "3 Nf3 ½–½"));
}

TEST_F(Tree, ALaneIsUsedAgainOnceItsBranchHasEnded) {
  import_pgn("1. e4 (1. d4 d5 (1... f5)) e5 (1... c5) 2. Nf3 *");
  show_tree();
  EXPECT_LT(node("main@1").value().x(), node("main-1.d4@1").value().x());
  EXPECT_LT(node("main-1.d4@1").value().x(), node("main-1...f5@2").value().x());
  EXPECT_EQ(node("main-1.d4@1").value().x(), node("main-1...c5@2").value().x());
}

TEST_F(Tree, AClickOnAnAncestorKeepsTheBranchAndOnePastTheForkLeavesIt) {
  import_pgn(opening);
  show_tree();
  click(node("main-2.c3@3"));
  EXPECT_EQ(here(), "main-2.c3@3");
  click(node("main@1"));
  EXPECT_EQ(here(), "main-2.c3@1");
  click(node("main@2"));
  EXPECT_EQ(here(), "main@2");
}

TEST_F(Tree, AButtonReturnsToThePlayedLine) {
  import_pgn(opening);
  show_tree();
  auto& button = child<QToolButton>(*panel, "played_line");
  EXPECT_FALSE(button.isEnabled());
  go("main-2.c3@3");
  button.click();
  settle();
  EXPECT_EQ(here(), "main@3");
}

TEST_F(Tree, QuietTurnsFoldAroundForksAndTheCursor) {
  start(lua_game(counter), 200);
  show_tree();
  go("main@80");
  set_count(1000);
  run(120);
  EXPECT_THAT(rows(), ElementsAre("main", "0 set-up", "79 turns", "turn 80", "main-2",
                                  "80 world.count = 1000", "119 turns", "turn 200", "119 turns",
                                  "turn 200"));
  EXPECT_FALSE(node("main@30"));
  go("main@30");
  EXPECT_EQ(view->text_at(node("main@30").value()), "turn 30");

  click((node("main@0").value() + node("main@30").value()) / 2);
  EXPECT_TRUE(node("main@5"));
  press(Qt::Key_T);
  EXPECT_FALSE(node("main@5"));
}

TEST_F(Tree, AFoldedBranchOpensWhenTheCursorEntersIt) {
  import_pgn(opening);
  show_tree();
  click(handle("main-1...c5"));
  EXPECT_EQ(view->text_at(handle("main-1...c5")), "main-1...c5 +1 branch");
  EXPECT_FALSE(node("main-2.c3@3"));
  go("main-2.c3@3");
  EXPECT_TRUE(node("main-2.c3@3"));
  press(Qt::Key_F);
  EXPECT_FALSE(node("main-2.c3@3"));
}

TEST_F(Tree, ABranchIsNamedColouredHiddenAndBroughtBack) {
  import_pgn(opening);
  show_tree();
  go("main-2.c3@3");
  choose(handle("main-1...c5"), "rename");
  answer("<i>R&D</i>");
  const BranchId branch = document->find("<i>R&D</i>").branch;

  QMenu& menu = menu_at(view->handle_of(branch));
  child<QMenu>(menu, "colours").actions().at(3)->trigger();
  menu.close();
  settle();
  EXPECT_EQ(document->branch(branch).label.colour, "#10a57c");

  choose(view->handle_of(branch), "hide");
  EXPECT_EQ(here(), "main@1");
  EXPECT_FALSE(view->handle_of(branch));
  EXPECT_FALSE(node("main-2.c3@3"));
  child<QAction>(*panel, "show_hidden").trigger();
  EXPECT_EQ(view->text_at(view->handle_of(branch).value()), "<i>R&D</i> hidden");
  choose(view->handle_of(branch), "unhide");
  EXPECT_FALSE(document->branch(branch).label.hidden);
}

TEST_F(Tree, BookmarksAndCommentsAreMadeByKeyAndFoundAgain) {
  start(lua_game(counter), 100);
  show_tree();
  go("main@40");
  press(Qt::Key_K);
  answer("this & that");
  press(Qt::Key_C);
  answer("first");
  press(Qt::Key_C);
  answer("second");

  open();
  show_tree();
  EXPECT_EQ(view->text_at(node("main@40").value()), "turn 40 this & that second");
  child<QToolButton>(*panel, "bookmarks").click();
  auto& bookmarks = child<QMenu>(*panel, "bookmarks_menu");
  ASSERT_EQ(bookmarks.actions().size(), 1);
  EXPECT_EQ(bookmarks.actions().at(0)->text(), "this && that\tmain@40");
  bookmarks.actions().at(0)->trigger();
  bookmarks.close();
  settle();
  EXPECT_EQ(here(), "main@40");

  choose(node("main@40"), "remove_bookmark");
  press(Qt::Key_C);
  answer(" ");
  EXPECT_TRUE(document->notes_at(cursor->moment()).empty());
}

TEST_F(Tree, ANodeIsComparedWithHere) {
  import_pgn(opening);
  show_tree();
  std::vector<QString> compared;
  QObject::connect(cursor.get(), &ide::Cursor::comparison_wanted, view,
                   [&](const Moment& left, const Moment& right) {
                     compared = {document->name(left), document->name(right)};
                   });
  choose(node("main-2.c3@3"), "compare");
  EXPECT_THAT(compared, ElementsAre("main@4", "main-2.c3@3"));
}

TEST_F(Tree, TheFilterLeavesOutBranchesByHowTheyWereMade) {
  start(lua_game(counter), 4);
  show_tree();
  go("main@2");
  set_count(50);
  child<QAction>(*panel, "show_edit").trigger();
  EXPECT_TRUE(node("main-2")) << "the cursor is on it";
  go("main@4");
  EXPECT_FALSE(node("main-2"));
  child<QAction>(*panel, "show_edit").trigger();
  EXPECT_TRUE(node("main-2"));
}

TEST_F(Tree, BranchesThatReachTheSameStatsAreMarked) {
  start(lua_game(nim));
  show_tree();
  for (const char* move : {"take 1", "take 2", "take 3"}) {
    cursor->play(move);
  }
  settle();
  go("main@0");
  cursor->play("take 2");
  cursor->play("take 1");
  settle();
  EXPECT_EQ(view->meeting_of(document->find("main-2@2")), document->find("main@2"));
  EXPECT_EQ(view->meeting_of(document->find("main@2")), document->find("main-2@2"));
  EXPECT_FALSE(view->meeting_of(document->find("main-2@1")));
  press(Qt::Key_Equal);
  EXPECT_EQ(here(), "main@2");
}

TEST_F(Tree, ADeclaredPositionMeetsWhateverTheClocksSayButNotOnItsOwnLine) {
  import_pgn("1. e4 (1. Nf3 Nf6 2. Ng1 Ng8 3. e4) e5 *");
  show_tree();
  EXPECT_EQ(view->meeting_of(document->find("main-1.Nf3@5")), document->find("main@1"));
  EXPECT_FALSE(view->meeting_of(document->find("main-1.Nf3@4")));
}

TEST_F(Tree, AFailingPositionIsAProblemThatLeadsToItsLine) {
  start(lua_game(std::string("\ngame.position(function() error('lost') end)") + counter), 3);
  show_tree();
  fork("main@1", "alt");
  run(1);
  ASSERT_EQ(problems->all().size(), 1);
  EXPECT_EQ(problems->all().front().line, 2);
  EXPECT_EQ(view->meeting_of(document->find("alt@2")), document->find("main@2"));
}

TEST_F(Tree, RootsAreTitledByTheirTagsAndOnlyTheCursorsIsOpen) {
  import_pgn(R"([Event "One"] 1. e4 * [Event "Two"] 1. d4 * [Event "Three"] 1. c4 * 1. f4 *)");
  show_tree();
  EXPECT_EQ(child<QComboBox>(*panel, "roots").itemText(2), "3. Three");
  child<QToolButton>(*panel, "next_root").click();
  settle();
  EXPECT_EQ(here(), "game2@0");
  EXPECT_THAT(rows(),
              ElementsAre("One 1 turn", "Two", "0 set-up", "1 d4", "Three 1 turn", "game4 1 turn"));
  click(handle("game3") + QPoint(40, 0));
  EXPECT_EQ(here(), "game3@0");
}

TEST_F(Tree, EachDecisionOfATurnHasANodeAndTheTipHasTheResult) {
  start(lua_game(R"(
    game.players { "solo" }
    game.action("say", "Say.", function(self, world, word)
      self.said = word
      if word == "done" then world:end_turn() elseif word == "win" then world:win(self) end
    end)
    game.move("say", { choices = function() return { "one", "done", "win" } end,
                       notation = function(_, _, word) return word end, actions = { "say" } }))"));
  show_tree();
  for (const char* move : {"one", "done", "win"}) {
    cursor->play(move);
  }
  settle();
  EXPECT_THAT(rows(), ElementsAre("main", "0 set-up", "1 one", "done", "2 win solo wins"));
}

TEST_F(Tree, ForksWithNoRecordsAndForksInsideATurnAreDrawn) {
  start(lua_game(counter), 3);
  show_tree();
  fork("main@1", "empty");
  fork("main@3.1", "inside");
  run(2);
  EXPECT_THAT(rows(), ElementsAre("main", "0 set-up", "turn 1", "empty no moves yet", "turn 2",
                                  "inside", "turn 3", "turn 4", "turn 3"));
  click(node("empty"));
  EXPECT_EQ(here(), "empty@1");
}

TEST_F(Tree, TheCursorIsKeptInViewHoweverDeepItIs) {
  start(lua_game(counter), 2);
  show_tree({230, 200});
  for (int depth = 0; depth < 25; ++depth) {
    run(2);
    cursor->go(document->end_of_turn(cursor->moment().branch, cursor->moment().turn.previous()));
    set_count(-100 * depth);
    EXPECT_TRUE(view->position_of(cursor->moment()));
  }
  EXPECT_FALSE(node("main@0"));
  go("main@0");
  EXPECT_TRUE(node("main@0"));
}

TEST_F(Tree, AFileThatAnotherWritesGrowsAndCannotBeChanged) {
  start(lua_game(counter), 2);
  close();
  Match writer = Match::open(file, Access::write);
  open();
  show_tree();
  writer.run(writer.find("main"), {.turns = 1});
  wait_until([this] { return rows().back() == "turn 3"; });
  EXPECT_FALSE(child<QAction>(menu_at(node("main@1")), "comment").isEnabled());
}

}  // namespace
}  // namespace elsewhen::test
