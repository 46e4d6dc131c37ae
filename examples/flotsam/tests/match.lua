local test = require "elsewhen.test"
local scene = require "tests.support.scene"
local scenario, expect = test.scenario, test.expect

local HIDDEN = { "unknown", "unknown", "unknown", "unknown" }

scenario("each starts with 3 coins and the same eight cards", function(world)
  for _, player in ipairs(world.players) do
    local cards = scene.types(world, player.hand)
    expect.equal(#cards, 4)
    table.move(scene.types(world, player.deck), 1, 4, 5, cards)
    expect.same_items(cards, {
      "driftwood", "driftwood", "driftwood", "driftwood", "driftwood",
      "sea_glass", "spyglass", "crab",
    })
    expect.equal(player.coins, 3)
  end
  expect.equal({ #world:cards("market"), #world:cards("quay") }, { 5, 1 })
end)

scenario("a player sees their own hand and the market, and no deck", function(world)
  expect.equal(scene.seen(world, "red", "red-hand"), scene.types(world, "red-hand"))
  expect.equal(scene.seen(world, "red", "market"), scene.types(world, "market"))
  expect.equal(scene.seen(world, "red", "blue-hand"), HIDDEN)
  expect.equal(scene.seen(world, "red", "red-deck"), HIDDEN)
end)

scenario("nothing that a player sees depends on the hidden cards", function(world)
  local before = scene.picture(world, "red")
  scene.fill(world, "blue-hand", { "amber", "otter", "otter", "net" })
  scene.fill(world, "quay", { "captains_chest" })
  for _, pile in ipairs { "supply", "wreck", "red-deck" } do
    world:put(world:top(pile), pile, "bottom")
  end
  expect.equal(scene.picture(world, "red"), before)
end)

scenario("only a card in hand can be played", function(world)
  expect.refused("play " .. world:top("market"), "in_hand")
  expect.refused("play " .. world:top("blue-hand"))
end)

scenario("a bought card is paid for, discarded and replaced", function(world)
  local net, amber = scene.fill(world, "market", { "net", "amber", "rake", "rake", "rake" })
  scene.fill(world, "supply", { "otter" })
  expect.cost("buy " .. amber, { coins = 5 })
  expect.refused("buy " .. amber, "cost")
  expect.refused("buy " .. world:top("red-hand"), "for_sale")
  world:play("buy " .. net)
  expect.equal(world:get("red").coins, 0)
  expect.equal(net.location, "red-discard")
  expect.equal(world:figure("red", "cards_bought"), 1)
  expect.review { "Red buys Net", "The market gets Otter" }
end)

scenario("with no supply the market shrinks, and the tide takes nothing", function(world)
  local net = scene.fill(world, "market", { "net", "amber" })
  scene.fill(world, "supply", {})
  world:play("buy " .. net, "end", "end")
  expect.equal(scene.types(world, "market"), { "amber" })
end)

scenario("the tide takes the market's oldest card once a round", function(world)
  scene.fill(world, "market", { "net", "net", "net", "net", "amber" })
  scene.fill(world, "supply", { "otter", "gull" })
  world:play("end", "end", "bid 0", "bid 0")
  expect.equal(scene.types(world, "market"), { "otter", "net", "net", "net", "net" })
  expect.equal(scene.types(world, "supply"), { "gull", "amber" })
end)

scenario("ending a turn discards table and hand, draws four, and keeps the coins", function(world)
  local deck = scene.types(world, "red-deck")
  scene.play(world, "amber", "net")
  world:play("end")
  expect.same_items(scene.types(world, "red-discard"), { "amber", "net" })
  expect.same_items(scene.types(world, "red-hand"), deck)
  expect.equal(world:get("red").coins, 7)
end)

scenario("an empty deck is made anew from the discards, unseen", function(world)
  local last = scene.fill(world, "red-deck", { "amber" })
  scene.fill(world, "red-discard", { "net", "net", "net" })
  world:play("end")
  expect.review { "Red draws Amber", { "Red shuffles the discards into a new deck" } }
  expect.equal(last.location, "red-hand")
  expect.equal(scene.types(world, "red-discard"), {})
  expect.equal(scene.seen(world, "blue", "red-hand"), HIDDEN)
  expect.equal(scene.seen(world, "red", "red-deck"), HIDDEN)
end)

scenario("the lead passes on with each round", { options = { players = 3 } }, function(world)
  world:play("end", "end", "end")
  expect.has(world.globals, { round = 1, phase = "auction" })
  world:play("bid 0", "bid 0", "bid 0")
  expect.has(world.globals, { round = 2, phase = "beach" })
  expect.equal(world.to_move, "blue")
end)

for name, case in pairs {
  ["the most pearls win"] = { pearls = { 2, 3 }, coins = { 9, 0 }, result = "blue" },
  ["coins break a tie"] = { pearls = { 2, 2 }, coins = { 1, 0 }, result = "red" },
  ["a tie in both is a draw"] = { pearls = { 2, 2 }, coins = { 1, 1 }, result = "draw" },
} do
  scenario(name, { options = { rounds = 1 } }, function(world)
    for seat, player in ipairs(world.players) do
      player.pearls, player.coins = case.pearls[seat], case.coins[seat]
    end
    world:play("end", "end", "bid 0", "bid 0")
    expect.equal(world.result, case.result)
  end)
end

scenario("the wreck lasts for twelve rounds", { options = { rounds = 12 } }, function(world)
  for _ = 1, 12 do
    expect.falsy(world.over)
    world:play("end", "end", "bid 0", "bid 0")
  end
  expect.equal(world.result, "draw")
end)
