-- How every piece but the pawn moves: its choices, and the prereqs that judge one.
local game = require "elsewhen"
local board = require "board"
local pieces = require "pieces"
local squares = require "squares"

local movement = {}

local types, ways_out, direction_of = pieces.types, squares.ways_out, squares.direction

---@param moves Choice[]
---@param world World
---@param piece Entity
local function add_moves(moves, world, piece)
  local from, player, piece_type = piece.location, piece.owner, types[piece.type]
  local start, shapes, slides = from.name, piece_type.shapes, piece_type.slides
  for _, direction in ipairs(ways_out[start]) do
    local to = shapes[direction.shape] and direction.next[start]
    while to do
      local other = world:at(to)
      if not other or other.owner ~= player then
        moves[#moves + 1] = { from = from, to = world:get(to) }
      end
      to = slides and not other and direction.next[to]
    end
  end
end

---The `choices` of one type's move. They include those that leave the king in check.
---@param type_name string
---@return fun(player: Entity, world: World): Choice[]
function movement.choices_of(type_name)
  return function(player, world)
    local moves = {}
    for _, piece in ipairs(world:all(type_name)) do
      if piece.owner == player and piece.location then add_moves(moves, world, piece) end
    end
    return moves
  end
end

---Whether a piece of that type could make the move on an empty board.
---@param type_name string
---@param move Choice
---@return boolean
function movement.has_shape(type_name, move)
  local from, to, piece_type = move.from.name, move.to.name, types[type_name]
  local direction = direction_of[from][to]
  if not direction or not piece_type.shapes[direction.shape] then return false end
  return piece_type.slides or direction.next[from] == to
end

---Whether the squares between the move's two ends are empty.
---@param world World
---@param move Choice
---@return boolean
function movement.way_is_clear(world, move)
  local from, to = move.from.name, move.to.name
  local direction = direction_of[from][to]
  local square = direction and direction.next[from] or to
  while square ~= to do
    if world:at(square) then return false end
    square = direction.next[square]
  end
  return true
end

for type_name, description in pairs {
  knight = "A knight jumps two squares along a rank or file, and one to the side.",
  bishop = "A bishop moves along a diagonal.",
  rook = "A rook moves along a rank or a file.",
  queen = "A queen moves along a rank, a file or a diagonal.",
  king = "A king moves one square in any direction.",
} do
  game.prereq(type_name .. "_shape", description, function(_, _, move)
    return movement.has_shape(type_name, move)
  end)
end

game.prereq("way_is_clear", "No piece may stand in the way.", function(_, world, move)
  return movement.way_is_clear(world, move)
end)

game.prereq("not_onto_own_piece", "A piece cannot move onto a piece of its own side.",
  function(player, world, move)
    local piece = world:at(move.to)
    return not piece or piece.owner ~= player
  end)

game.prereq("king_is_safe", "A move may not leave the player's own king in check.",
  function(player, world, move)
    return board.is_safe(world, player, move.from.name, move.to.name)
  end)

return movement
