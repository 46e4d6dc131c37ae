#include <algorithm>

#include <QLineEdit>

#include "ide/calendar_panel.h"
#include "ide/rules_panel.h"

#include "panel_reader.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Plans and sleeping rules, as the panels show and edit them.
using LivingWorld = PanelReader;

TEST_F(LivingWorld, AJourneyFillsTheCalendarAheadAndCanBeCalledOff) {
  open_fair();
  window->show_panel("Calendar");
  select("walker");
  cursor().act("Planning", [](Match& match, const Moment& at, const Watch& /*watch*/) {
    return schedule_journey(match, at, EntityId("walker"), EntityId("fair"));
  });
  settle();
  const ide::CalendarView& calendar = find<ide::CalendarPanel>().view();
  ASSERT_EQ(calendar.columns().front().stat, (StatName{EntityId("walker"), "location"}));
  QStringList cells;
  for (Turn turn(1); turn <= Turn(6); turn = turn.next()) {
    cells << calendar.text_of(turn, 0) + (calendar.is_planned(turn, 0) ? "!" : "");
  }
  EXPECT_EQ(cells.join(','), "inn,inn,ford!,ford,fair!,");
  EXPECT_TRUE(calendar.position_of(Turn(5), 0));
  EXPECT_EQ(timeline().back(), "walker sets out for fair");
  EXPECT_THAT(rows_of(review()), Contains(HasSubstr("Edit: walker sets out for fair")));

  const std::vector<std::string> rows = stats();
  EXPECT_THAT(rows, Contains("turn 3|at ford · if at inn"));
  EXPECT_THAT(rows, Contains("Member of|guild"));
  const auto row = static_cast<int>(std::ranges::find(rows, "|Call it off") - rows.begin());
  auto& table = find<QTableView>("stats");
  click(*table.viewport(), table.visualRect(table.model()->index(row, 1)).center());
  EXPECT_THAT(cursor().frame()->world->all(kinds::plan), IsEmpty());
  EXPECT_EQ(calendar.text_of(Turn(3), 0), "");
}

TEST_F(LivingWorld, TheReviewSaysWhyAPlanWasCancelledAndTheCalendarWhatWasPlanned) {
  open_match(fair, [](Match& match, const Moment& start) {
    const EntityId walker("walker");
    Moment at = schedule_journey(match, start, walker, EntityId("ford")).end;
    at = match.play(at, {"bid 1", "bid 1", "answer no"}).end;
    at = match.edit(at, {{walker, "location", EntityId("fair")}}).end;
    match.play(at, {"bid 1"});
  });
  EXPECT_THAT(rows_of(review()), Contains(testing::ContainsRegex("[fF]air.* not .*[iI]nn")));
  EXPECT_THAT(rows_of(review()), Not(Contains(HasSubstr("Nothing changes"))));
  go_to("0");
  window->show_panel("Calendar");
  select("walker");
  EXPECT_EQ(find<ide::CalendarPanel>().view().text_of(Turn(2), 0), "fair, not ford");
}

TEST_F(LivingWorld, EditingASleepingRuleKeepsOrSetsItsWatch) {
  open_fair();
  const Value watch = get("rule:yawn", "watch");
  window->show_panel("Rules");
  const auto edit = [this](const char* field, const QString& keys) {
    click(find<QWidget>("rules"),
          find<ide::RulesPanel>().rule_rect("yawn").topLeft() + QPoint(40, 12));
    press(Qt::Key_Return);
    auto& dialog = find<QWidget>("rule_dialog");
    const QString shown = child<QLineEdit>(dialog, "rule_watch").text();
    QTest::keyClick(&child<QWidget>(dialog, field), Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&child<QWidget>(dialog, field), keys);
    click(child<QWidget>(dialog, "rule_ok"));
    activate();
    return shown;
  };
  EXPECT_EQ(edit("rule_priority", "4"), "location, within: 1");
  EXPECT_EQ(get("rule:yawn", "priority"), Value(4));
  EXPECT_EQ(get("rule:yawn", "watch"), watch);
  edit("rule_watch", "age, world.phase, within = 2");
  EXPECT_EQ(get("rule:yawn", "watch"), Value::map({{1, "age"}, {2, "world.phase"}, {"within", 2}}));
  EXPECT_THAT(problems(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
