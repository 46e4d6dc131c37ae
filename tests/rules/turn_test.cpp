#include <gmock/gmock.h>

#include "elsewhen/difference.h"

#include "support/errors.h"
#include "support/games.h"
#include "what_ran.h"

namespace elsewhen {
namespace {

using test::log_of;
using test::message_from;
using test::Table;
using test::with_log;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Turn, RunsRulesByPriorityThenAsListedAndSubjectsInNaturalOrder) {
  Table table(with_log(R"(
    game.setup(function(world)
      for _, name in ipairs { "w10", "w2" } do world:thing(name, { type = "w" }) end
    end)
    noting("closing", { when = "turn_end" })
    noting("z", { on = "w" })
    noting("a", {})
    noting("urgent", { priority = 5, on = { name = "w10" } })
    noting("off", { enabled = false })
    noting("opening", { when = "turn_start", on = "w" }))"));
  table.run();
  EXPECT_EQ(log_of(table), "opening:w2 opening:w10 urgent:w10 z:w2 z:w10 a:world closing:world");
}

TEST(Turn, PicksSubjectsBySeveralTypesByKindAndByMembership) {
  Table table(with_log(R"(
    game.setup(function(world)
      world:thing("cat", { type = "cat" }); world:thing("dog", { type = "dog" }); world:place("den")
      world:join("dog", world:character("pack")); world:join("den", "pack")
    end)
    noting("pets", { on = { "dog", "cat" } })
    noting("places", { on = "place" })
    noting("pack", { on = { members = "pack" } }))"));
  table.run();
  EXPECT_EQ(log_of(table), "pets:cat pets:dog places:den pack:den pack:dog");
}

TEST(Turn, SkipsSubjectsThatDiedAndThoseBornDuringThePass) {
  Table table(with_log(R"(
    game.setup(function(world) for i = 1, 3 do world:thing("c" .. i, { type = "c" }) end end)
    noting("act", { on = "c" }, function(self, world)
      if self.name == "c1" then world:destroy("c2"); world:thing("c9", { type = "c" }) end
    end))"));
  table.run();
  EXPECT_EQ(log_of(table), "act:c1 act:c3");
}

TEST(Turn, NeedsAnyTriggerAndAllPrereqsAndPassesOnWhatTheTriggerReturned) {
  Table table(R"(
    game.trigger("never", "", function() return false end)
    game.trigger("later", "", function(_, world) return world.turn >= 2 and { at = world.turn } end)
    game.prereq("yes", "", function() return true end)
    game.prereq("odd", "", function(_, _, found) return found.at % 2 == 1 end)
    game.action("note", "", function(self, _, found) self["at" .. found.at] = true end)
    game.rule("r", { triggers = { "never", "later" }, prereqs = { "yes", "odd" }, actions = { "note" } }))");
  table.run(4);
  EXPECT_EQ(table.global("at3"), Value(true));
  for (const char* key : {"at1", "at2", "at4"}) {
    EXPECT_EQ(table.global(key), nil);
  }
}

TEST(Failure, NamesFileLineCardAndSubjectAndLeavesNoWrite) {
  Table table(
      R"(game.setup(function(world) world:thing("w1", { type = "w" }); world:thing("w2", { type = "w" }) end)
    game.action("stumble", "", function(self)
      self.a = 1; self.b = 2
      if self.name == "w2" then return self.missing + 1 end
    end)
    game.rule("walk", { on = "w", actions = { "stumble" } }))");
  const World before = table.world;
  const Error error = test::error_from([&] { table.run(); });
  EXPECT_EQ(error.kind(), ErrorKind::card_failed);
  EXPECT_EQ(error.where(), "game.lua:4");
  EXPECT_THAT(error.cause(), AllOf(HasSubstr("'stumble'"), HasSubstr("'w2'"), HasSubstr("turn 1")));
  EXPECT_THAT(differences(before, table.world), IsEmpty());
}

TEST(Decks, AreStatsSoAnEditChangesWhatTheRuleDoesAndAWrongCardIsRefused) {
  Table table(R"(
    game.action("up", "", function(self) self.n = (self.n or 0) + 1 end)
    game.action("double", "", function(self) self.n = self.n * 2 end)
    game.rule("count", { actions = { "up" } }))");
  const EntityId rule("rule:count");
  table.run();
  table.referee.edit({{rule, keys::actions, Value::list({"up", "double"})}});
  table.run();
  EXPECT_EQ(table.global("n"), Value(4));
  EXPECT_THAT(message_from([&] {
                table.referee.edit({{rule, keys::actions, Value::list({"down"})}});
              }),
              HasSubstr("no action card 'down'. There are double and up"));
  EXPECT_EQ(table.world.get(rule, keys::actions), Value::list({"up", "double"}));
}

TEST(Cards, OtherThanActionsMayNeitherWriteNorDraw) {
  for (const std::string deed : {"self.n = 1", "world:random()", "math.random(6)",
                                 "world:emit('e')", "world:end_turn()", "world:thing('t')"}) {
    Table table("game.prereq('p', '', function(self, world) " + deed +
                " end) game.rule('r', { prereqs = { 'p' } })");
    EXPECT_THAT(message_from([&] { table.run(); }), HasSubstr("only actions and the set-up"))
        << deed;
  }
}

TEST(LuaGame, KeepingStateOutsideTheWorldIsAnErrorThatNamesIt) {
  for (const char* deed : {"count = count + 1", "seen[1] = true", "total = 1"}) {
    Table table(std::string("local count, seen = 0, {}; game.action('a', '', function() ") + deed +
                " end); game.rule('r', { actions = { 'a' } })");
    EXPECT_EQ(test::error_from([&] { table.run(); }).kind(), ErrorKind::hidden_state) << deed;
  }
}

}  // namespace
}  // namespace elsewhen
