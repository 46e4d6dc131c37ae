#include "ide/inspector_panel.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QSlider>
#include <QStringListModel>
#include <QTableView>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include "farm.h"
#include "support/desk.h"
#include "support/games.h"
#include "support/hearth.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::AllOf;
using testing::HasSubstr;

class Inspector : public test::Desk {
protected:
  void inspect(std::int64_t turns, const Settings& settings = {}) {
    start(test::lua_game(test::farm), turns, settings);
    show_panel();
  }

  void show_panel() {
    cursor->select_entity(fox);
    panel = &show<InspectorPanel>({320, 500});
    view = &child<QTableView>(*panel, "stats");
    new QAbstractItemModelTester(view->model(),
                                 QAbstractItemModelTester::FailureReportingMode::Fatal, panel);
  }

  void click(QPoint at) {
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, at);
    settle();
  }

  void press(const char* button) {
    QTest::mouseClick(&child<QAbstractButton>(*panel, button), Qt::LeftButton);
    settle();
  }

  QLineEdit& open_editor(const Key& key) {
    click(panel->value_area(key).center());
    QTest::mouseDClick(view->viewport(), Qt::LeftButton, {}, panel->value_area(key).center());
    return child<QLineEdit>(*panel, "stat_field");
  }

  void type(const Key& key, const QString& text) {
    QTest::keyClicks(&open_editor(key), text + '\r');
    settle();
  }

  QModelIndex cell(const QString& text) const {
    return view->model()->match(view->model()->index(0, 1), Qt::DisplayRole, text).value(0);
  }

  std::ptrdiff_t edits() const {
    return std::ranges::count(cursor->frame()->turn->moves, MoveKind::edit, &Move::kind);
  }
  std::string answer() const { return panel->answer().toStdString(); }

  const EntityId fox{"fox"};
  InspectorPanel* panel = nullptr;
  QTableView* view = nullptr;
};

TEST_F(Inspector, EachCommitIsOneEditThatKeepsTheType) {
  inspect(1);
  type("hunger", "9007199254740993");
  type("luck", "2");
  type("cry", "12");
  type("bag", R"([3, "x"])");
  type("location", "ya");
  click(panel->value_area("sly").topLeft() + QPoint(20, 10));
  EXPECT_EQ(get("fox", "hunger"), Value(9007199254740993));
  EXPECT_EQ(get("fox", "luck"), Value(2.0));
  EXPECT_EQ(get("fox", "cry"), Value("12"));
  EXPECT_EQ(get("fox", "bag"), Value::list({3, "x"}));
  EXPECT_EQ(get("fox", "location"), Value(EntityId("yard")));
  EXPECT_EQ(get("fox", "sly"), Value(false));
  EXPECT_EQ(edits(), 6);
}

TEST_F(Inspector, WhatDoesNotFitOrChangesNothingRecordsNothing) {
  inspect(1);
  const QSignalSpy said(cursor.get(), &Cursor::said);
  type("hunger", "2.5");
  type("luck", "inf");
  type("bag", "[1,");
  type("location", "nowhere");
  EXPECT_EQ(said.size(), 4);
  type("cry", "");
  QLineEdit& field = open_editor("hunger");
  QTest::keyClicks(&field, "7");
  QTest::keyClick(&field, Qt::Key_Escape);
  settle();
  EXPECT_EQ(panel->findChild<QLineEdit*>("stat_field"), nullptr);
  EXPECT_EQ(edits(), 0);
}

TEST_F(Inspector, ASliderRecordsOnceOnRelease) {
  inspect(1);
  open_editor("luck");
  settle();
  auto& slider = child<QSlider>(*panel, "stat_slider");
  test::drag(slider, slider.rect().center(), {slider.width() + 20, slider.height() / 2});
  settle();
  EXPECT_EQ(get("fox", "luck"), Value(1.0));
  EXPECT_EQ(edits(), 1);
}

TEST_F(Inspector, AnOpenEditorSurvivesTheFramesOfARun) {
  inspect(1);
  QTest::keyClicks(&open_editor("hunger"), "4");
  cursor->run(5);
  settle();
  QTest::keyClicks(&child<QLineEdit>(*panel, "stat_field"), "2\r");
  settle();
  EXPECT_EQ(cursor->moment().turn, Turn(6));
  EXPECT_EQ(get("fox", "hunger"), Value(42));
}

TEST_F(Inspector, StatsAreAddedAndRemoved) {
  inspect(1);
  press("add_stat");
  QTest::keyClicks(&child<QLineEdit>(*panel, "new_stat_key"), "home");
  QTest::keyClicks(&child<QLineEdit>(*panel, "new_stat_value"), "@den\r");
  settle();
  EXPECT_EQ(get("fox", "home"), Value(EntityId("den")));
  EXPECT_EQ(view->currentIndex().siblingAtColumn(0).data().toString(), "home");
  QTest::keyClick(view, Qt::Key_Delete);
  settle();
  EXPECT_EQ(get("fox", "home"), nil);
  EXPECT_EQ(edits(), 2);
}

TEST_F(Inspector, TheEnginesStatsComeOnRequestAndCannotBeChanged) {
  inspect(1);
  cursor->select_entity(std::nullopt);
  EXPECT_TRUE(panel->value_area("_seed").isNull());
  press("engine_stats");
  click(panel->value_area("_seed").center());
  EXPECT_EQ(cursor->selection().key, Key("_seed"));
  QTest::keyClick(view, Qt::Key_Return);
  QTest::keyClick(view, Qt::Key_Delete);
  settle();
  EXPECT_EQ(panel->findChild<QLineEdit*>("stat_field"), nullptr);
  EXPECT_EQ(edits(), 0);
}

TEST_F(Inspector, AFileThatAnotherIsWritingCannotBeEdited) {
  start(test::lua_game(test::farm), 1);
  close();
  const Match writer = Match::open(file, Access::write);
  open();
  show_panel();
  const QSignalSpy said(cursor.get(), &Cursor::said);
  click(panel->value_area("sly").topLeft() + QPoint(20, 10));
  EXPECT_EQ(said.value(0).value(0).toString(), document->read_only_reason());
  EXPECT_FALSE(child<QToolButton>(*panel, "add_stat").isEnabled());
  close();
}

TEST_F(Inspector, LinksAndThePickerLeadToOtherEntities) {
  inspect(0, {{"hens", 120}});
  click(panel->value_area("location").topRight() + QPoint(-10, 10));
  EXPECT_EQ(cursor->selection().entity, EntityId("den"));
  click(view->visualRect(cell("fox")).center());
  EXPECT_EQ(cursor->selection().entity, fox);

  auto& picker = child<QLineEdit>(*panel, "entity_picker");
  QTest::keyClicks(&picker, "HEN11");
  settle();
  EXPECT_EQ(picker.findChild<QStringListModel*>()->rowCount(), 11);
  picker.clear();
  QTest::keyClicks(&picker, "ard\r");
  settle();
  EXPECT_EQ(child<QWidget>(*panel, "inspected").accessibleName(), "yard");
  click(view->visualRect(cell("108 more…")).center());
  EXPECT_TRUE(cell("8 more…").isValid());
}

TEST_F(Inspector, AStatCanBeChartedAndPutInTheCalendar) {
  inspect(1);
  std::vector<StatName> wanted;
  const auto note = [&wanted](const EntityId& entity, const Key& key) {
    wanted.push_back({entity, key});
  };
  QObject::connect(cursor.get(), &Cursor::chart_wanted, note);
  QObject::connect(cursor.get(), &Cursor::calendar_wanted, note);
  for (const Key key : {"luck", "cry"}) {
    click(panel->value_area(key).center());
    press("chart_stat");
    press("calendar_stat");
  }
  EXPECT_EQ(wanted, (std::vector<StatName>{{fox, "luck"}, {fox, "luck"}, {fox, "cry"}}));
}

TEST_F(Inspector, WhyJumpsToTheEffectAndLeadsToItsCardSourceCauseAndMove) {
  inspect(3);
  const Moment asked_at = document->find("main@3.1");
  cursor->step_to(asked_at);
  settle();
  click(panel->value_area("hunger").center());
  press("why_button");
  EXPECT_EQ(here(), "main@2.2");
  EXPECT_EQ(cursor->selection(), (Selection{fox, "hunger", 2, "sniff", "smelling"}));
  EXPECT_TRUE(panel->is_lit("hunger"));
  EXPECT_FALSE(panel->is_lit("luck"));
  EXPECT_THAT(answer(), AllOf(HasSubstr("Change: 1 → 2"), HasSubstr("Eggs make hungry."),
                              HasSubstr("Source: game.lua:14"), HasSubstr("Move: Turn 2")));

  Text card;
  QObject::connect(cursor.get(), &Cursor::card_wanted, [&card](const Text& name) { card = name; });
  const QSignalSpy sources(cursor.get(), &Cursor::source_wanted);
  press("why_card");
  press("why_source");
  EXPECT_EQ(card, Text("sniff"));
  EXPECT_EQ(sources.value(0), (QVariantList{"game.lua", 14}));
  press("why_cause");
  EXPECT_EQ(here(), "main@2.1");
  EXPECT_EQ(cursor->selection().card, Text("lay"));
  cursor->go_back();
  cursor->go_back();
  EXPECT_EQ(cursor->moment(), asked_at);
}

TEST_F(Inspector, WhyIsAnsweredWhileHiddenAndForWhatNeverHadAValue) {
  inspect(3);
  panel->hide();
  Q_EMIT cursor->why_wanted(fox, "wings");
  settle();
  EXPECT_THAT(answer(), HasSubstr("no value"));
  Q_EMIT cursor->why_wanted(fox, "luck");
  settle();
  EXPECT_EQ(cursor->moment().turn, Turn(0));
  EXPECT_THAT(answer(), HasSubstr("Set-up"));
  cursor->select_entity(EntityId("den"));
  EXPECT_EQ(answer(), "");
}

TEST_F(Inspector, WhyNotNamesTheCardThatSaidNo) {
  inspect(1);
  press("why_not_button");
  const QList<QAction*> rules = child<QMenu>(*panel, "why_not_menu").actions();
  ASSERT_EQ(rules.size(), 2);
  EXPECT_EQ(rules[1]->text(), "smelling");
  rules[0]->trigger();
  settle();
  EXPECT_THAT(answer(), AllOf(HasSubstr("Prereq: Starving"), HasSubstr("Hunger is at least 2."),
                              HasSubstr("Source: game.lua:15")));
  Q_EMIT cursor->why_not_wanted("laying");
  settle();
  EXPECT_THAT(answer(), HasSubstr("which fox is not"));
}

TEST_F(Inspector, AModifiedStatShowsItsEffectiveValueAndWhyListsTheModifiers) {
  start(test::lua_game(test::hearth));
  cursor->play("light 1 room");
  cursor->play("light 2 room");
  show_panel();
  cursor->select_entity(EntityId("room"), "light");
  settle();
  EXPECT_TRUE(cell("5 · effective 7").isValid());
  EXPECT_TRUE(cell("none · effective true").isValid());

  press("why_button");
  EXPECT_THAT(answer(),
              AllOf(HasSubstr("Modifier: Glow: 5 → 6\nA lamp adds 1 light.\nFrom: lamp1\n"),
                    HasSubstr("Modifier: Glow: 6 → 7"), HasSubstr("Change: none → 5")));
  EXPECT_EQ(here(), "main@1");

  go("main@0");
  EXPECT_TRUE(cell("5").isValid());
  EXPECT_FALSE(cell("5 · effective 7").isValid());
  EXPECT_TRUE(panel->value_area("cosy").isNull());
}

}  // namespace
}  // namespace elsewhen::ide
