#include <QAbstractItemView>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QStatusBar>
#include <SQLiteCpp/Database.h>

#include "elsewhen/verify.h"

#include "ide/code_panel.h"
#include "ide/game_host.h"
#include "ide/inspector_panel.h"
#include "ide/theme.h"

#include "support/games.h"
#include "user.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* two_counters = R"(local game = require "elsewhen"
game.setup(function(world) world:thing("a", { type = "c", n = 0 }); world:thing("b", { type = "c", n = 0 }) end)
game.action("count", "Count.", function(self, world)
  self.n = self.n + 1
  if world.turn == world.globals.fail_at then error("it <b>broke</b>") end
  while world.turn == world.globals.loop_at do for _ = 1, 20 do end end
end)
game.rule("count", { on = "c", actions = { "count" } })
)";

class Window : public User {
protected:
  void open_counters() { open(folder.write("counters/game.lua", two_counters).parent_path()); }

  /// The moments that a key leads through.
  std::vector<std::string> trail(int presses, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    std::vector<std::string> moments(static_cast<std::size_t>(presses));
    for (std::string& moment : moments) {
      press(key, modifiers);
      moment = here();
    }
    return moments;
  }

  void click_first_problem() {
    const auto& list = child<QAbstractItemView>(*find<QWidget>("across").parent(), "problems");
    click(*list.viewport(), list.visualRect(list.model()->index(0, 0)).center());
  }

  void set_global(const char* key, const Value& value) {
    cursor().edit({{world_entity, key, value}});
    settle();
  }
};

TEST_F(Window, TheKeysStepByMoveEffectAndTurn) {
  open_counters();
  run(2);
  set_global("mark", 1);
  EXPECT_THAT(trail(4, Qt::Key_Up), ElementsAre("main@2.2", "main@1", "main@0", "main@0"));
  EXPECT_THAT(trail(4, Qt::Key_Down, Qt::ShiftModifier),
              ElementsAre("main@1.1", "main@1", "main@2.1", "main@2.2"));
  EXPECT_EQ(cursor().selection().entity, EntityId("b"));
  EXPECT_THAT(trail(3, Qt::Key_Up, Qt::ShiftModifier),
              ElementsAre("main@2.1", "main@1", "main@1.1"));
  EXPECT_THAT(trail(3, Qt::Key_PageDown), ElementsAre("main@1", "main@2", "main@2"));
  EXPECT_THAT(trail(1, Qt::Key_PageUp), ElementsAre("main@1"));
  EXPECT_THAT(trail(1, Qt::Key_End), ElementsAre("main@2"));
  EXPECT_THAT(trail(1, Qt::Key_Z, Qt::ControlModifier), ElementsAre("main@2.2"));
  EXPECT_THAT(trail(1, Qt::Key_Home), ElementsAre("main@0"));
  EXPECT_THAT(trail(2, Qt::Key_Left, Qt::AltModifier), ElementsAre("main@2.2", "main@1"));
}

TEST_F(Window, TheKeysCrossBetweenSiblingsForksAndRoots) {
  open(folder.write(
      "tree.pgn",
      "1. e4 c5 (1... e5 2. Nf3 (2. f4 exf4) 2... Nc6) (1... e6 2. d4) 2. Nf3 *\n\n1. d4 *"));
  go_to("2");
  EXPECT_THAT(trail(3, Qt::Key_Right),
              ElementsAre("main-1...e5@2", "main-1...e6@2", "main-1...e6@2"));
  EXPECT_THAT(trail(1, Qt::Key_Left), ElementsAre("main-1...e5@2"));
  press(Qt::Key_Down);
  EXPECT_THAT(trail(1, Qt::Key_Right), ElementsAre("main-2.f4@3"));
  EXPECT_THAT(trail(3, Qt::Key_Up, Qt::ControlModifier),
              ElementsAre("main-2.f4@2", "main-2.f4@1", "main-2.f4@1"));
  EXPECT_THAT(trail(1, Qt::Key_Down, Qt::ControlModifier), ElementsAre("main-2.f4@2"));
  go_to("main@0");
  EXPECT_THAT(trail(1, Qt::Key_Right), ElementsAre("game2@0"));
}

TEST_F(Window, SpacePlaysThroughTheRecordAndASimulationGoesOn) {
  open_counters();
  run(1);
  press(Qt::Key_Home);
  press_only(Qt::Key_Space);
  wait_until([this] { return here() == "main@2"; });
  press(Qt::Key_Space);
  EXPECT_FALSE(find<QAction>("play").isChecked());
  press(Qt::Key_F10);
  EXPECT_NE(get("a", "n"), get("b", "n"));
}

TEST_F(Window, AFieldKeepsItsKeysAndAWrongMomentSaysWhatExists) {
  open_counters();
  run(2);
  go_to("w m@7");
  EXPECT_EQ(find<QLineEdit>("moment").text(), "w m@7");
  EXPECT_THAT(window->statusBar()->currentMessage().toStdString(), HasSubstr("There is only main"));
  press(Qt::Key_Up);
  EXPECT_EQ(here(), "main@2");
  press(Qt::Key_Escape);
  EXPECT_THAT(trail(1, Qt::Key_Up), ElementsAre("main@1"));
}

TEST_F(Window, TheFinderFindsEntitiesCardsAndButtonsAndAQuestionMarkListsTheKeys) {
  open_counters();
  choose("b");
  EXPECT_EQ(cursor().selection().entity, EntityId("b"));
  choose("count");
  EXPECT_EQ(cursor().selection().card, Text("count"));
  EXPECT_TRUE(find<QWidget>("rules").isVisible());
  choose("edit map");
  EXPECT_TRUE(find<QWidget>("palette").isVisible());
  press(Qt::Key_Question);
  EXPECT_TRUE(find<QDialog>("keys").isVisible());
}

TEST_F(Window, TheLayoutAndTheThemeAreRemembered) {
  open_counters();
  choose("Review layout");
  choose("light and dark");
  EXPECT_FALSE(find<ide::InspectorPanel>().isVisible());

  ide::apply_theme(false);
  ide::apply_remembered_theme();
  launch();
  const auto& recent = find<QAbstractItemView>("recent");
  click(*recent.viewport(), recent.visualRect(recent.model()->index(0, 0)).center());
  EXPECT_TRUE(ide::theme_of(find<QWidget>("board").palette()).dark);
  EXPECT_FALSE(find<ide::InspectorPanel>().isVisible());
  EXPECT_EQ(cursor().document().game_folder(), std::filesystem::canonical(folder / "counters"));
  ide::apply_theme(false);
}

TEST_F(Window, ASecondWindowShowsAnotherMomentOfTheSameMatchAndOutlivesTheFirst) {
  open_counters();
  run(3);
  press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
  std::unique_ptr<ide::MainWindow> other;
  for (QWidget* top : QApplication::topLevelWidgets()) {
    if (auto* second = qobject_cast<ide::MainWindow*>(top);
        second != nullptr && second != window.get()) {
      other.reset(second);
    }
  }
  ASSERT_TRUE(other);
  std::swap(window, other);
  activate();
  go_to("1");
  EXPECT_EQ(other->match_cursor()->moment().turn, Turn(3));
  run(1);
  EXPECT_EQ(other->match_cursor()->document().branches().size(), 2);
  other.reset();
  run(1);
  EXPECT_EQ(here(), "main-2@3");
}

TEST_F(Window, AFailingCardLeadsToItsLineAndTheTurnsBeforeItAreKept) {
  open_counters();
  set_global("fail_at", 4);
  run(10);
  EXPECT_EQ(here(), "main@3");
  EXPECT_THAT(problems(),
              ElementsAre(AllOf(HasSubstr("game.lua:5"), HasSubstr("it <b>broke</b>"))));
  click_first_problem();
  EXPECT_TRUE(find<ide::CodePanel>().isVisible());
  EXPECT_EQ(find<ide::CodePanel>().line(), 5);
}

TEST_F(Window, ALoopingCardLeavesTheWindowAliveAndCanBeStoppedOrRunsOutOfBudget) {
  open_counters();
  run(2);
  set_global("loop_at", 3);
  start_running(5);
  press_only(Qt::Key_Up);
  wait_until([this] { return here() == "main@2.2"; });
  EXPECT_EQ(cursor().document().doing(), "Running");
  press(Qt::Key_F5, Qt::ShiftModifier);
  EXPECT_THAT(problems(), IsEmpty());

  press(Qt::Key_End);
  run(5);
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("game.lua:6")));
  EXPECT_EQ(here(), "main@2");
}

TEST_F(Window, WhatCannotBeOpenedIsAProblemOnTheStartPageAndIsLeftAlone) {
  Match::create(folder / "whole.db").start(lua_game(nim), {});
  const std::string cut = bytes_of(folder / "whole.db").substr(0, 10'000);
  open(folder.write("cut.db", cut));
  open(folder.write("broken.lua", "\nif then"));
  open(folder.write("prose.pgn", "Dear all, the minutes are attached."));
  open(folder / "nothing");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("cut.db"), HasSubstr("broken.lua:2"),
                                      HasSubstr("prose.pgn"), HasSubstr("nothing")));
  EXPECT_TRUE(find<QWidget>("problems").isVisible());
  EXPECT_EQ(bytes_of(folder / "cut.db"), cut);
}

TEST_F(Window, DamageInTheMiddleOfAFileLeadsToTheLastTurnBeforeIt) {
  open_counters();
  run(6);
  const std::filesystem::path file = cursor().document().file();
  launch();
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE)
      .exec(
          "DROP TRIGGER change_rows_refuse_update;"
          "UPDATE change_rows SET new = 'x' WHERE turn = 6");
  open(file);
  EXPECT_EQ(here(), "main@0");
  ASSERT_THAT(problems(), ElementsAre(HasSubstr("main@6")));
  click_first_problem();
  EXPECT_EQ(here(), "main@5");
}

TEST_F(Window, ADroppedFileOpensAndMissingArtIsAProblem) {
  const auto game = folder.write("bare/game.lua", R"(local game = require "elsewhen"
    game.setup(function(world) world:thing("t", { type = "t", location = world:grid(2, 2)[1] }) end)
    game.look { entities = { t = { art = "art/gone.svg" } } })");
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(ide::to_qt(game))});
  QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.get(), &enter);
  QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.get(), &drop);
  wait_until([this] { return !problems().empty(); });
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("art/gone.svg")));
  EXPECT_EQ(window->problems().all().front().line, 3);
}

TEST_F(Window, AFileThatAnotherWriterHoldsOpensReadOnlyAndIsFollowed) {
  Match writer = Match::create(folder / "live.db");
  writer.start(lua_game(nim), {});
  open(folder / "live.db");
  EXPECT_TRUE(find<QLabel>("read_only").isVisible());
  EXPECT_FALSE(find<QAction>("run").isEnabled());

  writer.play(writer.find("main"), {"take 2", "take 3"});
  wait_until([this] { return here() == "main@2"; });
  EXPECT_EQ(get("heap", "stones"), Value(5));

  press(Qt::Key_Up);
  writer.play(writer.find("main"), {"take 1"});
  wait_until([this] { return cursor().document().branches().front().tip.turn == Turn(3); });
  EXPECT_EQ(here(), "main@1");
}

TEST_F(Window, QuittingDuringARunLeavesOneWholeFile) {
  open_counters();
  const std::filesystem::path file = cursor().document().file();
  start_running(1'000'000);
  wait_until([this] { return cursor().moment().turn > Turn(0); });
  window.reset();
  EXPECT_FALSE(std::filesystem::exists(file.string() + "-wal"));
  Match match = Match::open(file, Access::read);
  EXPECT_THAT(verify(match).flaws, IsEmpty());
}

class Budgeted : public User {
protected:
  ~Budgeted() override {
    window.reset();
    ide::use_budgets({});
  }
};

TEST_F(Budgeted, AWindowRunsCardsWithinTheProgramsBudgets) {
  ide::use_budgets({.instructions = 12'345});
  open(folder.write("spin.lua",
                    "local game = require 'elsewhen'\n"
                    "game.setup(function() while true do end end)"));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("its budget of 12345 instructions")));
}

}  // namespace
}  // namespace elsewhen::test
