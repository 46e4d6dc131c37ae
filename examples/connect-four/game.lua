local game = require "elsewhen"

local WIDTH, HEIGHT = 7, 6
local COLUMNS = { 1, 2, 3, 4, 5, 6, 7 }

---@param x integer
---@param y integer
---@return string
local function slot_name(x, y)
  return x .. "," .. y
end

---The highest slot of each column.
local TOP = {}
for _, column in ipairs(COLUMNS) do
  TOP[column] = slot_name(column, HEIGHT)
end

game.players { "red", "yellow" }

game.setup(function(world)
  world:grid(WIDTH, HEIGHT, { name = slot_name, portals = "none" })
end)

game.prereq("room", "The column is not full.", function(_, world, column)
  return world:at(TOP[column]) == nil
end)

game.action("drop", "Drop a disc into the lowest free slot.", function(player, world, column)
  local slot = world:slide(TOP[column], 0, -1)
  world:thing({ type = "disc", owner = player, location = slot })
end)

game.action("judge", "Four in a row win. A full board draws.", function(player, world, column)
  local on_top = world:at(TOP[column])
  local _, lower_down = world:slide(TOP[column], 0, -1)
  if world:line(on_top or lower_down) >= 4 then
    world:win(player)
  elseif on_top and not world:can_move() then
    world:finish()
  else
    world:end_turn()
  end
end)

game.move("drop", {
  choices = COLUMNS,
  -- A move is written "drop 4", and the column alone will do.
  parse = function(_, _, text) return { tonumber(text:match("^%D*([1-7])$") or "") } end,
  prereqs = { "room" },
  actions = { "drop", "judge" },
})

game.look {
  board = { style = "tiles", colours = { "#1d5fc4" }, frame = "#1d5fc4" },
  y_up = true,
  players = { red = "#e03a2f", yellow = "#ffd12e" },
  entities = {
    place = { art = "art/slot.svg" },
    disc = { art = "art/{owner}.svg", title = "{owner} disc" },
  },
  cards = {
    room = { art = "art/room.svg" },
    drop = {
      art = "art/drop.svg",
      sentence = "{subject} drops a disc in column {created.location.x}",
    },
    judge = { art = "art/four.svg", sentence = "{winner} has four in a row, and wins" },
  },
  gestures = { drop = "column" },
  symbol = function(entity) return entity.owner and entity.owner.name:sub(1, 1):upper() end,
}
