-- Academy. README.md has the rules, and says which module holds which cards.
local game = require "elsewhen"
local campus = require "campus"
local cast = require "cast"
local friends = require "friends"
local memory = require "memory"
require "facades"
require "guess"
require "students"
require "dungeon"
require "bounties"
require "errands"
require "office"
require "questions"
require "terms"
require "look"

game.option("terms", 3, "The terms until the inspection.")
game.option("days", 2, "The days in a term. A day has ten turns.")
game.option("standard", 11, "The renown that the charter takes, for each day of the match.")
game.option("stories", true, "Whether a chance event knocks at your door each day.")

game.players { "head" }
game.rewinding("checkpoints")

game.setup(function(world, options)
  for _, option in ipairs { "terms", "days", "standard" } do
    if options[option] < 1 then
      error(("%s must be 1 or more, not %d"):format(option, options[option]))
    end
  end
  campus.build(world)
  cast.assemble(world)
  friends.bind(world, world:get("wren"), world:get("odo"))
  friends.bind(world, world:get("isolde"), world:get("tamsin"))
  for _, monster in ipairs(world:all("monster")) do
    memory.hear_of(monster, world:all("cave"))
  end
  memory.look_around(world)

  local head = world:get("head")
  head.title = "the Head"
  head.gold = 30
  head.orders = cast.ORDERS
  head.renown = 0
  head.charter = options.standard * options.terms * options.days
end)
