-- The geometry of an empty board, worked out once. A square is its name, such as "e4".

---@alias Square string
---@alias StepShape "straight"|"diagonal"|"jump"

---@class Direction
---@field shape StepShape
---@field ranks integer How far one step goes up the board.
---@field next table<Square, Square> One step on. Nil at the edge.

local squares = {
  files = { "a", "b", "c", "d", "e", "f", "g", "h" },
  all = {}, ---@type Square[]
  file = {}, ---@type table<Square, integer>
  rank = {}, ---@type table<Square, integer>
  ---The directions that do not lead straight off the board.
  ways_out = {}, ---@type table<Square, Direction[]>
  ---`direction[from][to]`, where a line or a knight's jump joins the two.
  direction = {}, ---@type table<Square, table<Square, Direction>>
}

---@param file integer
---@param rank integer
---@return Square? square Nil off the board.
function squares.name(file, rank)
  if file >= 1 and file <= 8 and rank >= 1 and rank <= 8 then
    return squares.all[(rank - 1) * 8 + file]
  end
end

for rank = 1, 8 do
  for file, letter in ipairs(squares.files) do
    local square = letter .. rank
    table.insert(squares.all, square)
    squares.file[square], squares.rank[square] = file, rank
    squares.ways_out[square], squares.direction[square] = {}, {}
  end
end

---@param shape StepShape
---@param files integer
---@param ranks integer
local function add_direction(shape, files, ranks)
  local direction = { shape = shape, ranks = ranks, next = {} }
  for _, from in ipairs(squares.all) do
    direction.next[from] = squares.name(squares.file[from] + files, squares.rank[from] + ranks)
  end
  for _, from in ipairs(squares.all) do
    local to = direction.next[from]
    if to then table.insert(squares.ways_out[from], direction) end
    while to do
      squares.direction[from][to] = direction
      to = shape ~= "jump" and direction.next[to]
    end
  end
end

---Adds a step and its three quarter turns.
---@param shape StepShape
---@param files integer
---@param ranks integer
local function add_all_round(shape, files, ranks)
  for _ = 1, 4 do
    add_direction(shape, files, ranks)
    files, ranks = ranks, -files
  end
end

add_all_round("straight", 0, 1)
add_all_round("diagonal", 1, 1)
add_all_round("jump", 1, 2)
add_all_round("jump", 2, 1)

return squares
