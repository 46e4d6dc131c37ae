#pragma once

namespace elsewhen::test {

/// A simulation in which the hen lays in every turn, which makes the fox hungrier. The fox sleeps
/// until its hunger is 2. `lay` is on line 8, and `sniff` on line 14.
inline constexpr const char* farm = R"(
game.option("hens", 1, "How many hens there are.")
game.setup(function(world, options)
  local yard = world:place("yard")
  for i = 1, options.hens do world:thing("hen" .. i, { type = "hen", location = yard, eggs = 0 }) end
  world:thing("fox", { type = "fox", location = world:place("den"), hunger = 0, luck = 0.5, sly = true, cry = "<b>yip</b> & yap", bag = { 1, 2 } })
end)
game.action("lay", "Lay <i>one</i> egg.", function(self, world)
  self.eggs = self.eggs + 1
  world:emit("laid", world:get("fox"))
end)
game.rule("laying", { on = "hen", actions = { "lay" } })
game.rule("smelling", { on = "fox", when = "laid", actions = { "sniff" } })
game.action("sniff", "Eggs make hungry.", function(self) self.hunger = self.hunger + 1 end)
game.prereq("starving", "Hunger is at least 2.", function(self) return self.hunger >= 2 end)
game.action("prowl", "Go to the yard.", function(self, world) self.location = world:get("yard") end)
game.rule("hunting", { on = "fox", prereqs = { "starving" }, actions = { "prowl" } })
)";

}  // namespace elsewhen::test
