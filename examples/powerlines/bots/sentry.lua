-- Holds its ground: it builds nothing, and shoots at whatever comes in range.
local bot = require "elsewhen.bot"
local attack = require "parts.attack"
local Field = require "parts.field"

bot.turn(function(me, world)
  if bot.question() then
    bot.play(world:moves()[1])
    return
  end
  attack.strike(Field.new(me, world))
  bot.play("end")
end)
