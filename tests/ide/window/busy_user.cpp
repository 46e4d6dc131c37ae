#include <iostream>

#include "user.h"

namespace elsewhen::test {
namespace {

/// Says each thing once the window shows it as done.
TEST_F(User, RunsAndBookmarksTheMatchInItsFolder) {
  open("match.db");
  std::cout << "ready" << '\n' << std::flush;
  for (int round = 0; round < 4; ++round) {
    run(2);
    std::cout << "shown up to " << here() << '\n' << std::flush;
    cursor().document().add_note({.moment = cursor().frame()->moment, .kind = "bookmark"});
    settle();
    std::cout << "bookmarked" << '\n' << std::flush;
  }
  EXPECT_THAT(problems(), testing::IsEmpty());
}

/// Whatever is wrong with the file, the window must live through this.
TEST_F(User, LooksAboutTheMatchInItsFolder) {
  open("match.db");
  if (window->match_cursor() == nullptr) {
    EXPECT_THAT(problems(), testing::Not(testing::IsEmpty()));
    return;
  }
  for (const char* moment : {"main@30", "twig", "alt@14.3", "main@0"}) {
    go_to(moment);
    press(Qt::Key_Down);
  }
}

}  // namespace
}  // namespace elsewhen::test
