#include <gmock/gmock.h>

#include "elsewhen/difference.h"

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Hypothetical, RunsWritesEventsAndTurnsAndLeavesNoRecord) {
  Table table(R"(
    game.setup(function(world) world:thing("seed", { size = 1 }) end)
    game.action("grow", "", function(self) self.size = self.size * 2 end)
    game.rule("grow", { on = { name = "seed" }, when = { "turn", "rain" }, actions = { "grow" } })
    game.trigger("dream", "", function(self, world)
      return not self.dreaming and { world:imagine(function(scratch)
        self.dreaming = true
        scratch:emit("rain", "seed")
        scratch:run(3)
        return scratch:get("seed").size, scratch.turn
      end) }
    end)
    game.action("tell", "", function(self, _, dream) self.dream = dream end)
    game.rule("dream", { triggers = { "dream" }, actions = { "tell" } }))");
  table.run();
  // 2 by then, doubled by the rain; the first turn to run is the rest of this one.
  EXPECT_EQ(table.global("dream"), Value::list({16, 3}));
  EXPECT_EQ(table.get("seed", "size"), Value(2));
  EXPECT_EQ(table.global("dreaming"), nil);
  EXPECT_EQ(table.journal.present().changes.size(), 2);
  EXPECT_EQ(table.journal.present().effects.size(), 2);
}

TEST(Hypothetical, LetsAPrereqLookAheadThroughMoves) {
  Table table(std::string(test::nim) + R"(
    local function mover_wins(world)
      for _, move in ipairs(world:moves()) do
        if move.move == "take" and world:imagine(function()
          world:play(move)
          return world.over or not mover_wins(world)
        end) then return true end
      end
      return false
    end
    game.prereq("winning", "", function(player, world)
      return not player.asking and world:imagine(function()
        for _, each in ipairs(world.players) do each.asking = true end
        return mover_wins(world)
      end)
    end)
    game.move("boast", { prereqs = { "winning" } }))");
  // Whoever is to move loses just when the heap is a multiple of four.
  for (int stones = 10; stones > 0; --stones) {
    EXPECT_EQ(table.moves().back() == "boast", stones % 4 != 0) << stones;
    table.play("take 1");
  }
}

TEST(Hypothetical, ThatFailsIsUndoneAndOneThatNeverEndsIsStopped) {
  Table caught(R"(game.setup(function(world)
    world.globals.ok = pcall(world.imagine, world, function() world:thing("ghost"); error("no") end)
  end))");
  EXPECT_EQ(caught.global("ok"), Value(false));
  EXPECT_FALSE(caught.world.exists(EntityId("ghost")));

  Table endless(R"(
    game.action("again", "", function(_, world) world:imagine(function() world:run(2) end) end)
    game.rule("again", { actions = { "again" } }))");
  const World before = endless.world;
  EXPECT_THAT(message_from([&] { endless.run(); }), HasSubstr("nest at most 16 deep"));
  EXPECT_THAT(differences(before, endless.world), IsEmpty());
}

}  // namespace
}  // namespace elsewhen
