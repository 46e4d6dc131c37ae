-- Run these with: elsewhen test .
--
-- Each scenario has a new match. It arranges the world, makes moves, and says what it expects.
local test = require "elsewhen.test"
local scenario, expect = test.scenario, test.expect

local function leave_one_coin(world, place)
  for _, coin in ipairs(world:all("coin")) do world:destroy(coin) end
  world:thing({ type = "coin", location = world:get(place) })
end

scenario("a pawn stays on the board", function()
  expect.same_items(test.moves(), { "down", "right" })
  expect.refused("up", "on_board")
end)

scenario("a pawn picks up the coin that it steps on", function(world)
  leave_one_coin(world, "2,1")

  world:play("right")

  expect.equal(world:get("red").coins, 1)
  expect.review { "Red picks up a coin" }
end)

scenario("enough coins win", { options = { goal = 1 } }, function(world)
  leave_one_coin(world, "1,2")

  world:play("down")

  expect.equal(world.result, "red")
end)
