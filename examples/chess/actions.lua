-- What a move does to the pieces and the counters.
local game = require "elsewhen"
local board = require "board"
local pieces = require "pieces"
local squares = require "squares"

game.action("update_clocks",
  "Count the plies since a capture or a pawn's move, and begin a new move after Black's.",
  function(player, world, move)
    local globals = world.globals
    local is_progress = globals.last_capture == world.turn
      or move and (move.promotion or world:at(move.to).type == "pawn")
    globals.quiet_plies = is_progress and 0 or globals.quiet_plies + 1
    if player.name == "black" then globals.move_number = globals.move_number + 1 end
  end)

game.action("capture", "Remove the enemy piece on the square, or the pawn taken en passant.",
  function(player, world, move)
    local victim = board.victim(world, player, move)
    if victim then
      world.globals.material = world.globals.material - pieces.material(victim)
      world.globals.last_capture = world.turn
      world:destroy(victim)
    end
  end)

game.action("move_piece", "Put the piece on its new square.", function(_, world, move)
  world:at(move.from).location = move.to
end)

game.action("update_en_passant",
  "A pawn that has gone two squares can be captured in passing, on the next move only.",
  function(player, world, move)
    local passed
    if move and world:at(move.to).type == "pawn" and math.abs(move.to.y - move.from.y) == 2 then
      passed = squares.name(move.to.x, (move.from.y + move.to.y) // 2)
    end
    board.offer_en_passant(world, board.opponent(world, player), passed)
  end)
