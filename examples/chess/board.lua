-- Questions about the position: what attacks what, now or after a move.
local pieces = require "pieces"
local squares = require "squares"

---The choice of every move. In castling it is the king's part.
---@class Choice
---@field from Entity
---@field to Entity
---@field promotion string? The type that a pawn becomes.

---The squares that a move would alter, each with its new piece or false.
---@alias Changes table<Square, Entity|{ type: string, owner: Entity }|false>

local board = {}

local sides, types, ways_out = pieces.sides, pieces.types, squares.ways_out

---@param world World
---@param player Entity
---@return Entity
function board.opponent(world, player)
  return world:get(sides[player.name].opponent)
end

---Whether an enemy of `player` attacks the square. It looks outwards in every direction.
---@param world World
---@param player Entity
---@param target Square
---@param changes Changes
---@return boolean
function board.is_attacked(world, player, target, changes)
  local directions = ways_out[target]
  for index = 1, #directions do
    local direction = directions[index]
    local onwards = direction.next
    local first = onwards[target]
    local square = first
    while square do
      local piece = changes[square]
      if piece == nil then piece = world:at(square) end
      if piece then
        if piece.owner ~= player then
          local name = piece.type
          local enemy = types[name]
          if enemy.shapes[direction.shape] and (enemy.slides or square == first)
            and (name ~= "pawn" or direction.ranks == sides[player.name].forward) then
            return true
          end
        end
        break
      end
      square = direction.shape ~= "jump" and onwards[square]
    end
  end
  return false
end

---Whether the player's king is attacked, once the changes are made if there are any.
---@param world World
---@param player Entity
---@param changes Changes?
---@return boolean
function board.in_check(world, player, changes)
  local place = player.king.location
  return place ~= nil and board.is_attacked(world, player, place.name, changes or {})
end

---The enemy pawn that has just stepped over the square, if one has.
---@param world World
---@param player Entity
---@param square Square
---@return Entity?
function board.passed_pawn(world, player, square)
  local passed = world.globals.en_passant
  if not passed or passed.name ~= square then return nil end
  local side = sides[player.name]
  if squares.rank[square] ~= side.last_rank - 2 * side.forward or world:at(square) then
    return nil
  end
  local pawn = world:at(squares.name(squares.file[square], squares.rank[square] - side.forward))
  return pawn and pawn.type == "pawn" and pawn.owner ~= player and pawn or nil
end

---The piece that a move would capture.
---@param world World
---@param player Entity
---@param move Choice
---@return Entity?
function board.victim(world, player, move)
  local to = move.to
  return world:at(to)
    or world:at(move.from).type == "pawn" and board.passed_pawn(world, player, to.name)
    or nil
end

---@param world World
---@param player Entity
---@param from Square
---@param to Square
---@param piece Entity The one on `from`.
---@return Changes
function board.changes(world, player, from, to, piece)
  local changes = { [from] = false, [to] = piece }
  if squares.file[from] ~= squares.file[to] and piece.type == "pawn" then
    local passed = board.passed_pawn(world, player, to)
    if passed then changes[passed.location.name] = false end
  end
  return changes
end

---Whether the player's king is out of check after moving the piece on `from`.
---@param world World
---@param player Entity
---@param from Square
---@param to Square
---@return boolean
function board.is_safe(world, player, from, to)
  local piece = world:at(from)
  local changes = board.changes(world, player, from, to, piece)
  if piece == player.king then return not board.is_attacked(world, player, to, changes) end
  return not board.in_check(world, player, changes)
end

---The square on which the player can legally capture en passant.
---@param world World
---@param player Entity
---@return Square?
function board.en_passant(world, player)
  local passed = world.globals.en_passant
  local victim = passed and board.passed_pawn(world, player, passed.name)
  if not victim then return nil end
  for files = -1, 1, 2 do
    local from = squares.name(victim.location.x + files, victim.location.y)
    local pawn = from and world:at(from)
    if pawn and pawn.type == "pawn" and pawn.owner == player
      and board.is_safe(world, player, from, passed.name) then
      return passed.name
    end
  end
end

---Records the square that a pawn has stepped over, but only if the player can capture there: two
---positions that allow the same moves then have the same stats.
---@param world World
---@param player Entity
---@param square Square?
function board.offer_en_passant(world, player, square)
  world.globals.en_passant = square and world:get(square)
  if square and not board.en_passant(world, player) then world.globals.en_passant = nil end
end

return board
