#include <gmock/gmock.h>

#include "browser.h"
#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ReplayPage : public CommandTest {
protected:
  void SetUp() override {
    if (!Browser::program()) {
      GTEST_SKIP() << "there is no chromium";
    }
  }

  std::filesystem::path exported(Words more = {}) const {
    more.insert(more.begin(), {"export", "m.db", "--format", "html", "-o", "m.html", "--force"});
    text(more);
    return folder / "m.html";
  }

  /// The places that have a thing drawn on them.
  static std::string occupied(Browser& browser) {
    return to_label(
        browser.evaluate("[...document.querySelectorAll('[data-at]')].map(each => "
                         "each.dataset.at).sort().join(' ')"));
  }
};

TEST_F(ReplayPage, steps_through_moves_effects_and_branches_by_keyboard) {
  text({"run", "tic-tac-toe", "-o", "m.db", "--turns", "0"});
  text({"play", "m.db", "a1", "b1", "a2", "b2", "a3"});
  text({"play", "m.db", "c3", "c2", "--at", "main@2", "--name", "alt"});
  text({"note", "m.db", "the fork", "--at", "main@2"});
  Browser browser(exported());
  EXPECT_EQ(occupied(browser), "");

  browser.press("ArrowDown");
  browser.press("PageDown");
  EXPECT_EQ(occupied(browser), "a1 b1");
  EXPECT_THAT(browser.text_of("#review"), AllOf(HasSubstr("O marks b1"), HasSubstr("the fork")));
  browser.press("ArrowDown", true);
  EXPECT_THAT(browser.text_of("#review [aria-current]"), HasSubstr("O marks b1"));
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('#board .lit').length"), Value(1));

  browser.press("End");
  EXPECT_EQ(occupied(browser), "a1 a2 a3 b1 b2");
  EXPECT_EQ(browser.text_of("#status"), "Result: x wins");
  browser.press("ArrowRight");
  EXPECT_EQ(browser.text_of("#moment"), "alt@3");
  browser.press("Home");
  browser.press("End");
  EXPECT_EQ(occupied(browser), "a1 b1 c2 c3");
  browser.press("ArrowUp");
  browser.press("ArrowLeft");
  EXPECT_EQ(browser.text_of("#moment"), "main@3");
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('#tree .row').length"), Value(8));
  EXPECT_EQ(browser.faults(), 0);
}

TEST_F(ReplayPage, ends_on_the_board_that_the_file_has_and_asks_the_network_for_nothing) {
  text({"run", "powerlines", "-o", "m.db", "--turns", "12"});
  Browser browser(exported());
  browser.press("End");
  EXPECT_EQ(occupied(browser),
            sqlite("m.db",
                   "SELECT group_concat(value, ' ') FROM (SELECT value FROM state WHERE "
                   "turn = 12 AND key = 'location' ORDER BY value)")
                .at(0));
  EXPECT_GT(browser.evaluate("document.querySelectorAll('image[href^=data]').length"), Value(2));
  EXPECT_THAT(to_label(browser.evaluate("document.getElementById('board').innerHTML")),
              AllOf(HasSubstr("%23dc3d35"), HasSubstr("%232b62d9")))
      << "the art is in each team's colour";
  EXPECT_EQ(browser.evaluate("performance.getEntriesByType('resource').length"), Value(0));
  EXPECT_EQ(browser.faults(), 0);
}

TEST_F(ReplayPage, shows_a_strangers_text_as_text) {
  const std::string rude = "</script><img src=x onerror='window.owned=1'><!--";
  play_heap({"-1"});
  text({"note", "m.db", rude});
  text({"edit", "m.db", "__proto__.kind=place", "<img src=x>.kind=place", "--name", "<b>&amp;"});
  Browser browser(exported());
  browser.press("End");
  EXPECT_THAT(browser.text_of("#review"), HasSubstr(rude));
  EXPECT_EQ(browser.text_of("#moment"), "<b>&amp;@1");
  EXPECT_THAT(browser.text_of("#board"), AllOf(HasSubstr("__proto__"), HasSubstr("<img src=x>")));
  EXPECT_EQ(browser.evaluate("window.owned || document.images.length"), Value(0));
  EXPECT_EQ(browser.faults(), 0);
}

TEST_F(ReplayPage, of_one_viewer_holds_only_what_they_saw) {
  text({"run", "kuhn-poker", "-o", "m.db", "--turns", "1"});
  const auto card_in = [this](const std::string& pile) {
    return '"' +
           sqlite("m.db",
                  "SELECT entity FROM state WHERE turn = 1 AND key = 'location' AND value = '" +
                      pile + "'")
               .at(0) +
           '"';
  };
  EXPECT_THAT(bytes_of(exported()), HasSubstr(card_in("second-hand")));
  EXPECT_THAT(bytes_of(exported({"--as", "first"})),
              AllOf(HasSubstr(card_in("first-hand")), Not(HasSubstr(card_in("second-hand"))),
                    Not(HasSubstr(card_in("deck")))));
}

}  // namespace
}  // namespace elsewhen::test
