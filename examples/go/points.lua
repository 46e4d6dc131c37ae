-- The board's geometry: the names of its points, their neighbours, and the star points.
local points = {}

---The most lines that SGF can write.
points.MOST_LINES = 52

local LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ" -- Players leave out the I.

---A to Z, and then AA, AB and so on.
---@type string[]
points.columns = {}

---The name of each point by x and y, with an empty column on either side.
---@type table<integer, string[]>
local NAMES = { [0] = {}, [points.MOST_LINES + 1] = {} }

for x = 1, points.MOST_LINES do
  local round, letter = (x - 1) // #LETTERS, (x - 1) % #LETTERS + 1
  points.columns[x] = LETTERS:sub(round, round) .. LETTERS:sub(letter, letter)
  NAMES[x] = {}
  for y = 1, points.MOST_LINES do
    NAMES[x][y] = points.columns[x] .. y
  end
end

---@param x integer
---@param y integer
---@return string
function points.name(x, y)
  return NAMES[x][y]
end

---@param options table<string, any>
---@return integer width
---@return integer height
function points.extent(options)
  return options.size, options.height == 0 and options.size or options.height
end

---The points next to one along the lines.
---@param world World
---@param point Entity
---@return Entity[]
function points.around(world, point)
  local x, y = point.x, point.y
  local column = NAMES[x]
  local names = { NAMES[x - 1][y], NAMES[x + 1][y], column[y - 1], column[y + 1] }
  local found = {}
  for side = 1, 4 do
    found[#found + 1] = names[side] and world:get(names[side])
  end
  return found
end

---@param world World
---@param name string?
---@return boolean
local function is_empty(world, name)
  local point = name and world:get(name)
  return point ~= nil and world:at(point) == nil
end

---Whether a point next to this one is empty. Listing moves asks this of every point, so it makes no
---table.
---@param world World
---@param point Entity
---@return boolean
function points.touches_empty(world, point)
  local x, y = point.x, point.y
  return is_empty(world, NAMES[x][y - 1]) or is_empty(world, NAMES[x - 1][y])
    or is_empty(world, NAMES[x][y + 1]) or is_empty(world, NAMES[x + 1][y])
end

---The star lines across one side of the board. Not every side has a middle one.
---@param lines integer
---@return integer low
---@return integer high
---@return integer? middle
local function star_lines(lines)
  local low = lines >= 12 and 4 or 3
  return low, lines + 1 - low, lines >= 9 and lines % 2 == 1 and (lines + 1) // 2 or nil
end

---The most handicap stones that have fixed points on this board.
---@param width integer
---@param height integer
---@return integer
function points.most_handicap(width, height)
  if math.min(width, height) < 7 then return 0 end
  return select(3, star_lines(width)) and select(3, star_lines(height)) and 9 or 4
end

---Where a handicap's stones go: corners, then sides in pairs, and an odd one in the centre.
---@param width integer
---@param height integer
---@param count integer At most points.most_handicap().
---@return string[]
function points.handicap(width, height, count)
  local left, right, centre = star_lines(width)
  local bottom, top, middle = star_lines(height)
  local order = {
    { left, bottom }, { right, top }, { left, top }, { right, bottom },
    { left, middle }, { right, middle }, { centre, bottom }, { centre, top },
  }
  if count >= 5 and count % 2 == 1 then order[count] = { centre, middle } end
  local names = {}
  for index = 1, count do
    names[index] = points.name(order[index][1], order[index][2])
  end
  return names
end

---@param world World
---@param point Entity
---@return boolean
function points.is_star(world, point)
  local width, height = points.extent(world.options)
  local count = math.min(points.most_handicap(width, height), width >= 15 and 9 or 5)
  for _, name in ipairs(points.handicap(width, height, count)) do
    if name == point.name then return true end
  end
  return false
end

return points
