-- Chess. README.md has the rules, and says which module holds which cards.
local game = require "elsewhen"
local board = require "board"
local castling = require "castling"
local endings = require "endings"
local fen = require "fen"
local movement = require "movement"
local parser = require "parser"
local pieces = require "pieces"
local san = require "san"
local squares = require "squares"
require "actions"
require "formats"

game.option("fen", fen.start, "The position to start from.")
game.option("draws", true, "Whether repetition, fifty moves and lack of material end the game.")
game.option("null_moves", false, "Whether a player may pass with --, as annotators do.")

game.players { "white", "black" }

game.setup(function(world, options)
  world:grid(8, 8, { name = squares.name, portals = "none" })
  local to_move = fen.set_up(world, options.fen)
  world:give_move(to_move)
  endings.remember_position(world, to_move)
  endings.judge(world, to_move)
end)

game.move("move", {
  choices = movement.choices,
  notation = san.write_move,
  parse = parser.read_move,
  prereqs = { "moves_that_way", "not_onto_own_piece", "way_is_clear", "king_is_safe" },
  actions = {
    "update_clocks", "capture", "move_piece", "promote", "update_castling_rights",
    "update_en_passant", "remember_position", "judge_position",
  },
})

game.move("castle", {
  choices = castling.choices,
  notation = san.write_castling,
  parse = parser.read_castling,
  prereqs = { "has_castling_right", "room_to_castle", "castles_in_safety" },
  actions = {
    "update_clocks", "move_piece", "castle_rook", "update_castling_rights",
    "update_en_passant", "remember_position", "judge_position",
  },
})

game.prereq("passing_allowed", "A player may pass only if the option null_moves is on.",
  function(_, world)
    return world.options.null_moves
  end)

game.prereq("not_in_check", "A player who is in check may not pass.", function(player, world)
  return not board.in_check(world, player)
end)

game.move("pass", {
  listed = false,
  notation = function() return "--" end,
  prereqs = { "passing_allowed", "not_in_check" },
  actions = { "update_clocks", "update_en_passant", "remember_position", "judge_position" },
})

game.look {
  symbol = function(entity)
    return pieces.types[entity.type] and pieces.symbol(entity)
  end,
  columns = squares.files,
  y_up = true,
}
