local test = require "elsewhen.test"
local scene = require "tests.support.scene"
local scenario, expect = test.scenario, test.expect

local THREE = { options = { players = 3 } }

scenario("the victim is asked out of turn, and the raid waits", function(world)
  local red, blue = world:get("red"), world:get("blue")
  scene.fill(world, blue.hand, { "driftwood" })
  scene.play(world, "gull")
  expect.equal(world.deciding, { blue })
  expect.equal(test.moves(), { "answer allow" })
  expect.equal({ red.coins, blue.coins }, { 4, 3 })
  expect.refused("answer terrier")
  world:play("answer allow")
  expect.equal({ red.coins, blue.coins }, { 6, 1 })
  expect.equal(world.deciding, { red })
end)

scenario("terrier stops a raid, and is replaced", function(world)
  local red, blue = world:get("red"), world:get("blue")
  scene.fill(world, blue.hand, { "terrier" })
  scene.fill(world, blue.deck, { "amber" })
  scene.play(world, "gull")
  world:play("answer terrier")
  expect.equal({ red.coins, blue.coins }, { 4, 3 })
  expect.equal(scene.types(world, blue.discard), { "terrier" })
  expect.equal(scene.types(world, blue.hand), { "amber" })
  expect.equal(world:figure(blue, "raids_met"), 1)
  expect.review { "Blue uses Terrier to block the raider" }
end)

scenario("crab pinches first, and the raid goes on", function(world)
  local red, blue = world:get("red"), world:get("blue")
  scene.fill(world, blue.hand, { "crab" })
  scene.play(world, "gull")
  world:play("answer crab")
  expect.equal({ red.coins, blue.coins }, { 4 - 3 + 2, 3 + 3 - 2 })
  expect.review { "Blue's crab pinches 3 from the raider", "Blue loses 2 from the purse" }
end)

scenario("a reaction may be kept back", function(world)
  scene.fill(world, "blue-hand", { "terrier", "crab", "crab" })
  scene.play(world, "gull")
  expect.same_items(test.moves(), { "answer allow", "answer crab", "answer terrier" })
  world:play("answer allow")
  expect.equal(world:get("blue").coins, 1)
  expect.equal(#world:cards("blue-hand"), 3)
end)

scenario("the question does not tell the raider who holds a reaction", function(world)
  local gull = scene.fill(world, "red-hand", { "gull" })
  local function pictures(held)
    return world:imagine(function()
      scene.fill(world, "blue-hand", { held })
      world:play("play " .. gull)
      return scene.picture(world, "red"), scene.picture(world, "blue")
    end)
  end
  local red_with, blue_with = pictures("terrier")
  local red_without, blue_without = pictures("driftwood")
  expect.equal(red_with, red_without)
  expect.truthy(table.concat(blue_with, "\n"):find("Stop the raid"))
  expect.falsy(table.concat(blue_without, "\n"):find("Stop the raid"))
end)

scenario("one rival's terrier does not shield another", THREE, function(world)
  scene.fill(world, "blue-hand", { "terrier" })
  scene.play(world, "gull")
  world:play("answer terrier")
  expect.equal(world.deciding, { "green" })
  world:play("answer allow")
  expect.equal({ world:get("blue").coins, world:get("green").coins }, { 3, 1 })
end)

scenario("gull takes what there is, and passes over an empty purse", THREE, function(world)
  world:get("blue").coins, world:get("green").coins = 0, 1
  scene.play(world, "gull")
  expect.equal(world.deciding, { "green" })
  world:play("answer allow")
  expect.equal({ world:get("red").coins, world:get("green").coins }, { 5, 0 })
end)

scenario("otter takes a pearl from the rival with the most", THREE, function(world)
  local red, blue, green = table.unpack(world.players)
  red.pearls, blue.pearls, green.pearls = 9, 2, 5
  scene.play(world, "otter")
  world:play("answer allow")
  expect.equal({ red.pearls, blue.pearls, green.pearls }, { 10, 2, 4 })
  expect.review { "Green loses a pearl to the raider" }
end)

scenario("of rivals who tie, otter picks the first from the lead", THREE, function(world)
  world:get("blue").pearls, world:get("green").pearls = 2, 2
  scene.play(world, "otter")
  expect.equal(world.deciding, { "blue" })
end)

scenario("otter raids nobody who has no pearl", function(world)
  scene.play(world, "otter")
  expect.legal("end")
end)
