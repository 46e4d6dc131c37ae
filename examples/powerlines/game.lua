-- Powerlines. README.md has the rules, and says which module holds which cards.
local game = require "elsewhen"
local seats = require "seats"
local maps = require "maps"
local network = require "network"
require "construction"
local power = require "power"
require "towers"
require "cannons"
require "damage"
require "rounds"
local missions = require "missions"
local campaign = require "campaign"
require "look"

game.achievement("Lights on", "Win a match.", { figure = "wins" })
game.achievement("Blackout", "Destroy 20 buildings in one match.",
  { figure = "destroyed", at_least = 20, in_one_match = true })
game.achievement("Utility", "Make 50,000 power in all.",
  { figure = "power_made", at_least = 50000 })

game.setup(function(world, options)
  for name, value in pairs(options) do
    if math.type(value) and value < 0 then
      error(("%s must be 0 or more, not %d"):format(name, value), 0)
    end
  end
  world.globals.round = 1
  for seat, player in ipairs(world.players) do
    player.seat, player.power, player.income = seat, 0, power.FULL_OUTPUT
  end
  local mission = missions.chosen(options)
  if mission then return campaign.set_up(world, mission) end
  local starts = maps.lay_out(world, options.map)
  for index, player in ipairs(seats.round_the_map(world)) do
    network.add(world, player, "plant", world:get(starts[index])).output = power.FULL_OUTPUT
  end
end)
