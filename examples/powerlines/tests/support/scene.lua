-- Sets scenes on lakeland, whose rows 3 and 13 are land from edge to edge. Its north-west is:
--
--      a b c d e f g h
--   1  ~ ~ . . . . . ~
--   2  ~ . . . . . . ~
--   3  . . . . . . . .
--   4  . . . . ~ . . .
--   5  . . . ~ ~ ~ . .
--   6  . . . . ~ . . .
local test = require "elsewhen.test"
local network = require "network"

-- Replaces all buildings, as in scene(world, { red = "plant a3, line b3", blue = "plant m3" }).
-- Plants are at full output, and red has 200 power to move with.
return function(world, layout)
  test.act(function()
    for _, thing in ipairs(world:all("thing")) do network.remove(world, thing) end
    for _, player in ipairs(world.players) do
      for type_name, tile in layout[player.name]:gmatch("(%a+) (%w+)") do
        local building = network.add(world, player, type_name, world:get(tile))
        if type_name == "plant" then building.output = 50 end
      end
      network.survey(world, player)
    end
    world:get("red").power = 200
  end)
  return world:get("red"), world:get("blue")
end
