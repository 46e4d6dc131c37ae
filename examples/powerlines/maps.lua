-- The maps in maps/, laid out as tiles.
local game = require "elsewhen"
local shapes = require "elsewhen.shapes"

local maps = {}

local NAMES = { "lakeland", "crater" }
local LAKE = "~"
local SIDES = {
  { letter = "n", dx = 0, dy = -1 }, { letter = "e", dx = 1, dy = 0 },
  { letter = "s", dx = 0, dy = 1 }, { letter = "w", dx = -1, dy = 0 },
}

game.option("map", NAMES[1], "The map: " .. table.concat(NAMES, " or ") .. ".")

---@class Map
---@field rows string[] A character for each tile.
---@field starts string[][] The first plants' tiles, clockwise, for two players, three, and so on.
---@field floods? table<string, string[]> By the number of players: land that is lake for them, to
---even out starts that the map's symmetry cannot.

---@type table<string, Map>
local BY_NAME = {}
for _, name in ipairs(NAMES) do
  BY_NAME[name] = game.data("maps/" .. name .. ".json")
end

maps.COLUMNS = {}
for x = 1, 26 do
  maps.COLUMNS[x] = string.char(string.byte("a") + x - 1)
end

---@param x integer
---@param y integer
---@return string
local function tile_name(x, y)
  return maps.COLUMNS[x] .. y
end

maps.board = shapes.board { name = tile_name }

---@param map Map
---@param x integer
---@param y integer
---@return string symbol Empty beyond the edge.
local function symbol_at(map, x, y)
  return (map.rows[y] or ""):sub(x, x)
end

---The sides on which a lake's tile touches land, by which the look rounds its corners.
---@param map Map
---@param tile Entity
---@return string
local function shore_of(map, tile)
  local shore = ""
  for _, side in ipairs(SIDES) do
    local symbol = symbol_at(map, tile.x + side.dx, tile.y + side.dy)
    if symbol ~= LAKE and symbol ~= "" then shore = shore .. side.letter end
  end
  return shore ~= "" and shore or "none"
end

---Makes the tiles, with portals between neighbours in the layer "map".
---@param world World
---@param map Map
function maps.lay_tiles(world, map)
  for _, tile in ipairs(world:grid(#map.rows[1], #map.rows, { name = tile_name })) do
    if symbol_at(map, tile.x, tile.y) == LAKE then
      tile.type, tile.shore = "lake", shore_of(map, tile)
    end
  end
end

---@param map Map
---@param player_count integer
---@return Map
local function flooded(map, player_count)
  local rows = table.copy(map.rows)
  for _, name in ipairs((map.floods or {})[tostring(player_count)] or {}) do
    local x, y = name:byte() - string.byte("a") + 1, tonumber(name:sub(2))
    rows[y] = rows[y]:sub(1, x - 1) .. LAKE .. rows[y]:sub(x + 1)
  end
  return { rows = rows, starts = map.starts }
end

---Lays the tiles of a map in maps/.
---@param world World
---@param name string
---@return string[] starts One for each player.
function maps.lay_out(world, name)
  local map = BY_NAME[name]
  if not map then
    error(("there is no map '%s': choose %s"):format(name, table.concat(NAMES, " or ")), 0)
  end
  maps.lay_tiles(world, flooded(map, #world.players))
  return map.starts[#world.players - 1]
end

return maps
