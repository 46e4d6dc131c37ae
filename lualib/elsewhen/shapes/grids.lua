-- The geometry of square and hex grids.
--
-- A tile or an offset is one integer, its cell, so that a step is one addition and cells sort row
-- by row. Hex cells are axial, where a step is the same offset in every row.
local checks = require "elsewhen.checks"

local grids = {}

local ROW = 1 << 24

---@alias GridName "square"|"hex"

---@class CompassPoint
---@field name string
---@field step integer

---@class Grid
---@field name GridName
---@field compass CompassPoint[] Clockwise from the north.
---@field steps table<string, integer> By direction.
---@field sides integer[] Clockwise.
---@field corners integer[]
---@field cell fun(x: integer, y: integer): integer
---@field position fun(cell: integer): integer, integer
---@field length fun(offset: integer): integer

---@param q integer
---@param r integer
---@return integer cell
local function join(q, r)
  return r * ROW + q
end

grids.join = join

---@param cell integer
---@return integer q
---@return integer r
function grids.split(cell)
  local r = (cell + ROW // 2) // ROW
  return cell - r * ROW, r
end

---@param grid table
---@param first_is_side boolean Sides and corners alternate round the compass.
---@param compass { [1]: string, [2]: integer, [3]: integer }[]
---@return Grid
local function with_compass(grid, first_is_side, compass)
  grid.compass, grid.steps, grid.sides, grid.corners = {}, {}, {}, {}
  for index, point in ipairs(compass) do
    local name, step = point[1], join(point[2], point[3])
    local is_side = (index % 2 == 1) == first_is_side
    grid.compass[index] = { name = name, step = step }
    grid.steps[name] = step
    table.insert(is_side and grid.sides or grid.corners, step)
  end
  return grid
end

grids.square = with_compass({
  name = "square",
  cell = join,
  position = grids.split,
  length = function(offset)
    local dx, dy = grids.split(offset)
    return math.max(math.abs(dx), math.abs(dy))
  end,
}, true, {
  { "north", 0, -1 }, { "northeast", 1, -1 }, { "east", 1, 0 }, { "southeast", 1, 1 },
  { "south", 0, 1 }, { "southwest", -1, 1 }, { "west", -1, 0 }, { "northwest", -1, -1 },
})

grids.hex = with_compass({
  name = "hex",
  cell = function(x, y) return join(x - (y - 1) // 2, y) end,
  position = function(cell)
    local q, r = grids.split(cell)
    return q + (r - 1) // 2, r
  end,
  length = function(offset)
    local q, r = grids.split(offset)
    return math.max(math.abs(q), math.abs(r), math.abs(q + r))
  end,
}, false, {
  { "north", 1, -2 }, { "northeast", 1, -1 }, { "east-northeast", 2, -1 }, { "east", 1, 0 },
  { "east-southeast", 1, 1 }, { "southeast", 0, 1 }, { "south", -1, 2 }, { "southwest", -1, 1 },
  { "west-southwest", -2, 1 }, { "west", -1, 0 }, { "west-northwest", -1, -1 },
  { "northwest", 0, -1 },
})

---@param name GridName? Default: square.
---@return Grid
function grids.named(name)
  return grids[checks.one_of("the grid", name or "square", { "square", "hex" })]
end

return grids
