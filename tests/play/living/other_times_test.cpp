#include "elsewhen/replay.h"

#include "living_fixture.h"

/// Cards that read their own past, and other branches.

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* seer = R"(
  game.action("roll", "", function(self, world) self.die = world:random(1000000) end)
  game.action("recall", "", function(self, world)
    self.then_ = world.turn > 2 and world:read(world.turn - 2, self, "die") or nil
  end)
  game.rule("roll", { actions = { "roll", "recall" } })
  game.trigger("long", "", function(_, world) return (world:read("alt") or 0) > 5 end)
  game.action("scry", "", function(self, world) self.there = world:read("alt", self, "die") end)
  game.rule("scry", { triggers = { "long" }, actions = { "scry" } })
)";

TEST_F(Living, ACardReadsItsOwnPastOnWhicheverBranchItIs) {
  start(seer);
  run("main", 5);
  set("main@3", "world", "die", 7, "other");
  reopen();
  run("other", 3);
  EXPECT_EQ(get("main@5", "world", "then_"), get("main@3", "world", "die"));
  EXPECT_EQ(get("other@4", "world", "then_"), get("main@2", "world", "die"));
  EXPECT_EQ(get("other@5", "world", "then_"), Value(7));
  EXPECT_THAT(message_from([&] { console("main", "world:read(5, 'world', 'die')"); }),
              HasSubstr("does not lie behind"));
  EXPECT_THAT(message_from([&] { console("main", "world:read('nope', 'world', 'die')"); }),
              AllOf(HasSubstr("no branch 'nope'"), HasSubstr("other")));
}

TEST_F(Living, WhatWasReadOfAnotherBranchStaysSoHoweverThatGrows) {
  start(seer);
  match->fork(at("main"), "alt", 99);
  run("alt", 3);
  run("main", 2);  // The trigger says no.
  run("alt", 4);
  run("main", 2);
  EXPECT_EQ(get("main@2", "world", "there"), nil);
  EXPECT_EQ(get("main", "world", "there"), get("alt@7", "world", "die"));

  run("alt", 4);
  match->relabel(match->find_branch("alt"), {"renamed"});
  reopen();
  EXPECT_THAT(flaws(), IsEmpty());
  EXPECT_FALSE(replay(*match, {.source = match->find_branch("main")}).divergence);
}

}  // namespace
}  // namespace elsewhen::test
