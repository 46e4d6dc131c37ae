#include <gmock/gmock.h>

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen {
namespace {

using test::message_from;
using test::Table;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* army = R"(
  game.setup(function(world)
    world:thing("soldier", { strength = 3, side = 1 })
    for i = 1, 3 do world:thing("banner" .. i, { type = "banner", side = i == 3 and 2 or 1 }) end
  end)
  game.prereq("ours", "", function(source, _, target) return source.side == target.side end)
  game.modifier("banner", "", { on = "banner", stat = "strength", prereqs = { "ours" },
    value = function(_, _, _, strength) return (strength or 0) + 1 end })
  game.modifier("rage", "", { stat = "strength", priority = 1,
    value = function(_, world, _, strength) if world.globals.rage then return strength * 2 end end })
  game.action("weigh", "", function(self, world) self.seen = world:effective("soldier", "strength") end)
  game.rule("weigh", { actions = { "weigh" } })
)";

TEST(Modifiers, ApplyByPriorityOnceForEachSourceWhileItApplies) {
  Table table(army);
  const auto strength = [&] { return table.referee.effective(EntityId("soldier"), "strength"); };
  table.referee.edit({{world_entity, "rage", true}});
  EXPECT_THAT(strength().modifications,
              ElementsAre(Modification{"rage", world_entity, 3, 6},
                          Modification{"banner", EntityId("banner1"), 6, 7},
                          Modification{"banner", EntityId("banner2"), 7, 8}));
  table.run();
  EXPECT_EQ(table.global("seen"), Value(8));
  EXPECT_EQ(table.get("soldier", "strength"), Value(3));
  table.referee.edit(
      {{EntityId("banner1"), keys::kind, nil}, {rule_entity("rage"), keys::enabled, false}});
  EXPECT_EQ(strength().value, Value(4));
}

TEST(Modifiers, InACircleAreNamed) {
  Table table(std::string(army) + R"(
    for stat, other in pairs { strength = "speed", speed = "strength" } do
      game.modifier(stat, "", { stat = stat, value = function(_, world, it) return world:effective(it, other) end })
    end)");
  EXPECT_THAT(message_from([&] { table.run(); }),
              HasSubstr("soldier.strength needs soldier.speed needs soldier.strength"));
  table.referee.edit({{rule_entity("speed"), keys::enabled, false}});
  table.run();
  EXPECT_EQ(table.global("seen"), Value(5));
}

}  // namespace
}  // namespace elsewhen
