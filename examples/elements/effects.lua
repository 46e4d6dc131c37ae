-- The cards that abilities are made of. The roster names them, with their arguments.
local game = require "elsewhen"
local counters = require "elsewhen.counters"
local marks = require "elsewhen.marks"
local board = require "board"
local mana = require "mana"
local roster = require "roster"
local turns = require "turns"

local counter = counters.define("counters", { most = 4 })

---@param piece Entity
---@param world World
---@param count integer
local function claim(piece, world, count)
  local bonus = world:effective(piece, "claim_bonus") or 0
  board.claim(world, piece.owner, board.claim_order(world, piece), count + bonus)
end

game.action("claim(n)", "Claim {n}.", function(piece, world, _, n)
  claim(piece, world, n)
end)

game.action("claim_by_counters", "Claim 1 for each counter.", function(piece, world)
  if counter:get(piece) > 0 then
    claim(piece, world, counter:get(piece))
  end
end)

game.action("claim_ahead(n)", "Claim the {n} tiles ahead.", function(piece, world, _, n)
  local tiles = {}
  for ahead = 1, n do
    tiles[#tiles + 1] = board.offset(world, piece, 0, ahead)
  end
  board.claim(world, piece.owner, tiles)
end)

game.action("claim_shape", "Claim every tile of its shape.", function(piece, world)
  board.claim(world, piece.owner, board.grid:area(world, piece, roster.by_type[piece.type].shape))
end)

game.action("add_counter(n)", "Add {n} to its counters.", function(piece, _, _, n)
  counter:add(piece, n)
end)

game.action("refund(n)", "Refund {n} mana.", function(piece, world, _, n)
  mana.refund(world, piece.owner, n)
end)

game.action("mark(mark)", "Mark its tile with {mark}.", function(piece, _, _, mark)
  marks.set(piece.location, mark, piece.owner)
end)

game.action("mark_beside(mark)", "Mark the tiles beside it with {mark}.",
  function(piece, world, _, mark)
    for _, tile in ipairs(board.beside(world, piece)) do
      marks.set(tile, mark, piece.owner)
    end
  end)

game.action("blast", "Destroy the enemies around it.", function(piece, world)
  for _, enemy in ipairs(board.enemies_around(world, piece)) do
    world:emit("strike", enemy)
  end
end)

game.action("burn_out", "Destroy itself.", function(piece, world)
  world:emit("strike", piece)
end)

game.action("lull(turns)", "Enemies around it go Dormant {turns}.",
  function(piece, world, _, count)
    for _, enemy in ipairs(board.enemies_around(world, piece)) do
      turns.dormant:give(enemy, count)
    end
  end)

game.action("sleep(turns)", "Go Dormant {turns}.", function(piece, _, _, count)
  turns.dormant:give(piece, count)
end)

game.action("ready", "It is not exhausted.", function(piece)
  piece.exhausted = nil
end)
