-- The board: its tiles, who owns them, and how pieces come to stand on them.
local shapes = require "elsewhen.shapes"

local board = { SMALLEST = 5, LARGEST = 13, columns = {} }

local ZONE_DEPTH = 2
local BESIDE, AROUND = shapes.cross(1), shapes.eight_way(1)

-- The order in which Claim takes tiles, as { right, ahead } for the piece's owner.
local CLAIM_ORDER = {
  { 0, 0 }, { 0, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 }, { -1, 1 }, { 1, 1 }, { -1, -1 }, { 1, -1 },
}

---@param x integer
---@return string
local function column_name(x)
  return string.char(string.byte("a") + x - 1)
end

for x = 1, board.LARGEST do
  board.columns[x] = column_name(x)
end

---@param x integer
---@param y integer
---@return string
local function tile_name(x, y)
  return column_name(x) .. y
end

local grid = shapes.board { name = tile_name }
board.grid = grid

---Makes the tiles, and gives each player the rows at their end as a spawn zone.
---@param world World
---@param size integer
function board.lay(world, size)
  local tiles =
    world:grid(size, size, { name = tile_name, portals = "none", stats = { type = "tile" } })
  for seat, player in ipairs(world.players) do
    local home_row, zone = seat == 1 and 1 or size, {}
    for _, tile in ipairs(tiles) do
      if math.abs(tile.y - home_row) < ZONE_DEPTH then
        tile.zone = player
        zone[#zone + 1] = tile
      end
    end
    player.spawn_zone = zone
    player.facing = seat == 1 and 1 or -1
    player.tiles = 0
  end
  world.globals.tiles_to_win = #tiles // 2 + 1
end

---The middle of a player's back row.
---@param world World
---@param player Entity
---@return Entity
function board.throne(world, player)
  local size = world.options.size
  local middle = (size + 1) // 2
  if player.facing == 1 then
    return grid:tile(world, middle, 1)
  end
  return grid:tile(world, size + 1 - middle, size)
end

---The tile so far to the right of a piece and ahead of it, as its owner sees the board.
---@param world World
---@param piece Entity
---@param right integer
---@param ahead integer
---@return Entity?
function board.offset(world, piece, right, ahead)
  local here, facing = piece.location, piece.owner.facing
  return grid:tile(world, here.x + right * facing, here.y + ahead * facing)
end

---A piece's own tile and those around it, in the order that it claims them.
---@param world World
---@param piece Entity
---@return Entity[]
function board.claim_order(world, piece)
  local tiles = {}
  for _, offset in ipairs(CLAIM_ORDER) do
    tiles[#tiles + 1] = board.offset(world, piece, offset[1], offset[2]) -- Nil beyond the edge.
  end
  return tiles
end

---@param world World
---@param piece Entity
---@return Entity[] tiles Its orthogonal neighbours.
function board.beside(world, piece)
  return grid:area(world, piece, BESIDE)
end

---@param world World
---@param piece Entity
---@return Entity[] enemies Those on the eight tiles around it.
function board.enemies_around(world, piece)
  local enemies = {}
  for _, other in ipairs(grid:occupants(world, piece, AROUND)) do
    if other.owner ~= piece.owner then
      enemies[#enemies + 1] = other
    end
  end
  return enemies
end

---@param world World
---@param player Entity
---@param tile Entity
---@return boolean
local function can_claim(world, player, tile)
  if tile.owner == player then
    return false
  end
  local occupant = world:at(tile)
  if occupant and occupant.owner ~= player then
    return false
  end
  if tile.mark == "stone" and tile.mark_owner ~= player then
    return false
  end
  return not (tile.owner and world:effective(tile, "shielded"))
end

---Gives a player the first of the tiles that they can claim.
---@param world World
---@param player Entity
---@param tiles Entity[]
---@param most integer? Default: all of them.
function board.claim(world, player, tiles, most)
  local claimed = 0
  for _, tile in ipairs(tiles) do
    if claimed == most then
      break
    elseif can_claim(world, player, tile) then
      local loser = tile.owner
      tile.owner = player
      if loser then
        loser.tiles = loser.tiles - 1
      end
      claimed = claimed + 1
    end
  end
  if claimed > 0 then
    player.tiles = player.tiles + claimed
    world:count(player, "tiles_claimed", claimed)
    world:emit("claimed", player)
  end
end

---Emits `meet` for each piece that has just become its orthogonal neighbour.
---@param world World
---@param piece Entity
---@param from Entity? Where it stood before.
function board.meet_neighbours(world, piece, from)
  for _, other in ipairs(grid:occupants(world, piece, BESIDE)) do
    local there = other.location
    if not from or math.abs(there.x - from.x) + math.abs(there.y - from.y) > 1 then
      world:emit("meet", piece, other)
    end
  end
end

return board
