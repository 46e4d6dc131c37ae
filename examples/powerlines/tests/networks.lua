local test = require "elsewhen.test"
local scene = require "tests.support.scene"
local scenario, expect = test.scenario, test.expect

scenario("each building has its price and its hit points", function(world)
  local red = scene(world, { red = "plant c3, line c2", blue = "plant m13" })
  red.power = 260
  for _, case in ipairs {
    { "line", "b3", 10, 2 }, { "plant", "d3", 90, 4 }, { "substation", "c4", 40, 3 },
    { "tower", "b2", 50, 3 }, { "cannon", "d2", 70, 2 },
  } do
    local type_name, tile, price, hp = table.unpack(case)
    local before = red.power
    world:play(("build %s at %s"):format(type_name, tile))
    expect.equal(before - red.power, price, type_name)
    expect.has(world:at(tile), { type = type_name, owner = red, hp = hp })
  end
  expect.equal(world:figure(red, "built"), 5)
  expect.refused("build line at a3", "cost")
end)

scenario("prices are options", { options = { tower_price = 35, plant_surcharge = 5 } },
  function(world)
    scene(world, { red = "plant a3, plant b3", blue = "plant m13" })
    expect.cost("build tower at c3", { power = 35 })
    expect.cost("build plant at c3", { power = 95 })
  end)

scenario("a line extends the reach at once, by sides and not by corners", function(world)
  local red = scene(world, { red = "plant a3", blue = "plant m13" })
  expect.refused("build line at c3", "in_reach")
  expect.refused("build line at b4", "in_reach")
  world:play("build line at b3", "build line at c3")
  expect.same_items(world:reachable("a3", { layer = "red" }), { "a3", "b3", "c3" })
  expect.same_items(world:members(red), { "b3", "c3", "d3", "b2", "c2", "a4", "b4", "c4" })
end)

scenario("nothing is built on a lake, off the map, or of an unknown type", function(world)
  scene(world, { red = "plant a3", blue = "plant m13" })
  expect.refused("build line at a2", "on_land")
  expect.refused("build line at z99")
  expect.refused("build castle at b3", "A line, plant, substation, tower or cannon")
end)

scenario("a line is built over at the full price, and its wires stay", function(world)
  local red = scene(world, { red = "plant a3, line b3, line c3", blue = "plant m13" })
  world:at("b3").hp = 1
  world:play("build tower at b3")
  expect.review { "Red tower at b3 replaces a line" }
  expect.equal(red.power, 150)
  expect.equal(#world:contents("b3"), 1)
  expect.has(world:at("b3"), { type = "tower", hp = 3 })
  expect.same_items(world:reachable("a3", { layer = "red" }), { "a3", "b3", "c3" })
end)

scenario("nothing else is built over", function(world)
  scene(world, { red = "plant a3, line b3, tower a4", blue = "plant d3, line c3" })
  expect.refused("build line at b3", "site_is_free")
  expect.refused("build cannon at a4", "site_is_free")
  expect.refused("build tower at a3", "site_is_free")
  expect.refused("build tower at c3", "site_is_free")
end)

scenario("a cut darkens what lies beyond it, until it is mended", function(world)
  scene(world, {
    red = "plant c7, cannon c6",
    blue = "plant a3, line b3, line c3, line d3, tower e3",
  })
  world:play("fire c6 at c3")
  expect.review {
    "Blue line at c3 is destroyed", { "That cuts off 2 of blue's buildings" },
  }
  expect.falsy(world:at("b3").dark)
  expect.same_items(world:reachable("a3", { layer = "blue" }), { "a3", "b3" })
  world:play("end")
  expect.refused("build line at f3", "in_reach")
  expect.refused("build substation at d3", "in_reach")
  expect.refused("charge e3 at c6 with 20", "live")
  world:play("build line at c3")
  expect.review { "Blue line at c3 goes up", { "That reconnects 2 of blue's buildings" } }
  expect.falsy(world:at("e3").dark)
  expect.legal("build line at f3")
end)

scenario("a loop or a second plant keeps the far side live", function(world)
  scene(world, {
    red = "plant c7, cannon c6, cannon b7",
    blue = "plant b3, line c3, line d3, line b2, line c2, line d2, plant a13, line b13, plant c13, "
      .. "line d13",
  })
  world:play("fire c6 at c3", "fire b7 at b13")
  expect.falsy(world:at("c3") or world:at("b13"))
  expect.falsy(world:at("d3").dark or world:at("d13").dark)
end)
