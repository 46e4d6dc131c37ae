-- Straight lines of one player's pieces, on a grid whose places hold one piece each.
local lines = {}

local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

---@alias Squares string[][] The name of the place in each column and row.

---Lists the names of a grid's places, so that cards need not build them again and again.
---@param width integer
---@param height integer
---@param name fun(x: integer, y: integer): string
---@return Squares
function lines.squares(width, height, name)
  local squares = {}
  for x = 1, width do
    squares[x] = {}
    for y = 1, height do
      squares[x][y] = name(x, y)
    end
  end
  return squares
end

---How many of the owner's pieces follow on from a square, in one direction.
---@param world World
---@param squares Squares
---@param owner Entity
---@param x integer
---@param y integer
---@param dx integer
---@param dy integer
---@return integer
local function run_from(world, squares, owner, x, y, dx, dy)
  local count = 0
  while true do
    x, y = x + dx, y + dy
    local square = squares[x] and squares[x][y]
    local piece = square and world:at(square)
    if not piece or piece.owner ~= owner then
      return count
    end
    count = count + 1
  end
end

---The length of the longest unbroken row, column or diagonal through a piece, of pieces that have
---its `owner`.
---@param world World
---@param squares Squares
---@param piece Entity
---@return integer
function lines.longest_through(world, squares, piece)
  local place, owner = piece.location, piece.owner
  local x, y = place.x, place.y
  local longest = 1
  for _, direction in ipairs(DIRECTIONS) do
    local dx, dy = direction[1], direction[2]
    local ahead = run_from(world, squares, owner, x, y, dx, dy)
    local behind = run_from(world, squares, owner, x, y, -dx, -dy)
    longest = math.max(longest, behind + 1 + ahead)
  end
  return longest
end

return lines
