-- Go. README.md has the rules, and says which module holds which cards.
local game = require "elsewhen"
local points = require "points"
local scoring = require "scoring"
local stones = require "stones"
require "look"
require "moves"
require "sgf"

game.option("size", 19, "How many lines the board has, from 1 to 52.")
game.option("height", 0, "How many rows it has, if it is not square.")
game.option("komi", 7.5, "The points that White gets for moving second.")
game.option("handicap", 0, "How many stones Black starts with, on the star points.")
game.option("black", "", "Points that start with a black stone, such as 'D4 Q16'.")
game.option("white", "", "Points that start with a white stone.")
game.option("first", "", "Who moves first. Without it Black does, or White after a handicap.")
game.option("suicide", false, "Whether a move may take the last liberty of its own group.")
game.option("passes", 2, "How many passes in a row end the game.")
game.option("limit", 0, "How many moves end the game. Without it, three for each point.")
game.option("forcing", false, "Whether 'force D4' makes a forbidden move, as records need.")

game.players { "black", "white" }

---@param options table<string, any>
---@param name string
---@param least integer
---@param most integer
local function require_range(options, name, least, most)
  if options[name] < least or options[name] > most then
    error(("the option '%s' must be %d to %d, not %d"):format(name, least, most, options[name]), 0)
  end
end

---@param world World
---@param colour StoneColour
---@param names string
local function lay_stones(world, colour, names)
  for name in names:upper():gmatch("[^%s,]+") do
    if not world:get(name) then
      error(("the option '%s' names %s, which is not on the board"):format(colour, name), 0)
    end
    stones.set(world, name, colour)
  end
end

game.setup(function(world, options)
  local width, height = points.extent(options)
  require_range(options, "size", 1, points.MOST_LINES)
  require_range(options, "height", 0, points.MOST_LINES)
  require_range(options, "handicap", 0, math.max(1, points.most_handicap(width, height)))
  if options.passes < 1 then error("the option 'passes' must be at least 1", 0) end
  if options.first ~= "" and not stones.other[options.first] then
    error(("the option 'first' must be black or white, not '%s'"):format(options.first), 0)
  end

  world:grid(width, height, { name = points.name, portals = "none" })
  world.globals.passes = 0
  for _, player in ipairs(world.players) do
    player.captures = 0
  end
  -- A handicap of one is only the first move.
  if options.handicap > 1 then
    lay_stones(world, "black", table.concat(points.handicap(width, height, options.handicap), " "))
    world:give_move("white")
  end
  lay_stones(world, "black", options.black)
  lay_stones(world, "white", options.white)
  if options.first ~= "" then world:give_move(options.first) end
end)

-- Neither the stones' names nor the order in which they came make another position.
game.position(function(world)
  local marks = { world.to_move.name, world.globals.passes, tostring(world.to_move.ko) }
  for _, point in ipairs(world:all("place")) do
    local stone = world:at(point)
    marks[#marks + 1] = stone and stone.colour:sub(1, 1) or "."
  end
  return table.concat(marks)
end)

-- A lead of as many points as a line has is a clear one.
game.evaluate(function(player, world)
  return scoring.estimate(world)[player.name] / world.options.size
end)
