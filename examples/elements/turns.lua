-- How a turn opens and closes, and how the match ends.
local game = require "elsewhen"
local statuses = require "elsewhen.statuses"
local mana = require "mana"

local turns = {}

turns.dormant =
  statuses.define("dormant", { on = "thing", ends = "awaken", cards = { "is_dormant" } })

game.trigger("own_turn", "It is this player's turn.", function(player, _, to_move)
  return player == to_move
end)

game.action("refill", "Take the turn's mana. Exhausted pieces recover.", function(player, world)
  mana.refill(player)
  for _, piece in ipairs(world:members(player)) do
    if piece.exhausted then
      piece.exhausted = nil
      -- One that is dormant too awakens once, when that ends.
      if not turns.dormant:has(piece) then
        world:emit("awaken", piece, "exhausted")
      end
    end
  end
end)

game.rule("new_turn", {
  on = "player", when = "turn_start", priority = 1, triggers = { "own_turn" },
  actions = { "refill" },
})

game.action("hold", "Hold fires for each piece that is neither exhausted nor dormant.",
  function(player, world)
    for _, piece in ipairs(world:members(player)) do
      if not (piece.exhausted or turns.dormant:has(piece)) then
        world:emit("hold", piece)
      end
    end
  end)

game.rule("hold", {
  on = "player", when = "turn_end", triggers = { "own_turn" }, prereqs = { "undecided" },
  actions = { "hold" },
})

game.prereq("undecided", "The match has no result yet.", function(_, world)
  return not world.over
end)

game.trigger("majority", "The player owns more than half of the tiles.", function(player, world)
  return player.tiles >= world.globals.tiles_to_win
end)

game.action("win", "Win the match.", function(player, world)
  world.globals.ending = "majority"
  world:win(player)
end)

game.rule("victory", {
  when = "claimed", triggers = { "majority" }, prereqs = { "undecided" }, actions = { "win" },
})

game.trigger("last_turn", "The turn limit is reached.", function(_, world)
  local limit = world.options.turn_limit
  return limit > 0 and world.turn >= limit
end)

game.action("break_tie", "Whoever has more tiles wins, unless the tie-break is off.",
  function(_, world)
    local sun, moon = world.players[1], world.players[2]
    world.globals.ending = "turn limit"
    if world.options.tie_break and sun.tiles ~= moon.tiles then
      world:win(sun.tiles > moon.tiles and sun or moon)
    else
      world:finish()
    end
  end)

game.rule("turn_limit", {
  when = "turn_end", priority = -1, triggers = { "last_turn" }, prereqs = { "undecided" },
  actions = { "break_tie" },
})

return turns
