#pragma once

namespace elsewhen::test {

/// Its tiles are p1 to p40, in rows of eight. Sowing alone has billions of choices.
inline constexpr const char* farm = R"lua(
game.players { { name = "red", team = "east" }, { name = "blue", team = "west" }, { name = "green", team = "west" } }
game.clock(1, "end")
game.setup(function(world)
  for i = 1, 40 do world:place("p" .. i, { x = (i - 1) % 8 + 1, y = (i - 1) // 8 + 1 }) end
  world:thing("cow", { type = "cow", owner = world:get("red"), location = "p1" })
end)
game.action("earn", "", function(_, world) world.to_move.gold = 3 end)
game.rule("earn", { when = "turn_start", actions = { "earn" } })
game.action("note", "", function(_, world) world.globals.moves = (world.globals.moves or 0) + 1 end)
game.action("end", "", function(_, world) world:end_turn() end)
game.action("quit", "", function(player, world) world:drop_out(player) end)
game.prereq("below(row)", "Stay above row {row}.", function(_, _, c, row) return c.to.y < row end)
local function places(_, world) return world:all("place") end
local function cows(_, world) return world:all("cow") end
game.move("build", { actions = { "note" }, steps = {
  { name = "type", choices = { "hut", "castle" },
    cost = function(_, _, c) return { gold = c.type == "hut" and 1 or 9 } end },
  { name = "to", word = "at", text = "Where?", choices = places, prereqs = { "below(3)" },
    cost = function(_, _, c) return { gold = c.to.x } end },
  { name = "floors", text = "How high?", choices = { 1, 2 },
    cost = function(_, _, c) return { gold = c.floors - 1 } end } } })
game.move("walk", { actions = { "note" }, steps = { { name = "cow", choices = cows },
  { name = "to", choices = function(_, world) return { world:get("p2") } end } } })
game.move("milk", { cost = { gold = 1 }, actions = { "note" }, steps = { { name = "cow", choices = cows } } })
game.move("sow", { actions = { "note" }, steps = { { name = "fields", choices = places, count = { 2, 20 },
  cost = function(_, _, c) return { gold = #c.fields // 2 + #c.fields % 2 * 3 } end } } })
game.move("quit", { actions = { "quit" } })
game.move("end", { actions = { "end" } })
game.look { end_turn = "end", resources = { { stat = "gold", limit = 9 } },
  entities = { hut = { text = "Small." }, castle = {} } }
)lua";

}  // namespace elsewhen::test
