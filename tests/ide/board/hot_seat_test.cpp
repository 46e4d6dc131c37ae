#include <random>

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <gmock/gmock.h>

#include "elsewhen/piles.h"
#include "elsewhen/standings.h"

#include "ide/text.h"

#include "bazaar.h"
#include "board_desk.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Notes whose view the window would show, each time that anything but the curtain is painted.
class Peeper : public QObject {
public:
  Peeper(const ide::Cursor& cursor, const QWidget& window) : cursor_(&cursor), window_(&window) {
    qApp->installEventFilter(this);
  }

  std::vector<std::string> seen;

  bool eventFilter(QObject* receiver, QEvent* event) override {
    if (event->type() == QEvent::Paint && cursor_->frame() &&
        receiver->objectName() == "board_panel") {
      const auto* curtain = window_->findChild<QWidget*>("curtain");
      if (curtain == nullptr || !curtain->isVisible()) {
        seen.emplace_back(cursor_->frame()->viewer.value_or(id("everything")).view());
      }
    }
    return false;
  }

private:
  const ide::Cursor* cursor_;
  const QWidget* window_;
};

class HotSeat : public BoardDesk {
protected:
  HotSeat() : BoardDesk({900, 600}) {}

  void key(Qt::Key pressed) {
    QTest::keyClick(panel, pressed);
    settle();
  }

  /// Plays by clicks alone, and checks at each that no card of another's hand is to be seen.
  /// Returns how often each kind of button was clicked.
  std::map<QString, int> play_to_the_end() {
    std::map<QString, int> clicked;
    for (int clicks = 0; clicks < 400 && !has_finished(world()); ++clicks) {
      if (shows("curtain")) {
        ++clicked["curtain"];
        press("curtain");
      }
      EXPECT_EQ(cursor->frame()->viewer, cursor->offer().value().player);
      Match truth = Match::open(file, Access::read);
      expect_no_card_of_others(truth);
      std::vector<QWidget*> choices;
      for (const char* prefix : {"answer_", "pick_", "card_", "play_", "begin_", "end_turn"}) {
        if (choices.empty()) {
          choices = buttons(prefix);
          std::erase_if(choices, [](const QWidget* each) {
            return each->objectName().startsWith("card_") && !is_lit(*each);
          });
        }
      }
      QWidget& choice = *choices.at(dice() % std::max<std::size_t>(choices.size(), 1));
      ++clicked[choice.objectName().section('_', 0, 0)];
      press(choice);
    }
    EXPECT_TRUE(shows("result"));
    EXPECT_FALSE(shows("curtain"));
    EXPECT_THAT(problems->all(), IsEmpty());
    return clicked;
  }

  void expect_no_card_of_others(Match& truth) {
    const auto preview = ide::offer_at(truth, cursor->moment(), std::nullopt).preview;
    const World& whole = preview ? *preview : truth.world_at(cursor->moment());
    for (const EntityId& pile : all_piles(whole)) {
      if (whole.get(pile, keys::pile) == Value(piles::owner) &&
          whole.get(pile, "owner") != Value(cursor->viewer().value())) {
        for (const EntityId& card : cards_in(whole, pile)) {
          if (whole.get(card, seen_by_key).is_nil()) {
            EXPECT_THAT(cards(), Not(Contains(ide::to_qt(card))));
          }
        }
      }
    }
  }

  std::minstd_rand dice{1};  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed)
};

TEST_F(HotSeat, TheCurtainHidesTheWholeWindowUntilTheNextPlayerLiftsIt) {
  sit_down(lua_game(bazaar));
  lift_curtain_for("Red");
  Peeper peeper(*cursor, *panel);
  panel->repaint();
  press("end_turn");
  panel->resize(1000, 700);
  settle();
  EXPECT_EQ(widget("curtain").geometry(), panel->rect());
  EXPECT_EQ(panel->childAt(5, 5), &widget("curtain"));
  const QImage before = panel->grab().toImage();
  cursor->select_entity(id("b1"));
  QTest::keyClicks(&widget("typed_move"), "end");
  QMouseEvent second(QEvent::MouseButtonDblClick, {5, 5}, {5, 5}, Qt::LeftButton, Qt::LeftButton,
                     {});
  QApplication::sendEvent(&widget("curtain"), &second);
  settle();
  EXPECT_EQ(child<QLineEdit>(*panel, "typed_move").text(), "");
  EXPECT_EQ(panel->grab().toImage(), before);
  EXPECT_THAT(peeper.seen, testing::AllOf(Not(IsEmpty()), Each("red")));

  peeper.seen.clear();
  key(Qt::Key_Space);
  panel->repaint();
  EXPECT_THAT(peeper.seen, testing::AllOf(Not(IsEmpty()), Each("blue")));
  EXPECT_THAT(cards(), testing::AllOf(Contains("b1"), Not(Contains("r1"))));
}

TEST_F(HotSeat, ACurtainThatIsLiftedEarlyWaitsForTheNextView) {
  sit_down(lua_game(bazaar));
  lift_curtain_for("Red");
  QObject::connect(cursor.get(), &ide::Cursor::viewer_changed, panel, [this] {
    QTest::mouseClick(&widget("curtain"), Qt::LeftButton);
    EXPECT_TRUE(shows("curtain"));
  });
  press("end_turn");
  EXPECT_FALSE(shows("curtain"));
  EXPECT_EQ(cursor->frame()->viewer, id("blue"));
}

TEST_F(HotSeat, LookingBackKeepsOnesViewAndTheHotSeatCanBeLeft) {
  sit_down(lua_game(bazaar));
  lift_curtain_for("Red");
  press("end_turn");
  lift_curtain_for("Blue");
  go("main@0");
  EXPECT_EQ(cursor->viewer(), id("blue"));
  EXPECT_FALSE(shows("curtain"));
  press("pass_screen");
  press("show_everything");
  EXPECT_FALSE(shows("curtain"));
  EXPECT_THAT(cards(), testing::IsSupersetOf({"r1", "b1"}));
  press("hot_seat");
  lift_curtain_for("Red");
  cursor->view_as(id("blue"));
  settle();
  EXPECT_FALSE(child<QAbstractButton>(*panel, "hot_seat").isChecked());
  EXPECT_EQ(cursor->viewer(), id("blue"));
}

TEST_F(HotSeat, SealedMovesAreChosenInTurnAndUnseen) {
  sit_down(lua_game(bazaar));
  lift_curtain_for("Red");
  press("play_vote");
  EXPECT_THAT(seats(), ElementsAre("Red, choosing", "Blue, choosing"));
  press("play_cast 2");
  lift_curtain_for("Blue");
  EXPECT_THAT(seats(), ElementsAre("Red, ✓ ready", "Blue, choosing"));
  EXPECT_EQ(get("red", "vote"), nil);
  press("play_cast 1");
  lift_curtain_for("Red");
  EXPECT_EQ(get("red", "vote"), Value(2));
  EXPECT_EQ(get("blue", "vote"), Value(1));
}

TEST_F(HotSeat, AQuestionIsShownAsTypedToTheOneWhoIsAskedAndAnsweredByItsNumber) {
  sit_down(lua_game(bazaar));
  press("show_everything");
  cursor->view_as(id("red"));
  settle();
  press("play_ask");
  EXPECT_FALSE(shows("question"));
  EXPECT_EQ(label("notice_text"), "Blue is being asked something.");
  EXPECT_THAT(label("prompt").toStdString(), Not(HasSubstr("Tea")));

  press("hot_seat");
  panel->activateWindow();
  wait_until([this] { return panel->isActiveWindow(); });
  key(Qt::Key_1);
  EXPECT_EQ(get("world", "said"), nil);
  lift_curtain_for("Blue");
  EXPECT_EQ(label("speaker"), "<b>Imp</b>");
  EXPECT_EQ(label("question_text"), "<i>Tea</i> & cake?");
  EXPECT_EQ(child<QLabel>(*panel, "question_text").textFormat(), Qt::PlainText);
  EXPECT_EQ(child<QLabel>(*panel, "speaker").textFormat(), Qt::PlainText);
  EXPECT_EQ(widget("answer_1").accessibleName(), "<u>Yes</u> & more");
  key(Qt::Key_Escape);
  EXPECT_FALSE(shows("question"));
  press("back_to_question");
  key(Qt::Key_3);
  EXPECT_TRUE(shows("question"));
  key(Qt::Key_2);
  EXPECT_EQ(get("world", "said"), Value("no"));
  EXPECT_FALSE(shows("question"));
}

TEST_F(HotSeat, KuhnPokerIsPlayedByClicksBehindTheCurtain) {
  sit_down(load_game("kuhn-poker"), {{"hands", 3}});
  std::map<QString, int> clicked = play_to_the_end();
  EXPECT_GE(clicked["play"], 6);
  EXPECT_GE(clicked["curtain"], 4);
}

TEST_F(HotSeat, FlotsamIsPlayedByClicksBehindTheCurtain) {
  sit_down(load_game("flotsam"), {{"rounds", 2}, {"players", 3}});
  std::map<QString, int> clicked = play_to_the_end();
  EXPECT_GE(clicked["card"], 24);
  EXPECT_EQ(clicked["pick"], 6);
  EXPECT_EQ(clicked["end"], 6);
}

}  // namespace
}  // namespace elsewhen::test
