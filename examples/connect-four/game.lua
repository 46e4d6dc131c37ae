local game = require "elsewhen"
local lines = require "elsewhen.lines"

local WIDTH, HEIGHT = 7, 6
local COLUMNS = { 1, 2, 3, 4, 5, 6, 7 }

---@param x integer
---@param y integer
---@return string
local function slot_name(x, y)
  return x .. "," .. y
end

local SLOTS = lines.squares(WIDTH, HEIGHT, slot_name)

---How many discs a column holds.
---@param world World
---@param column integer
---@return integer
local function height_of(world, column)
  local slots = SLOTS[column]
  local height = 0
  while height < HEIGHT and world:at(slots[height + 1]) do
    height = height + 1
  end
  return height
end

game.players { "red", "yellow" }

game.setup(function(world)
  world:grid(WIDTH, HEIGHT, { name = slot_name, portals = "none" })
end)

game.prereq("room", "The column is not full.", function(_, world, column)
  return world:at(SLOTS[column][HEIGHT]) == nil
end)

game.action("drop", "Drop a disc into the lowest free slot.", function(player, world, column)
  local slot = SLOTS[column][height_of(world, column) + 1]
  world:thing({ type = "disc", owner = player, location = slot })
end)

game.action("judge", "Four in a row win. A full board draws.", function(player, world, column)
  local disc = world:at(SLOTS[column][height_of(world, column)])
  if lines.longest_through(world, SLOTS, disc) >= 4 then
    world:win(player)
  elseif not world:can_move() then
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
