-- What a player can do: spawn, move, fortify, and end the turn.
local game = require "elsewhen"
local board = require "board"
local mana = require "mana"
local roster = require "roster"
local turns = require "turns"

local MOST_PIECES = 6

---@param player Entity
---@param world World
---@return Entity[]
local function own_pieces(player, world)
  return world:members(player)
end

-- Spawn

---@param player Entity
---@param world World
---@return Entity[]
local function free_spawn_tiles(player, world)
  local tiles = {}
  for _, tile in ipairs(player.spawn_zone) do
    if not world:at(tile) then
      tiles[#tiles + 1] = tile
    end
  end
  return tiles
end

game.prereq("in_hand", "You can spawn only pieces of your set, and never its signature piece.",
  function(player, _, spawn)
    local design = roster.by_type[spawn.piece]
    return design ~= nil and design.set == player.set and design.rank ~= "signature"
  end)

game.prereq("piece_limit(most)", "You may have at most {most} pieces.",
  function(player, world, _, most)
    return #world:members(player) < most
  end)

game.prereq("one_ultimate", "You may have only one ultimate.", function(player, world, spawn)
  if roster.by_type[spawn.piece].rank == "ultimate" then
    for _, piece in ipairs(world:members(player)) do
      if roster.by_type[piece.type].rank == "ultimate" then
        return false
      end
    end
  end
  return true
end)

game.prereq("in_spawn_zone", "A piece must spawn in your spawn zone.", function(player, _, spawn)
  return spawn.to.zone == player
end)

game.prereq("tile_is_empty", "A piece must spawn on an empty tile.", function(_, world, spawn)
  return not world:at(spawn.to)
end)

game.action("spawn", "Put the piece on the board, exhausted.", function(player, world, spawn)
  local piece = roster.put(world, player, spawn.piece, spawn.to)
  piece.exhausted = true
  world:count(player, "pieces_played")
  world:emit("land", piece)
  world:emit("spawn", piece)
  mana.note_spending(world, piece, roster.by_type[spawn.piece].cost)
  board.meet_neighbours(world, piece)
end)

game.move("spawn", {
  steps = {
    {
      name = "piece",
      text = "Choose a piece from your hand.",
      choices = function(player) return player.hand end,
      prereqs = { "in_hand", ("piece_limit(%d)"):format(MOST_PIECES), "one_ultimate" },
      cost = function(_, _, spawn) return { mana = roster.by_type[spawn.piece].cost } end,
    },
    {
      name = "to",
      word = "at",
      text = "Choose an empty tile of your spawn zone.",
      choices = free_spawn_tiles,
      explain = { "in_spawn_zone", "tile_is_empty" },
    },
  },
  actions = { "spawn" },
})

-- Move

game.prereq("own_piece", "Only your own pieces on the board can act.", function(player, _, order)
  return order.piece.kind == "thing" and order.piece.owner == player
end)

game.prereq("not_dormant", "A dormant piece cannot act.", function(_, _, order)
  return not turns.dormant:has(order.piece)
end)

game.prereq("not_exhausted", "An exhausted piece cannot act again this turn.", function(_, _, order)
  return not order.piece.exhausted
end)

game.prereq("not_onto_ally", "A piece cannot land on an ally.", function(player, world, move)
  local occupant = world:at(move.to)
  return not occupant or occupant.owner ~= player
end)

game.prereq("within_shape", "A piece moves by its shape, and cannot pass enemies.",
  function(_, world, move)
    return board.grid:reaches(world, move.piece, roster.by_type[move.piece.type].shape, move.to)
  end)

game.prereq("not_guarded", "A piece that a Gnome guards cannot be captured.",
  function(_, world, move)
    local occupant = world:at(move.to)
    return not (occupant and world:effective(occupant, "guarded"))
  end)

game.action("move", "Move the piece, which captures any enemy there and is exhausted.",
  function(player, world, move)
    local piece, victim = move.piece, world:at(move.to)
    local from, price = piece.location, mana.to_move(world, piece)
    piece.location = move.to
    piece.exhausted = true
    world:emit("land", piece)
    if victim then
      world:destroy(victim)
      world:count(player, "captures")
      world:emit("capture", piece)
    end
    world:emit("advance", piece)
    mana.note_spending(world, piece, price)
    board.meet_neighbours(world, piece, from)
  end)

game.move("move", {
  steps = {
    {
      name = "piece",
      text = "Choose a piece to move.",
      choices = own_pieces,
      explain = { "own_piece" },
      prereqs = { "not_dormant", "not_exhausted" },
      cost = function(_, world, move) return { mana = mana.to_move(world, move.piece) } end,
    },
    {
      name = "to",
      word = "to",
      text = "Choose a tile that its shape reaches.",
      choices = function(_, world, move)
        return (board.grid:moves(world, move.piece, roster.by_type[move.piece.type].shape))
      end,
      explain = { "not_onto_ally", "within_shape" },
      prereqs = { "not_guarded" },
    },
  },
  actions = { "move" },
})

-- Fortify

game.prereq("can_fortify", "Only a piece with a Fortify ability can fortify.", function(_, _, order)
  return roster.by_type[order.piece.type].can_fortify
end)

game.action("fortify", "Fire the piece's Fortify ability. It is exhausted.",
  function(_, world, order)
    local piece = order.piece
    piece.exhausted = true
    world:emit("fortify", piece, { everywhere = false })
    mana.note_spending(world, piece, mana.to_fortify(world, piece))
  end)

game.move("fortify", {
  steps = {
    {
      name = "piece",
      text = "Choose a piece to fortify.",
      choices = own_pieces,
      explain = { "own_piece" },
      prereqs = { "can_fortify", "not_dormant", "not_exhausted" },
      cost = function(_, world, order) return { mana = mana.to_fortify(world, order.piece) } end,
    },
  },
  actions = { "fortify" },
})

-- End

game.action("end_turn", "End the turn.", function(_, world)
  world:end_turn()
end)

game.move("end", { actions = { "end_turn" } })
