-- Always attacks the weakest. It builds up, advances and shoots as the captain does, but neither
-- defends itself nor minds its team-mates.
local bot = require "elsewhen.bot"
local ailib = require "elsewhen.ailib"
local attack = require "parts.attack"
local economy = require "parts.economy"
local Field = require "parts.field"

local AMBITION = { before_war = 3, at_most = 6 }

---@param field Field
---@return Entity player The one whose plants have the fewest hit points, and of those the nearest.
local function weakest_enemy(field)
  local plants, strength = field:all("enemy", "plant"), {}
  for _, plant in ipairs(plants) do
    strength[plant.owner] = (strength[plant.owner] or 0) + plant.hp
  end
  return ailib.best(plants, function(plant)
    return math.random() - field:distance(plant.tile, field.own) - 100 * strength[plant.owner]
  end).owner
end

bot.turn(function(me, world)
  if bot.question() then
    bot.play(world:moves()[1])
    return
  end
  local field = Field.new(me, world)
  local victim, reserve, obstacle = weakest_enemy(field), attack.reserve(field), nil
  if not economy.grow(field, AMBITION, reserve) then
    obstacle = attack.advance(field, { victim = victim, reserve = reserve, guns = 2, shunned = {} })
  end
  attack.clear(field, obstacle)
  attack.strike(field, victim)
  bot.play("end")
end)
