local test = require "elsewhen.test"
local scene = require "tests.support.scene"
local scenario, expect = test.scenario, test.expect

scenario("a turn brings 50 power, and what is left is lost", function(world)
  local red, blue = world:get("red"), world:get("blue")
  expect.equal({ red.power, blue.power }, { 50, 0 })
  world:play("build line at c7", "end")
  expect.review { "40 power goes to waste", "Blue makes 50 power" }
  expect.equal({ red.power, blue.power }, { 0, 50 })
  expect.equal(world:figure(red, "power_wasted"), 40)
end)

scenario("a new plant ramps up by 10 a turn to 50", function(world)
  local red = scene(world, { red = "plant a3", blue = "plant m13" })
  world:play("build plant at b3")
  for _, power in ipairs { 60, 70, 80, 90, 100, 100 } do
    world:play("end", "end")
    expect.has(red, { power = power, income = power })
  end
end)

scenario("each plant owned makes the next one dearer", function(world)
  scene(world, { red = "plant a3", blue = "plant m13, plant n13" }).power = 210
  expect.cost("build plant at b3", { power = 90 })
  world:play("build plant at b3")
  expect.cost("build plant at c3", { power = 120 })
  world:play("build plant at c3")
  expect.cost("build plant at d3", { power = 150 })
end)

scenario("overcharging gives 30 for a hit point, from each plant chosen", function(world)
  local red = scene(world, { red = "plant a3, plant b3, plant c3", blue = "plant m13" })
  world:play("overcharge c3+a3")
  expect.review {
    "Red gains 60 power", { "Red plant at a3 takes 1 damage (3 left)" },
  }
  expect.equal(red.power, 260)
  expect.equal({ world:at("a3").hp, world:at("b3").hp, world:at("c3").hp }, { 3, 4, 3 })
  expect.equal(world:figure(red, "damage"), 0)
  expect.refused("overcharge a3+b3", "ready")
  expect.legal("overcharge b3")
  world:play("end", "end")
  expect.legal("overcharge a3+b3+c3")
end)

scenario("which plants cannot be overcharged", function(world)
  scene(world, { red = "plant a3, line b3", blue = "plant m13" })
  world:at("a3").hp = 1
  world:play("build plant at c3")
  expect.refused("overcharge a3", "sturdy")
  expect.refused("overcharge c3", "ready")
  expect.refused("overcharge b3", "own")
  expect.refused("overcharge m13", "own")
end)

scenario("each substation keeps up to 40 for the next turn", function(world)
  local red = scene(world, { red = "plant a3, substation b3, substation c3", blue = "plant m13" })
  red.power = 50
  world:play("end")
  expect.equal({ world:at("b3").stored, world:at("c3").stored }, { 40, 10 })
  world:play("end")
  expect.equal({ red.power, world:at("b3").stored }, { 100, 0 })
  world:play("end")
  expect.review { "Substations store 80 power", "20 power goes to waste" }
  world:play("end")
  expect.equal(red.power, 130)
end)

scenario("a substation's power is lost with it", function(world)
  local red = scene(world, { red = "plant a3, substation b3", blue = "plant f3, cannon e3" })
  world:play("end", "fire e3 at b3", "end")
  expect.equal(red.power, 50)
end)

scenario("a dark substation neither gives nor takes", function(world)
  local red = scene(world, { red = "plant a3, substation c3", blue = "plant m13" })
  world:at("c3").stored = 10
  world:play("end", "end")
  expect.equal({ red.power, world:at("c3").stored }, { 50, 10 })
end)
