#pragma once

namespace elsewhen::test {

/// Red lights a lamp for 2 oil. That sparks, and the spark warms the room by 1 and then by 2,
/// unless the room is damp. Each lamp makes the room 1 brighter, and cosy.
inline constexpr const char* hearth = R"lua(
game.players { "red", "blue" }
game.figure("lit", "Lamps lit.")
game.setup(function(world)
  world:place("room", { warmth = 0, light = 5 })
  for _, player in ipairs(world.players) do player.oil = 9 end
end)
game.prereq("small(most)", "It is at most {most}.", function(_, _, chosen, most) return chosen.size <= most end)
game.action("light", "Light a lamp.", function(player, world, chosen)
  world:count(player, "lit")
  world:emit("spark", world:thing("lamp" .. chosen.size, { type = "lamp", location = chosen.at }))
end)
game.move("light", { cost = { oil = 2 }, actions = { "light" }, steps = {
  { name = "size", choices = { 1, 2, 3 }, prereqs = { "small(2)" } },
  { name = "at", choices = function(_, world) return { world:get("room") } end } } })
game.action("spark", "Spark.", function(lamp, world)
  lamp.sparks = 1
  world:emit("warm", lamp.location)
end)
game.action("warm(by, limit=99)", "Warm by {by}, up to {limit}.", function(room, _, _, by, limit)
  room.warmth = math.min(room.warmth + by, limit)
end)
game.prereq("damp", "It is damp.", function(room) return room.damp end)
game.action("fizzle", "Nothing comes of it.", function(_, world) world:cancel() end)
game.rule("spark", { when = "spark", actions = { "spark" } })
game.rule("warm", { when = "warm", actions = { "warm(1)", "warm(2)" } })
game.rule("damp", { when = "before warm", prereqs = { "damp" }, actions = { "fizzle" } })
game.modifier("glow", "A lamp adds 1 light.", { on = "lamp", stat = "light",
  value = function(lamp, _, room, light) return room == lamp.location and light + 1 or nil end })
game.modifier("comfort", "A lamp makes it cosy.", { on = "lamp", stat = "cosy",
  value = function(lamp, _, room) return room == lamp.location or nil end })
game.look {
  moves = { light = { sentence = "Light a lamp in {at}" } },
  cards = {
    light = { sentence = "Light a lamp in {created.location}" },
    spark = { sentence = "Sparks fly" },
    warm = { title = "Warm {by}", sentence = "It warms by {by}", shape = { grid = "square", cells = { { 0, 1 } } } },
  },
}
)lua";

}  // namespace elsewhen::test
