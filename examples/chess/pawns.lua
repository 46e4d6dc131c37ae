-- How a pawn moves, captures and is promoted.
local game = require "elsewhen"
local board = require "board"
local pieces = require "pieces"
local squares = require "squares"

local pawns = {}

local sides = pieces.sides

---Adds a pawn's move to the list: once, or once for each promotion.
---@param moves Choice[]
---@param side Side
---@param from Entity
---@param to Entity
function pawns.add_move(moves, side, from, to)
  if to.y ~= side.last_rank then
    moves[#moves + 1] = { from = from, to = to }
    return
  end
  for _, promotion in ipairs(pieces.promotions) do
    moves[#moves + 1] = { from = from, to = to, promotion = promotion }
  end
end

---Whether the square holds an enemy, or an enemy pawn has just stepped over it.
---@param world World
---@param player Entity
---@param square Square
---@return boolean
local function can_capture_on(world, player, square)
  local piece = world:at(square) or board.passed_pawn(world, player, square)
  return piece ~= nil and piece.owner ~= player
end

---@param moves Choice[]
---@param world World
---@param player Entity
---@param from Entity
local function add_moves(moves, world, player, from)
  local side, file, rank = sides[player.name], from.x, from.y
  local forward = side.forward
  local ahead = squares.name(file, rank + forward)
  if ahead and not world:at(ahead) then
    pawns.add_move(moves, side, from, world:get(ahead))
    local further = rank == side.home_rank + forward and squares.name(file, rank + 2 * forward)
    if further and not world:at(further) then
      moves[#moves + 1] = { from = from, to = world:get(further) }
    end
  end
  for files = -1, 1, 2 do
    local to = squares.name(file + files, rank + forward)
    if to and can_capture_on(world, player, to) then
      pawns.add_move(moves, side, from, world:get(to))
    end
  end
end

---Every move of the player's pawns, whether or not it leaves the king in check.
---@param player Entity
---@param world World
---@return Choice[]
function pawns.choices(player, world)
  local moves = {}
  for _, pawn in ipairs(world:all("pawn")) do
    local from = pawn.owner == player and pawn.location
    if from then add_moves(moves, world, player, from) end
  end
  return moves
end

---@param player Entity
---@param world World
---@param move Choice
---@return boolean
function pawns.has_shape(player, world, move)
  local from, to, side = move.from, move.to, sides[player.name]
  local files, ranks = to.x - from.x, (to.y - from.y) * side.forward
  if files == 0 then return ranks == 1 or ranks == 2 and from.y == side.home_rank + side.forward end
  return math.abs(files) == 1 and ranks == 1 and can_capture_on(world, player, to.name)
end

game.prereq("pawn_shape",
  "A pawn goes one square ahead, two from where it starts, or one diagonally to capture an enemy.",
  pawns.has_shape)

game.prereq("pawn_is_not_blocked", "A pawn cannot go straight ahead onto a piece, or over one.",
  function(player, world, move)
    local from, to = move.from, move.to
    return from.x ~= to.x
      or not (world:at(to) or world:at(squares.name(to.x, from.y + sides[player.name].forward)))
  end)

game.action("promote", "A pawn on the last rank becomes the chosen piece.", function(_, world, move)
  if move.promotion then
    local pawn = world:at(move.to)
    local others = world.globals.material - pieces.material(pawn)
    pawn.type = move.promotion
    world.globals.material = others + pieces.material(pawn)
  end
end)

return pawns
