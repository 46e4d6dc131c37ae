local game = require "elsewhen"

local COLUMNS = { "a", "b", "c" }

---@param x integer
---@param y integer
---@return string
local function square_name(x, y)
  return COLUMNS[x] .. y
end

game.players { "x", "o" }

game.setup(function(world)
  world:grid(3, 3, { name = square_name, portals = "none" })
end)

game.prereq("empty", "The square has no mark yet.", function(_, world, square)
  return world:at(square) == nil
end)

game.action("mark", "Put your mark on the square.", function(player, world, square)
  world:thing({ type = "mark", owner = player, location = square })
end)

game.action("judge", "Three in a row win. A full board draws.", function(player, world, square)
  if world:line(world:at(square)) == 3 then
    world:win(player)
  elseif not world:can_move() then
    world:finish()
  else
    world:end_turn()
  end
end)

game.move("mark", {
  choices = function(_, world) return world:all("place") end,
  notation = function(_, _, square) return square.name end,
  prereqs = { "empty" },
  actions = { "mark", "judge" },
})

game.look {
  board = { style = "tiles", colours = { "#fbf7ee" }, frame = "#4a4f5a" },
  columns = COLUMNS,
  y_up = true,
  players = { x = "#2478c8", o = "#e2711d" },
  entities = { mark = { art = "art/{owner}.svg", title = "{owner}'s mark" } },
  cards = {
    empty = { art = "art/empty.svg" },
    mark = { art = "art/mark.svg", sentence = "{subject} marks {created.location}" },
    judge = { art = "art/three.svg", sentence = "{winner} has three in a row, and wins" },
  },
  symbol = function(entity) return entity.owner and entity.owner.name:upper() end,
}
