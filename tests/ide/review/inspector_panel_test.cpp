#include <QSignalSpy>
#include <QSlider>
#include <QStringListModel>
#include <QToolButton>

#include "inspector_desk.h"

namespace elsewhen::ide {
namespace {

using test::child;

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

}  // namespace
}  // namespace elsewhen::ide
