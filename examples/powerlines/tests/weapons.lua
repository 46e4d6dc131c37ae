local test = require "elsewhen.test"
local scene = require "tests.support.scene"
local scenario, expect = test.scenario, test.expect

local FRONT = { red = "plant a3, tower b3", blue = "substation e3, plant f3, line e2, line f2" }

scenario("one charge fires after its owner's turn: 2 on the target, 1 beside it", function(world)
  local red = scene(world, FRONT)
  world:play("charge b3 at e3 with 20")
  expect.equal({ red.power, world:at("e3").hp, world:get("e3").aimed }, { 180, 3, 1 })
  world:play("end")
  expect.review {
    "Red tower at b3 fires at e3", { "Blue substation at e3 takes 2 damage (1 left)" },
  }
  expect.equal({ world:at("f3").hp, world:at("e2").hp, world:at("f2").hp }, { 3, 1, 2 })
  expect.falsy(world:get("e3").aimed or world:at("b3").charges)
  world:play("end")
  expect.equal(world:at("e3").hp, 1)
  expect.equal({ world:figure(red, "shots"), world:figure(red, "damage") }, { 1, 4 })
end)

scenario("a second charge costs 40 more, and fires after the opponent's turn", function(world)
  scene(world, FRONT)
  expect.cost("charge b3 at e3 with 60", { power = 60 })
  world:play("charge b3 at e3 with 60", "end")
  expect.equal({ world:at("e3").hp, world:at("b3").charges }, { 1, 1 })
  world:play("build line at d3")
  expect.equal(world:at("e3").hp, 1)
  world:play("end")
  expect.falsy(world:at("e3") or world:at("e2"))
  expect.equal({ world:at("d3").hp, world:at("f3").hp }, { 1, 2 })
end)

scenario("a plant takes only 1 from a tower", function(world)
  scene(world, { red = "plant a3, tower b3", blue = "plant e3" })
  world:play("charge b3 at e3 with 20", "end")
  expect.review { "The thick walls of the blue plant at e3 soften the blast" }
  expect.equal(world:at("e3").hp, 3)
end)

scenario("the second shot lands on the tile, though its building has gone", function(world)
  scene(world, { red = "plant a3, tower b3", blue = "plant f3, line e3" })
  world:play("charge b3 at e3 with 60", "end")
  expect.falsy(world:at("e3"))
  world:play("end")
  expect.equal(world:at("f3").hp, 2)
end)

scenario("a blast hurts its owner's buildings too", function(world)
  local red = scene(world, { red = "plant a3, tower b3", blue = "plant c3" })
  world:play("charge b3 at c3 with 20", "end")
  expect.equal({ world:at("b3").hp, world:figure(red, "damage") }, { 2, 1 })
end)

for name, target in pairs { destroyed = "c3", ["cut off"] = "b3" } do
  scenario("a tower that is " .. name .. " loses its second charge", function(world)
    local column = target:sub(1, 1)
    scene(world, {
      red = "plant a3, line b3, tower c3",
      blue = ("plant f3, cannon %s6, plant %s7"):format(column, column),
    })
    world:play("charge c3 at f3 with 60", "end", ("fire %s6 at %s"):format(column, target))
    expect.review(target == "c3" and { "Red tower at c3 is destroyed" }
      or { "Red line at b3 is destroyed", { "The blackout disarms the red tower at c3" } })
    expect.falsy(world:get("f3").aimed)
    expect.falsy(world:at("c3") and world:at("c3").charges)
    expect.equal(world:exits("c3", "aim"), {})
    world:play("end")
    expect.equal(world:at("f3").hp, 3)
  end)
end

scenario("towers fire in the order they were charged", function(world)
  scene(world, { red = "plant a3, tower b3", blue = "plant f3, tower e3" })
  world:play("charge b3 at e3 with 60", "end", "charge e3 at b3 with 20", "end")
  expect.falsy(world:at("e3"))
  expect.equal(world:at("b3").hp, 3)
end)

scenario("which charges are refused", function(world)
  local red = scene(world, FRONT)
  expect.refused("charge b3 at e2 with 20", "in_range")
  expect.refused("charge b3 at d3 with 20", "at_enemy")
  expect.refused("charge b3 at a3 with 20", "at_enemy")
  expect.refused("charge a3 at e3 with 20", "own")
  expect.refused("charge b3 at e3 with 40", "20 for one shot, or 60 for two")
  world:play("build tower at c3", "charge b3 at e3 with 20")
  expect.refused("charge b3 at e3 with 20", "ready")
  expect.refused("charge c3 at e3 with 20", "ready")
  world:play("end", "end")
  expect.equal(red.power, 50)
  expect.legal("charge c3 at e3 with 20")
  expect.refused("charge c3 at e3 with 60", "cost")
end)

scenario("a cannon deals 3 at once, over lakes and its owner's buildings", function(world)
  local red = scene(world, { red = "cannon a5, plant b5", blue = "plant g5, line g6" })
  world:play("fire a5 at g5")
  expect.review {
    "Red cannon at a5 fires", { "Blue plant at g5 takes 3 damage (1 left)" },
  }
  expect.equal({ red.power, world:at("b5").hp, world:at("g6").hp }, { 170, 4, 2 })
  expect.refused("fire a5 at g5", "ready")
end)

scenario("which cannon shots are refused", function(world)
  local red = scene(world, {
    red = "cannon b3, plant a3, cannon i13",
    blue = "plant i3, line c4, line b5, plant b6",
  })
  expect.refused("fire b3 at i3", "in_range")
  expect.refused("fire b3 at c4", "in_range")
  expect.refused("fire b3 at b6", "clear_shot")
  expect.refused("fire b3 at a3", "at_enemy")
  expect.refused("fire b3 at e3", "at_enemy")
  expect.refused("fire i13 at i3", "live")
  expect.legal("fire b3 at b5")
  red.power = 20
  expect.refused("fire b3 at b5", "cost")
end)
