#include <QMenu>
#include <QSignalSpy>
#include <gmock/gmock.h>

#include "inspector_desk.h"
#include "support/hearth.h"

namespace elsewhen::ide {
namespace {

using test::child;
using testing::AllOf;
using testing::HasSubstr;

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
