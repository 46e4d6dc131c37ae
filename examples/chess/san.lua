-- Writes moves in Standard Algebraic Notation.
local board = require "board"
local castling = require "castling"
local movement = require "movement"
local pieces = require "pieces"

local san = {}

---As much of the piece's square as tells it from others of its type that can go to the same one.
---@param player Entity
---@param world World
---@param move Choice
---@return string
local function disambiguation(player, world, move)
  local from, piece = move.from, world:at(move.from)
  local has_rival, shares_file, shares_rank = false, false, false
  for _, other in ipairs(world:all(piece.type)) do
    if other ~= piece and other.owner == player and other.location then
      local rival = { from = other.location, to = move.to }
      if movement.has_shape(piece.type, rival) and movement.way_is_clear(world, rival)
        and board.is_safe(world, player, rival.from.name, rival.to.name) then
        has_rival = true
        shares_file = shares_file or rival.from.x == from.x
        shares_rank = shares_rank or rival.from.y == from.y
      end
    end
  end
  if not has_rival then return "" end
  if not shares_file then return from.name:sub(1, 1) end
  return shares_rank and from.name or from.name:sub(2)
end

---"+", "#" or nothing. Only a check is played out, to see whether it mates.
---@param player Entity
---@param world World
---@param decision Decision
---@param changes Changes
---@return string
local function check_mark(player, world, decision, changes)
  if not board.in_check(world, board.opponent(world, player), changes) then return "" end
  local mates = player == world.to_move and world:imagine(function(future)
    future:play(decision)
    return future.globals.ending == "checkmate"
  end)
  return mates and "#" or "+"
end

---@param player Entity
---@param world World
---@param move Choice
---@return string
function san.write_move(player, world, move)
  local from, to, piece = move.from.name, move.to.name, world:at(move.from)
  local changes = board.changes(world, player, from, to, piece)
  local captures = board.victim(world, player, move)
  local text = captures and "x" .. to or to
  if piece.type ~= "pawn" then
    text = pieces.types[piece.type].letter .. disambiguation(player, world, move) .. text
  elseif captures then
    text = from:sub(1, 1) .. text
  end
  if move.promotion then
    text = text .. "=" .. pieces.types[move.promotion].letter
    changes[to] = { type = move.promotion, owner = player }
  end
  return text .. check_mark(player, world, { move = piece.type, choice = move }, changes)
end

---@param player Entity
---@param world World
---@param move Choice
---@return string
function san.write_castling(player, world, move)
  local wing = castling.wing_at[move.to.name]
  local decision = { move = "castle", choice = move }
  return wing.notation .. check_mark(player, world, decision, castling.changes(world, wing))
end

return san
