#pragma once

namespace elsewhen::test {

/// A ring of six places, to which each turn adds one. It has a thing in a thing, a crowd, and a
/// thing that is nowhere.
inline constexpr const char* islands = R"(
game.setup(function(world)
  for i = 1, 6 do world:place("p" .. i) end
  for i = 1, 6 do world:connect("p" .. i, "p" .. (i % 6 + 1)) end
  world:portal("p1", "p4", { layer = "air" })
  world:thing("ship", { type = "ship", location = "p1" })
  world:thing("chest", { type = "chest", location = "ship" })
  world:thing("<b>ghost&", { type = "ghost" })
  for i = 1, 40 do world:thing("ant" .. i, { type = "ant", location = "p3", legs = 6 }) end
end)
game.action("rise", "An island rises.", function(_, world)
  world:connect(world:place("new" .. world.turn), "p2")
end)
game.rule("rise", { actions = { "rise" } })
)";

}  // namespace elsewhen::test
