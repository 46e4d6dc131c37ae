-- How the pieces move: the choices of the move "move", and the prereqs that judge one.
local game = require "elsewhen"
local board = require "board"
local pieces = require "pieces"
local squares = require "squares"

local movement = {}

local sides, types = pieces.sides, pieces.types
local rank_of, direction_of = squares.rank, squares.direction

---Adds a pawn's move to the list: once, or once for each promotion.
---@param moves Choice[]
---@param side Side
---@param from Entity
---@param to Entity
function movement.add_pawn_move(moves, side, from, to)
  if to.y ~= side.last_rank then
    moves[#moves + 1] = { from = from, to = to }
    return
  end
  for _, promotion in ipairs(pieces.promotions) do
    moves[#moves + 1] = { from = from, to = to, promotion = promotion }
  end
end

---@param moves Choice[]
---@param world World
---@param player Entity
---@param from Entity
---@param owners table<Square, Entity> Who has a piece on each square.
local function add_pawn_moves(moves, world, player, from, owners)
  local side, file, rank = sides[player.name], from.x, from.y
  local ahead = squares.name(file, rank + side.forward)
  if ahead and not owners[ahead] then
    movement.add_pawn_move(moves, side, from, world:get(ahead))
    local further = rank == side.home_rank + side.forward
      and squares.name(file, rank + 2 * side.forward)
    if further and not owners[further] then
      moves[#moves + 1] = { from = from, to = world:get(further) }
    end
  end
  for files = -1, 1, 2 do
    local to = squares.name(file + files, rank + side.forward)
    if to and owners[to] ~= player and (owners[to] or board.passed_pawn(world, player, to)) then
      movement.add_pawn_move(moves, side, from, world:get(to))
    end
  end
end

---@param moves Choice[]
---@param world World
---@param player Entity
---@param from Entity
---@param owners table<Square, Entity>
---@param piece_type PieceType
local function add_piece_moves(moves, world, player, from, owners, piece_type)
  local start, slides = from.name, piece_type.slides
  for _, direction in ipairs(piece_type.directions) do
    local onwards = direction.next
    local to = onwards[start]
    while to and owners[to] ~= player do
      moves[#moves + 1] = { from = from, to = world:get(to) }
      to = slides and not owners[to] and onwards[to]
    end
  end
end

---Every move of the player's pieces, whether or not it leaves the king in check.
---@param player Entity
---@param world World
---@return Choice[]
function movement.choices(player, world)
  local owners, own_pieces = {}, {}
  for _, square in ipairs(squares.all) do
    local piece = world:at(square)
    if piece then
      owners[square] = piece.owner
      if owners[square] == player then own_pieces[#own_pieces + 1] = piece end
    end
  end
  local moves = {}
  for _, piece in ipairs(own_pieces) do
    local name = piece.type
    if name == "pawn" then
      add_pawn_moves(moves, world, player, piece.location, owners)
    else
      add_piece_moves(moves, world, player, piece.location, owners, types[name])
    end
  end
  return moves
end

---@param player Entity
---@param world World
---@param move Choice
---@return boolean
function movement.moves_that_way(player, world, move)
  local from, to = move.from.name, move.to.name
  local direction = direction_of[from][to]
  if not direction then return false end
  local name = world:at(from).type
  local is_one_step = direction.next[from] == to
  if name ~= "pawn" then
    local piece_type = types[name]
    return piece_type.shapes[direction.shape] and (is_one_step or piece_type.slides) or false
  end
  local side = sides[player.name]
  if direction.ranks ~= side.forward then return false end
  if direction.shape == "straight" then
    return is_one_step or rank_of[from] == side.home_rank + side.forward
      and rank_of[to] == rank_of[from] + 2 * side.forward
  end
  return direction.shape == "diagonal" and is_one_step
    and (world:at(to) or board.passed_pawn(world, player, to)) ~= nil
end

---@param _ Entity
---@param world World
---@param move Choice
---@return boolean
function movement.way_is_clear(_, world, move)
  local from, to = move.from.name, move.to.name
  local direction = direction_of[from][to]
  if not direction then return true end
  local onwards = direction.next
  local square = onwards[from]
  while square ~= to do
    if world:at(square) then return false end
    square = onwards[square]
  end
  return not (direction.shape == "straight" and world:at(to) and world:at(from).type == "pawn")
end

game.prereq("moves_that_way",
  "A piece moves only in its own way, and a pawn goes diagonally only to capture.",
  movement.moves_that_way)

game.prereq("way_is_clear",
  "No piece may stand in the way: only a knight jumps, and a pawn cannot capture straight ahead.",
  movement.way_is_clear)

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
