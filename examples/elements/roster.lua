-- Reads roster.csv, and makes the pieces that it describes.
local game = require "elsewhen"
local shapes = require "elsewhen.shapes"

---@class Ability
---@field keyword string As the roster writes it, such as "First flow".
---@field cards string[]
---@field row table Where the roster has the cards, for errors.
---@field column string

---@class Design
---@field type string
---@field title string
---@field set string
---@field rank "common"|"ultimate"|"signature"
---@field cost integer?
---@field trait "fuel"|"burner"|nil
---@field shape Shape
---@field abilities Ability[]
---@field can_fortify boolean

local roster = {
  SETS = { "fire", "water", "wind", "earth" },
  ---@type Design[]
  designs = {},
  ---@type table<string, Design>
  by_type = {},
}

-- The event that each keyword waits for, and the trigger that narrows it.
roster.KEYWORDS = {
  Spawn = { event = "spawn" },
  Awaken = { event = "awaken" },
  Advance = { event = "advance" },
  Capture = { event = "capture" },
  Fortify = { event = "fortify" },
  Hold = { event = "hold" },
  Contact = { event = "contact" },
  ["First flow"] = { event = "flow", trigger = "spent(first)" },
  ["Last flow"] = { event = "flow", trigger = "spent(last)" },
  ["Free flow"] = { event = "flow", trigger = "spent(free)" },
  Slipstream = { event = "slipstream" },
  Tremor = { event = "tremor" },
}

local rows = game.data("roster.csv", {
  piece = "text",
  set = roster.SETS,
  rank = { "common", "ultimate", "signature" },
  cost = "integer?",
  trait = { "fuel", "burner", optional = true },
  shape = "text",
  when = "text?",
  does = "list?",
  also_when = "text?",
  also_does = "list?",
})

---@param row table
---@param when string The column with the keyword.
---@param does string The column with the cards.
---@return Ability?
local function read_ability(row, when, does)
  local keyword, cards = row[when], row[does]
  if not (keyword or cards) then
    return nil
  elseif not roster.KEYWORDS[keyword] then
    game.reject(row, "an ability needs a keyword, such as Spawn or First flow", when)
  elseif not cards then
    game.reject(row, "an ability needs at least one card", does)
  end
  return { keyword = keyword, cards = cards, row = row, column = does }
end

for _, row in ipairs(rows) do
  if row.rank ~= "signature" and (row.cost or -1) < 0 then
    game.reject(row, "a piece that is spawned needs a cost of 0 or more", "cost")
  elseif roster.by_type[row.piece:lower()] then
    game.reject(row, "another piece has this name", "piece")
  end
  local abilities = { read_ability(row, "when", "does") }
  abilities[#abilities + 1] = read_ability(row, "also_when", "also_does")
  local design = {
    type = row.piece:lower(),
    title = row.piece,
    set = row.set,
    rank = row.rank,
    cost = row.cost,
    trait = row.trait,
    shape = shapes.parse(row.shape, game.where(row)),
    abilities = abilities,
    can_fortify = row.when == "Fortify" or row.also_when == "Fortify",
  }
  table.insert(roster.designs, design)
  roster.by_type[design.type] = design
end

---Makes a piece, named for its type and the lowest free number: `ember1`.
---@param world World
---@param player Entity
---@param piece_type string
---@param tile Entity
---@return Entity
function roster.put(world, player, piece_type, tile)
  local number = 1
  while world:get(piece_type .. number) do
    number = number + 1
  end
  local piece = world:thing(piece_type .. number,
    { type = piece_type, owner = player, location = tile })
  world:join(piece, player)
  return piece
end

---Gives a player the hand of their set, and stands its signature piece on a tile.
---@param world World
---@param player Entity
---@param tile Entity
function roster.deal(world, player, tile)
  local hand = {}
  for _, design in ipairs(roster.designs) do
    if design.set == player.set and design.rank == "signature" then
      player.signature = roster.put(world, player, design.type, tile)
      player.signature.gem = player.gem
      player.signature.aura = 1
    elseif design.set == player.set then
      hand[#hand + 1] = design.type
    end
  end
  player.hand = hand
end

return roster
