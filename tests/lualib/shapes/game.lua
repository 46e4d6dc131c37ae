-- An empty world, in which each scenario lays its own board.
local game = require "elsewhen"

game.players {
  { name = "red", team = "warm" },
  { name = "blue", team = "cold" },
  { name = "orange", team = "warm" },
}

game.action("pass", "End the turn.", function(_, world) world:end_turn() end)
game.move("pass", { actions = { "pass" } })
