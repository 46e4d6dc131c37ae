#include "ide/reviews.h"

#include <QTreeView>

#include "ide/advantage_view.h"
#include "ide/timeline_view.h"

#include "seated_user.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class GameReview : public SeatedUser {
protected:
  void review() {
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_FALSE(cursor().reviews().run().is_running());
  }

  /// All that the timeline's rows and their tooltips say.
  std::string timeline() const {
    const auto& view = find<ide::TimelineView>("timeline");
    QStringList rows;
    for (int y = 0; y < view.height(); y += 10) {
      rows << view.text_at({60, y}) << view.description_at({60, y});
    }
    rows.removeDuplicates();
    return rows.join('\n').toStdString();
  }

  std::string action_review() const {
    const QAbstractItemModel& model = *find<QTreeView>("review").model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
      rows << model.index(row, 0).data().toString();
    }
    return rows.join('\n').toStdString();
  }

  std::optional<QPoint> on_graph(const char* moment, const char* player) const {
    return find<ide::AdvantageView>().position_of(cursor().document().find(moment),
                                                  EntityId(player));
  }
};

/// Whoever leaves a multiple of four wins, so the third and fourth moves throw the win away.
const std::vector<std::string> two_blunders{"take 2", "take 1", "take 2", "take 2", "take 3"};

TEST_F(GameReview, AReviewMarksMistakesInEveryPanelAndTheKeysLeadThroughThem) {
  sit_down(nim, two_blunders);
  press(Qt::Key_B);
  click("start_review");
  EXPECT_EQ(text_of("review_summary"), "2 blunders");
  EXPECT_THAT(timeline(), HasSubstr("3 take 2??"));
  EXPECT_THAT(action_review(), HasSubstr("take 1\nTurn 3 · first: take 2??\n"));
  EXPECT_LT(on_graph("main@2", "first").value().y(), on_graph("main@3", "first").value().y());

  press(Qt::Key_B);
  EXPECT_EQ(here(), "main@3");
  EXPECT_EQ(text_of("verdict"),
            "Blunder: take 2 leaves First a chance of 0%, where take 3 gives 100%.");
  press(Qt::Key_L);
  EXPECT_EQ(here(), "main-3-better@3");
  EXPECT_EQ(get("heap", "stones"), Value(4));
  press(Qt::Key_B);
  EXPECT_EQ(here(), "main@4");
  press(Qt::Key_B, Qt::ShiftModifier);
  EXPECT_EQ(here(), "main@3");
  click(find<ide::AdvantageView>(), on_graph("main@1", "first").value());
  EXPECT_EQ(here(), "main@1");
  EXPECT_FALSE(shows("mistake_card"));

  play("take 3");
  EXPECT_TRUE(on_graph("main@1", "first"));
  EXPECT_FALSE(on_graph("main@3", "first")) << "the graph follows the cursor's branch";
  EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(GameReview, ARetryHidesTheAnswerAndSeatsABotUntilItIsLeft) {
  sit_down(nim, two_blunders);
  review();
  press(Qt::Key_B);
  click("retry");
  EXPECT_EQ(here(), "main-3-retry@2");
  EXPECT_EQ(text_of("verdict"), "Find a better move for First than take 2.");
  EXPECT_THAT(timeline(), Not(HasSubstr("main-3-better")));
  EXPECT_THAT(timeline(), HasSubstr("First a chance of 0%, where another move gives"));
  EXPECT_FALSE(shows("alternative_3"));
  go_to("main-3-better");
  EXPECT_EQ(here(), "main-3-retry@2");

  play("take 1");
  EXPECT_EQ(here(), "main-3-retry@4") << "the bot has answered";
  EXPECT_THAT(text_of("verdict"), HasSubstr("another move than take 1"));
  go_to("2");
  play("take 3");
  EXPECT_EQ(here(), "main-3-retry-2@4");
  EXPECT_THAT(text_of("verdict"), HasSubstr("Well found"));
  click("show_answer");
  EXPECT_THAT(timeline(), HasSubstr("main-3-better"));
  click("back_to_mistake");
  EXPECT_EQ(here(), "main@3");
  EXPECT_FALSE(cursor().seats().has_bots());
}

TEST_F(GameReview, AViewerGetsOnlyTheirOwnSideOfAReview) {
  sit_down(std::string("local bot") + ace, {"hint", "other"});
  review();
  EXPECT_EQ(text_of("review_summary"), "2 blunders");
  EXPECT_THAT(timeline(), HasSubstr("main-1-better"));

  cursor().view_as(EntityId("guesser"));
  settle();
  EXPECT_EQ(text_of("review_summary"), "1 blunder");
  EXPECT_TRUE(on_graph("main@0", "guesser"));
  EXPECT_FALSE(on_graph("main@0", "holder"));
  EXPECT_THAT(timeline(), Not(testing::AnyOf(HasSubstr("better"), HasSubstr("hint?"))));
  EXPECT_THAT(action_review(), Not(HasSubstr("hint?")));
  press(Qt::Key_B);
  EXPECT_THAT(text_of("verdict"), HasSubstr("where ace gives 100%"));
  EXPECT_FALSE(shows("better_line"));
  for (const Qt::Key key : {Qt::Key_L, Qt::Key_Right}) {
    press(key);
    EXPECT_EQ(here(), "main@2");
  }
  press(Qt::Key_Up, Qt::ControlModifier);
  EXPECT_EQ(here(), "main@2") << "a fork would tell where the other went wrong";
}

TEST_F(GameReview, AReviewCanBeStoppedAndLetsTheMatchBePlayedMeanwhile) {
  sit_down(std::string("local bot") + ace, {"play"});
  click("curtain");
  cursor().reviews().start(600);
  wait_until([this] { return cursor().reviews().run().moves_left() == 2; });
  cursor().play("ace");
  wait_until([this] { return here() == "main@2"; });
  click("start_review");
  EXPECT_FALSE(cursor().reviews().run().is_running());
  EXPECT_THAT(problems(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
