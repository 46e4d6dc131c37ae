-- The powerlines bot. It defends, builds up, advances on the nearest enemy, clears obstacles and
-- attacks plants, in that order, and keeps out of its team-mates' way.
local bot = require "elsewhen.bot"
local ailib = require "elsewhen.ailib"
local attack = require "parts.attack"
local courtesy = require "parts.courtesy"
local defence = require "parts.defence"
local economy = require "parts.economy"
local Field = require "parts.field"

-- Alone, it can let its enemies wear each other out. A team-mate cannot wait for that.
local ALONE, IN_A_TEAM = { before_war = 5, at_most = 9 }, { before_war = 3, at_most = 9 }

---@param field Field
---@return Entity player The owner of the plant that is nearest to any of our buildings.
local function nearest_enemy(field)
  return ailib.best(field:all("enemy", "plant"), function(plant)
    return math.random() - field:distance(plant.tile, field.own)
  end).owner
end

bot.turn(function(me, world)
  if bot.question() then
    bot.play(world:moves()[1])
    return
  end
  local field = Field.new(me, world)
  defence.defend(field)
  courtesy.make_way(field)

  local victim, reserve, obstacle = nearest_enemy(field), attack.reserve(field), nil
  if not economy.grow(field, #field.mate > 0 and IN_A_TEAM or ALONE, reserve) then
    obstacle = attack.advance(field,
      { victim = victim, reserve = reserve, guns = 2, shunned = field:under_fire_from("enemy") })
  end
  attack.clear(field, obstacle)
  attack.strike(field, victim)
  -- Power that would go to waste may as well go into more cannons than the enemy can shoot.
  if me.power >= 2 * field:price("cannon") then
    attack.advance(field, { victim = victim, reserve = 0, guns = 6, shunned = {} })
  end
  bot.play("end")
end)
