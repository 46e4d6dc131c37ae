-- What bots make of a position: material, and a little for the centre and for pawns that advance.
local game = require "elsewhen"
local pieces = require "pieces"

-- A lead of this many pawns wins about three games in four.
local PAWNS_TO_THE_UNIT = 2

-- In pawns, for each step nearer to the centre.
local FOR_THE_CENTRE = { knight = 0.08, bishop = 0.05, queen = 0.02, pawn = 0.02 }

-- In pawns, times the square of the ranks that a pawn has advanced.
local FOR_ADVANCING = 0.03

game.evaluate(function(player, world)
  local side = pieces.sides[player.name]
  local worth = 0
  for _, piece in ipairs(world:all("thing")) do
    if piece.owner == player then
      local square, name = piece.location, piece.type
      local nearness = 7 - math.abs(square.x - 4.5) - math.abs(square.y - 4.5)
      worth = worth + math.abs(pieces.material(piece)) + nearness * (FOR_THE_CENTRE[name] or 0)
      if name == "pawn" then
        local advanced = math.abs(square.y - side.home_rank) - 1
        worth = worth + advanced ^ 2 * FOR_ADVANCING
      end
    end
  end
  return worth / PAWNS_TO_THE_UNIT
end)
