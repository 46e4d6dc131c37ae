-- Follows a shape from cell to cell. What stands in the way is for the caller to say.
local walk = {}

local ANY = math.huge

---@class Ground
---@field grid GridName
---@field passable table<integer, boolean>? By cell. Without it, nothing is in the way.
---@field is_inside fun(cell: integer): boolean Ends the shapes that have no limit.
---@field longest number? Takes the place of "any".

---Each of these adds the cells at which the shape can end, blocked or not, and may repeat some.
---@type table<string, fun(shape: Shape, ground: Ground, start: integer, ends: integer[])>
local follow = {}

---@param shape Shape
---@param ground Ground
---@return number
local function range_of(shape, ground)
  return shape.range == ANY and ground.longest or shape.range
end

---@param over integer[]
---@param passable table<integer, boolean>
---@param start integer
---@return boolean
local function is_clear(over, passable, start)
  for _, offset in ipairs(over) do
    if not passable[start + offset] then
      return false
    end
  end
  return true
end

function follow.routes(shape, ground, start, ends)
  local passable, range, count = ground.passable, range_of(shape, ground), #ends
  for _, route in ipairs(shape.routes[ground.grid]) do
    local step, over, cell, left = route.step, passable and route.over, start, range
    while not over or is_clear(over, passable, cell) do
      cell, left, count = cell + step, left - 1, count + 1
      ends[count] = cell
      if left == 0 or (passable and not passable[cell])
        or (left == ANY and not ground.is_inside(cell)) then
        break
      end
    end
  end
end

function follow.union(shape, ground, start, ends)
  for _, part in ipairs(shape.parts) do
    follow[part.form](part, ground, start, ends)
  end
end

function follow.leaping(shape, ground, start, ends)
  local part = shape.parts[1]
  local air = { grid = ground.grid, is_inside = ground.is_inside, longest = ground.longest }
  follow[part.form](part, air, start, ends)
end

function follow.chain(shape, ground, start, ends)
  local first, second, passable = shape.parts[1], shape.parts[2], ground.passable
  local halfway, seen = {}, {}
  follow[first.form](first, ground, start, halfway)
  for index = 1, #halfway do
    local cell = halfway[index]
    if not seen[cell] and (not passable or passable[cell]) then
      seen[cell] = true
      follow[second.form](second, ground, cell, ends)
    end
  end
end

function follow.dynamic(shape, ground, start, ends)
  local part, passable, left = shape.parts[1], ground.passable, range_of(shape, ground)
  local frontier, seen = { start }, {}
  while left > 0 and frontier[1] do
    local reached = {}
    for index = 1, #frontier do
      follow[part.form](part, ground, frontier[index], reached)
    end
    frontier, left = {}, left - 1
    for index = 1, #reached do
      local cell = reached[index]
      if not seen[cell] then
        seen[cell] = true
        ends[#ends + 1] = cell
        if left > 0 and (not passable or passable[cell])
          and (left ~= ANY or ground.is_inside(cell)) then
          frontier[#frontier + 1] = cell
        end
      end
    end
  end
end

---The cells at which a shape can end, row by row and without its start.
---@param shape Shape
---@param ground Ground
---@param start integer
---@return integer[]
function walk.ends(shape, ground, start)
  local ends, seen, cells = {}, { [start] = true }, {}
  follow[shape.form](shape, ground, start, ends)
  for index = 1, #ends do
    local cell = ends[index]
    if not seen[cell] then
      seen[cell] = true
      cells[#cells + 1] = cell
    end
  end
  table.sort(cells)
  return cells
end

return walk
