-- What bots make of a position: tiles, pieces, and which pieces attack and guard which.
local game = require "elsewhen"
local board = require "board"
local roster = require "roster"
local turns = require "turns"

-- Worths are in tiles. A lead of this many wins about three matches in four.
local TILES_TO_THE_UNIT = 8
local SIGNATURE_WORTH = 6
local FOR_EACH_MANA_OF_COST, FOR_ROOM = 0.75, 0.25

-- How much of its worth a dormant piece keeps.
local WHEN_DORMANT = 0.8

-- How much of a capture that is on offer is counted, by whether the victim can still step away.
local WHEN_EXPOSED, WHEN_WARNED = 0.7, 0.15

-- On this board a piece also "lands" on its allies: those are the ones that it guards.
local reaching = board.grid:with { allies = "pierce" }

---@param piece Entity
---@return number
local function worth_of(piece)
  local cost = roster.by_type[piece.type].cost
  return cost and 1 + cost * FOR_EACH_MANA_OF_COST or SIGNATURE_WORTH
end

---For each of the player's pieces that one of `pieces` reaches, the worth of the cheapest of those.
---@param world World
---@param pieces Entity[]
---@param player Entity
---@return table<Entity, number>
local function reached_by(world, pieces, player)
  local cheapest = {}
  for _, piece in ipairs(pieces) do
    if (piece.dormant or 0) <= 1 then
      local _, met = reaching:moves(world, piece, roster.by_type[piece.type].shape)
      for _, other in pairs(met) do
        if other.owner == player then
          cheapest[other] = math.min(cheapest[other] or math.huge, worth_of(piece))
        end
      end
    end
  end
  return cheapest
end

---The most that the player would lose by one capture, less the attacker if a guard takes it back.
---@param world World
---@param player Entity
---@param enemy Entity
---@return number
local function danger_to(world, player, enemy)
  local attackers = reached_by(world, world:members(enemy), player)
  if not next(attackers) then
    return 0
  end
  local guards = reached_by(world, world:members(player), player)
  local worst = 0
  for piece, attacker in pairs(attackers) do
    if not world:effective(piece, "guarded") then
      worst = math.max(worst, worth_of(piece) - (guards[piece] and attacker or 0))
    end
  end
  return worst
end

---How many of the tiles that a piece would claim from where it stands are not yet its owner's.
---@param world World
---@param piece Entity
---@return integer
local function room_of(world, piece)
  local room, owner = 0, piece.owner
  for _, tile in ipairs(board.claim_order(world, piece)) do
    room = room + (tile.owner == owner and 0 or 1)
  end
  return room
end

game.evaluate(function(player, world)
  local enemy = world.players[player == world.players[1] and 2 or 1]
  local is_to_move = world.to_move == player
  local worth = player.tiles
  for _, piece in ipairs(world:members(player)) do
    worth = worth + worth_of(piece) * (turns.dormant:has(piece) and WHEN_DORMANT or 1)
    -- A piece that fortifies claims where it stands, so it is worth moving to fresh ground.
    if roster.by_type[piece.type].can_fortify then
      worth = worth + room_of(world, piece) * FOR_ROOM
    end
  end
  worth = worth - danger_to(world, player, enemy) * (is_to_move and WHEN_WARNED or WHEN_EXPOSED)
  -- Mana turns into about a tile each, and the two take turns at being that far ahead.
  if is_to_move then
    worth = worth + player.mana / 2
  end
  return worth / TILES_TO_THE_UNIT
end)
