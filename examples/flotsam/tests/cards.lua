local test = require "elsewhen.test"
local scene = require "tests.support.scene"
local scenario, expect = test.scenario, test.expect

for card_type, coins in pairs { driftwood = 1, sea_glass = 2, amber = 4, crab = 1, terrier = 2 } do
  scenario(("%s gains %d"):format(card_type, coins), function(world)
    local card = scene.play(world, card_type)
    expect.equal(world:get("red").coins, 3 + coins)
    expect.equal(card.location, "red-table")
    expect.equal(world:figure("red", "cards_played"), 1)
  end)
end

scenario("oyster gains a coin and a pearl", function(world)
  scene.play(world, "oyster")
  expect.has(world:get("red"), { coins = 4, pearls = 1 })
  expect.review { "Red plays Oyster", { "Red finds a pearl, and has 1" } }
end)

scenario("net draws two", function(world)
  scene.fill(world, "red-deck", { "amber", "gull", "rake" })
  scene.play(world, "net")
  expect.same_items(scene.types(world, "red-hand"), { "amber", "gull" })
  expect.review { "Red draws Amber and Gull" }
end)

scenario("net draws what there is, and never itself", function(world)
  scene.fill(world, "red-deck", { "amber" })
  scene.play(world, "net")
  expect.equal(scene.types(world, "red-hand"), { "amber" })
end)

scenario("spyglass shows the crate to its player alone", function(world)
  scene.fill(world, "quay", { "silk_bale" })
  expect.equal(scene.seen(world, "red", "quay"), { "unknown" })
  scene.play(world, "spyglass")
  expect.equal(world:get("red").coins, 4)
  expect.equal(scene.seen(world, "red", "quay"), { "silk_bale" })
  expect.equal(scene.seen(world, "blue", "quay"), { "unknown" })
end)

scenario("lantern shows every crate to all", function(world)
  scene.fill(world, "quay", { "silk_bale", "old_boots" })
  scene.play(world, "lantern")
  expect.equal(world:get("red").coins, 5)
  expect.equal(scene.seen(world, "blue", "quay"), { "silk_bale", "old_boots" })
  expect.review { "Red shows everybody Silk bale and Old boots" }
end)

scenario("rake reveals the top card, and gains its cost", function(world)
  scene.fill(world, "red-deck", { "amber", "net" })
  scene.play(world, "rake")
  expect.equal(world:get("red").coins, 3 + 1 + 5)
  expect.equal(scene.seen(world, "blue", "red-deck"), { "amber", "unknown" })
  expect.review { "Red rakes up Amber, and gains 5" }
end)

scenario("rake finds nothing in an empty deck", function(world)
  scene.fill(world, "red-deck", {})
  scene.play(world, "rake")
  expect.equal(world:get("red").coins, 4)
end)

scenario("boathook may keep the crate that it has seen", function(world)
  scene.fill(world, "quay", { "ships_bell" })
  scene.play(world, "boathook")
  expect.same_items(test.moves(), { "answer keep", "answer swap" })
  world:play("answer keep")
  expect.equal(world:get("red").coins, 5)
  expect.equal(scene.seen(world, "red", "quay"), { "ships_bell" })
  expect.equal(scene.seen(world, "blue", "quay"), { "unknown" })
end)

scenario("boathook may swap it for one that nobody has seen", function(world)
  scene.fill(world, "quay", { "old_boots" })
  scene.fill(world, "wreck", { "ships_bell", "tea_chest" })
  scene.play(world, "boathook")
  world:play("answer swap")
  expect.equal(scene.types(world, "quay"), { "ships_bell" })
  expect.equal(scene.types(world, "wreck"), { "tea_chest", "old_boots" })
  expect.equal(scene.seen(world, "red", "quay"), { "unknown" })
end)

scenario("boathook asks nothing once the wreck is bare", function(world)
  scene.fill(world, "wreck", {})
  scene.play(world, "boathook")
  expect.legal("end")
end)

scenario("bonfire burns a card unseen", function(world)
  scene.play(world, "bonfire", "driftwood", "driftwood", "net")
  expect.same_items(test.moves(), { "answer nothing", "answer driftwood", "answer net" })
  world:play("answer driftwood")
  expect.equal(world:get("red").coins, 4)
  expect.same_items(scene.types(world, "red-hand"), { "driftwood", "net" })
  expect.equal(scene.types(world, "ashes"), { "driftwood" })
  expect.equal(scene.seen(world, "blue", "ashes"), { "unknown" })
end)

scenario("bonfire may burn nothing", function(world)
  scene.play(world, "bonfire", "net")
  world:play("answer nothing")
  expect.equal(scene.types(world, "red-hand"), { "net" })
end)

scenario("bonfire asks nothing of an empty hand", function(world)
  scene.play(world, "bonfire")
  expect.legal("end")
end)
