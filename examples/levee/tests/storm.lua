local test = require "elsewhen.test"
local scenario, expect = test.scenario, test.expect

local function fill(world, ...)
  for _, name in ipairs { ... } do world:get(name).water = world:get(name).levee end
end

scenario("a crew has three hours", function(world)
  world:get("Crossing").water = 1

  world:play("pump")
  expect.refused("pump", "wet")
  world:play("raise")

  expect.has(world:get("Crossing"), { water = 0, levee = 5 })
  expect.same_items(test.moves(), { "rest" })
end)

scenario("a flood runs downstream until a levee holds it", function(world)
  fill(world, "Fell", "Millford")

  world:emit("water", "Fell")

  expect.equal(world.globals.floods, 2)
  expect.equal(world:get("Crossing").water, 1)
  expect.review { "Fell floods, which makes 1", { "Millford floods, which makes 2" } }
end)

scenario("too many floods lose it for all", { options = { floods = 1 } }, function(world)
  fill(world, "Harbour")

  world:emit("water", "Harbour")

  expect.equal(world.result, "lost")
end)

scenario("all win when the storm has passed", { options = { days = 2, rain = 0 } }, function(world)
  world:play("rest")
  expect.falsy(world.over)
  world:play("rest")

  expect.equal(world.result, "valley")
end)

scenario("the last night's floods count", { options = { days = 1, rain = 40 } }, function(world)
  world:play("rest")

  expect.equal(world.result, "lost")
end)
