-- Elements. README.md has the rules, and says which module holds which cards.
local game = require "elsewhen"
local board = require "board"
local roster = require "roster"
local signatures = require "signatures"
require "turns"
require "moves"
require "effects"
require "keywords"
require "evaluation"
require "look"

game.option("sun_set", "random", "Sun's set: fire, water, wind, earth or random.")
game.option("moon_set", "random", "Moon's set: fire, water, wind, earth or random.")
game.option("sun_gem", "random", "Sun's gem: ruby, sapphire, emerald or random.")
game.option("moon_gem", "random", "Moon's gem: ruby, sapphire, emerald or random.")
game.option("size", 8, "The tiles along a side of the board, from 5 to 13.")
game.option("turn_limit", 40, "The last turn, counting both players'. 0 is no limit.")
game.option("tie_break", true, "Whether more tiles win at the turn limit. If not, it is a draw.")

game.players { "sun", "moon" }
game.sets(roster.SETS)
game.clock(180, "end")

game.figure("pieces_played", "Pieces spawned.")
game.figure("tiles_claimed", "Tiles claimed, counting each time.")
game.figure("mana_spent", "Mana paid to spawn, move and fortify.")
game.figure("mana_refunded", "Mana that effects gave back.")
game.figure("captures", "Enemy pieces taken by moving onto them.")

game.achievement("First victory", "Win a match.", { figure = "wins" })
game.achievement("Rout", "Capture 4 pieces in one match.",
  { figure = "captures", at_least = 4, in_one_match = true })
game.achievement("Surveyor", "Claim 500 tiles in all.",
  { figure = "tiles_claimed", at_least = 500 })

---The option's value, which must be one of the choices; for "random", the dice pick one.
---@param world World
---@param option string
---@param choices string[]
---@return string
local function pick(world, option, choices)
  local wanted = world.options[option]
  if wanted:lower() == "random" then
    return world:choose(choices, option)
  end
  for _, choice in ipairs(choices) do
    if choice == wanted:lower() then
      return choice
    end
  end
  error(("%s must be %s or random, not '%s'"):format(option, table.concat(choices, ", "), wanted))
end

game.setup(function(world, options)
  local size = options.size
  if size < board.SMALLEST or size > board.LARGEST then
    error(("size must be from %d to %d, not %d"):format(board.SMALLEST, board.LARGEST, size))
  elseif options.turn_limit < 0 then
    error(("turn_limit must be 0 or more, not %d"):format(options.turn_limit))
  end
  board.lay(world, size)
  for _, player in ipairs(world.players) do
    player.set = pick(world, player.name .. "_set", roster.SETS)
    player.gem = pick(world, player.name .. "_gem", signatures.GEMS)
    player.allowance = 0
    player.mana = 0
    roster.deal(world, player, board.throne(world, player))
  end
end)
