-- How the game is drawn, and how its effects are put into words.
local game = require "elsewhen"
local pieces = require "pieces"
local squares = require "squares"

local MOVE, CAPTURE, CLOCK = "art/move.svg", "art/capture.svg", "art/clock.svg"
local CASTLE, PROMOTE = "art/castle.svg", "art/promote.svg"

local cards = {
  pawn_is_not_blocked = { art = "art/black-pawn.svg" },
  way_is_clear = { art = MOVE },
  not_onto_own_piece = { art = CAPTURE },
  king_is_safe = { art = "art/black-king.svg" },
  not_in_check = { art = "art/black-king.svg" },
  passing_allowed = { art = CLOCK },
  has_castling_right = { art = CASTLE },
  room_to_castle = { art = CASTLE },
  castles_in_safety = { art = CASTLE },

  move_piece = { art = MOVE, sentence = "{entity} moves from {old} to {new}" },
  capture = { art = CAPTURE, sentence = "{subject} takes the {destroyed}" },
  promote = { art = PROMOTE, sentence = "The pawn becomes a {type.new}" },
  castle_rook = { art = CASTLE, sentence = "{entity} castles from {old} to {new}" },
  update_castling_rights = {
    title = "Castling rights",
    art = CASTLE,
    sentence = "{subject} loses a right to castle",
  },
  update_en_passant = {
    title = "En passant",
    art = CAPTURE,
    sentence = {
      "The pawn can be taken in passing on {new}",
      "The chance to take on {old} is gone",
      "No pawn can take in passing",
    },
  },
  update_clocks = {
    title = "Count moves",
    art = CLOCK,
    sentence = {
      "Move {move_number.old} is complete",
      "The fifty-move count goes from {old} to {new}",
    },
  },
  remember_position = { art = CLOCK, sentence = "The position is noted, in case it is repeated" },
  judge_position = {
    art = "art/white-king.svg",
    sentence = {
      "{winner} wins by {ending.new}",
      "The game is drawn by {ending.new}",
      "{subject} ends the turn",
    },
  },
}

local entities = {}
local gestures = { castle = { piece = "king" } }

for name in pairs(pieces.types) do
  entities[name] = { art = "art/{owner}-{type}.svg", title = "{owner} {type}" }
  gestures[name] = { piece = name }
  cards[name .. "_shape"] = { art = "art/white-" .. name .. ".svg" }
end

game.look {
  board = { style = "checkered", colours = { "#b48762", "#eedcba" }, frame = "#55402c" },
  columns = squares.files,
  y_up = true,
  entities = entities,
  cards = cards,
  gestures = gestures,
  charts = { "world.material" },
  symbol = function(entity)
    return pieces.types[entity.type] and pieces.symbol(entity)
  end,
}
