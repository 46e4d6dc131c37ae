local test = require "elsewhen.test"
local scene = require "tests.support.scene"
local scenario, expect = test.scenario, test.expect

scenario("the highest bid alone is paid, and takes the crate", function(world)
  local red, blue = world:get("red"), world:get("blue")
  scene.fill(world, "quay", { "silk_bale" })
  scene.to_auction(world)
  world:play("bid 1", "bid 2")
  expect.has(red, { coins = 3, pearls = 0 })
  expect.has(blue, { coins = 1, pearls = 4 })
  expect.equal(scene.seen(world, red, blue.hoard), { "silk_bale" })
  expect.equal({ world:figure(blue, "crates_won"), world:figure(blue, "coins_bid") }, { 1, 2 })
  expect.review {
    "Red bids 1", "Blue bids 2",
    "Blue wins the auction, and pays 2", { "Blue finds Silk bale, worth 4 pearls" },
  }
end)

scenario("a sealed bid is hidden until all are in", function(world)
  scene.to_auction(world)
  local function picture(viewer, bid)
    return world:imagine(function()
      world:play(bid)
      return table.concat(scene.picture(world, viewer), "\n")
    end)
  end
  expect.equal(picture("blue", "bid 0"), picture("blue", "bid 3"))
  expect.truthy(picture("red", "bid 0") ~= picture("red", "bid 3"), "the bidder knows it")
end)

scenario("after a tie the next auction is for both crates", function(world)
  scene.fill(world, "quay", { "tea_chest" })
  scene.fill(world, "wreck", { "ships_bell", "old_boots" })
  scene.to_auction(world)
  world:play("bid 2", "bid 2")
  expect.review { "The bids tie, which leaves 1 on the quay" }
  expect.equal(world:get("red").coins, 3)
  expect.equal(scene.seen(world, "red", "quay"), { "unknown", "unknown" })
  scene.to_auction(world)
  world:play("bid 1", "bid 0")
  expect.has(world:get("red"), { coins = 2, pearls = 8 })
end)

scenario("a tie below the top does not matter", { options = { players = 4 } }, function(world)
  scene.to_auction(world)
  world:play("bid 1", "bid 1", "bid 2", "bid 0")
  expect.equal(world:figure("green", "crates_won"), 1)
end)

scenario("a bid is from nothing to the whole purse", function(world)
  expect.refused("bid 1", "auction phase")
  scene.to_auction(world)
  expect.equal(test.moves(), { "bid 0", "bid 1", "bid 2", "bid 3" })
  expect.refused("bid 4", "in_purse")
  expect.refused("bid -1")
  expect.refused("end", "beach phase")
end)
