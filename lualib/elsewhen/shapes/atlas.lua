-- Finds the places of a grid by their cells.
local checks = require "elsewhen.checks"

local atlas = {}

-- The names in this span of x and y are worked out as the game loads. Others are made on demand.
local FIRST, LAST = -1, 34

---@class Atlas
---@field grid Grid
---@field name? fun(x: integer, y: integer): string Nil if the places may have any names.
---@field names table<integer, string|false>
local Atlas = {}
Atlas.__index = Atlas

---A game's function need only work on its board, so whatever it does beyond the edge is no name.
---@param name fun(x: integer, y: integer): string
---@param x integer
---@param y integer
---@return string|false
local function try_name(name, x, y)
  local worked, text = pcall(name, x, y)
  return worked and type(text) == "string" and text ~= "" and utf8.len(text) ~= nil and text
end

---@param grid Grid
---@param name? fun(x: integer, y: integer): string
---@return Atlas
function atlas.new(grid, name)
  local names = {}
  if name then
    for y = FIRST, LAST do
      for x = FIRST, LAST do
        names[grid.cell(x, y)] = try_name(name, x, y)
      end
    end
  end
  return setmetatable({ grid = grid, name = name, names = names }, Atlas)
end

---The cell of a place, or of the place that a thing is in.
---@param entity Entity
---@return integer cell
---@return Entity place
function Atlas:locate(entity)
  if type(entity) ~= "userdata" then
    checks.refuse("expected a place or a thing, not %s", checks.show(entity))
  end
  local place = entity.location or entity
  local x, y = place.x, place.y
  if not (x and y) then
    checks.refuse("'%s' is not on the grid", entity.name)
  end
  return self.grid.cell(x, y), place
end

---@param world World
---@return fun(cell: integer): Entity?
function Atlas:finder(world)
  local grid, name, names = self.grid, self.name, self.names
  if not name then
    local places = {}
    for _, place in ipairs(world:all("place")) do
      if place.x and place.y then
        places[grid.cell(place.x, place.y)] = place
      end
    end
    return function(cell) return places[cell] end
  end
  local get, cell_at = world.get, grid.cell
  return function(cell)
    local text = names[cell]
    if text == nil then
      text = try_name(name, grid.position(cell))
    end
    local place = text and get(world, text)
    -- Names such as serial numbers wrap round, so that beyond the edge is some other place's.
    local x = place and place.x
    return x and cell_at(x, place.y) == cell and place or nil
  end
end

---Says whether a cell is within the rectangle round all places, which it measures only if it must.
---@param world World
---@param find fun(cell: integer): Entity?
---@return fun(cell: integer): boolean
function Atlas:bounds(world, find)
  local left, right, top, bottom
  return function(cell)
    if not left then
      if find(cell) then
        return true
      end
      left, right, top, bottom = math.huge, -math.huge, math.huge, -math.huge
      for _, place in ipairs(world:all("place")) do
        local x, y = place.x, place.y
        if x and y then
          left, right = math.min(left, x), math.max(right, x)
          top, bottom = math.min(top, y), math.max(bottom, y)
        end
      end
    end
    local x, y = self.grid.position(cell)
    return x >= left and x <= right and y >= top and y <= bottom
  end
end

return atlas
