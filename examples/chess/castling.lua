-- Castling. The right to it is the stat `may_castle` of a rook.
local game = require "elsewhen"
local board = require "board"
local pieces = require "pieces"
local squares = require "squares"

---One of the four ways to castle.
---@class Wing
---@field owner string
---@field letter string Its right in a FEN.
---@field notation string
---@field king_from Square
---@field king_to Square
---@field rook_from Square
---@field rook_to Square It is also the square that the king crosses.

local castling = {
  wings = {}, ---@type Wing[] In the order of a FEN.
  wing_at = {}, ---@type table<Square, Wing> By where the king lands.
}

---@param owner string
---@param letter string
---@param notation string
---@param rook_file integer
local function add_wing(owner, letter, notation, rook_file)
  local rank, king_file = pieces.sides[owner].home_rank, 5
  local outwards = rook_file > king_file and 1 or -1
  local wing = {
    owner = owner,
    letter = letter,
    notation = notation,
    king_from = squares.name(king_file, rank),
    king_to = squares.name(king_file + 2 * outwards, rank),
    rook_from = squares.name(rook_file, rank),
    rook_to = squares.name(king_file + outwards, rank),
  }
  table.insert(castling.wings, wing)
  castling.wing_at[wing.king_to] = wing
end

add_wing("white", "K", "O-O", 8)
add_wing("white", "Q", "O-O-O", 1)
add_wing("black", "k", "O-O", 8)
add_wing("black", "q", "O-O-O", 1)

---The wing's rook, if it and the king stand where they start.
---@param world World
---@param wing Wing
---@return Entity?
function castling.rook_at_home(world, wing)
  local player, rook = world:get(wing.owner), world:at(wing.rook_from)
  if rook and rook.type == "rook" and rook.owner == player
    and world:at(wing.king_from) == player.king then
    return rook
  end
end

---@param world World
---@param wing Wing
---@return boolean
function castling.has_right(world, wing)
  local rook = castling.rook_at_home(world, wing)
  return rook ~= nil and rook.may_castle == true
end

---@param world World
---@param wing Wing
---@return Choice
function castling.choice(world, wing)
  return { from = world:get(wing.king_from), to = world:get(wing.king_to) }
end

---@param player Entity
---@param world World
---@return Choice[]
function castling.choices(player, world)
  local moves = {}
  for _, wing in ipairs(castling.wings) do
    if wing.owner == player.name then table.insert(moves, castling.choice(world, wing)) end
  end
  return moves
end

---@param world World
---@param wing Wing
---@return Changes
function castling.changes(world, wing)
  return {
    [wing.king_from] = false,
    [wing.rook_from] = false,
    [wing.king_to] = world:at(wing.king_from),
    [wing.rook_to] = world:at(wing.rook_from),
  }
end

game.prereq("has_castling_right", "Castling needs a king and a rook that have not moved.",
  function(_, world, move)
    return castling.has_right(world, castling.wing_at[move.to.name])
  end)

game.prereq("room_to_castle", "Castling needs empty squares between the king and the rook.",
  function(_, world, move)
    local wing = castling.wing_at[move.to.name]
    local onwards = squares.direction[wing.king_from][wing.rook_from].next
    local square = wing.rook_to
    while square ~= wing.rook_from do
      if world:at(square) then return false end
      square = onwards[square]
    end
    return true
  end)

game.prereq("castles_in_safety", "A king may not castle out of check, through it or into it.",
  function(player, world, move)
    local wing = castling.wing_at[move.to.name]
    return not (board.in_check(world, player)
      or board.is_attacked(world, player, wing.rook_to, {})
      or board.is_attacked(world, player, wing.king_to, {}))
  end)

game.action("castle_rook", "Put the rook on the square that the king has crossed.",
  function(_, world, move)
    local wing = castling.wing_at[move.to.name]
    world:at(wing.rook_from).location = wing.rook_to
  end)

game.action("update_castling_rights", "A rook that moves, or whose king moves, may not castle.",
  function(player, world, move)
    local piece = world:at(move.to)
    piece.may_castle = nil
    if piece ~= player.king then return end
    for _, rook in ipairs(world:all("rook")) do
      if rook.owner == player then rook.may_castle = nil end
    end
  end)

return castling
