local test = require "elsewhen.test"
local timers = require "elsewhen.timers"
local scenario, expect = test.scenario, test.expect

local function log_after(world, turns)
  for _ = 1, turns do
    world:play("pass")
  end
  return world.globals.log
end

scenario("timers fire at the start or end of their turn", function(world)
  timers.set(world, "ring", "imp", { turns = 2, detail = "later" })
  timers.set(world, "ring", "imp", { turns = 2, at = "turn_start", detail = "dawn" })
  timers.set(world, "ring", "imp", { detail = "now" })
  expect.equal(log_after(world, 2), { "1 imp now", "3 imp dawn" })
  expect.equal(log_after(world, 1), { "1 imp now", "3 imp dawn", "3 imp later" })
  expect.review { "The timer 'ring' of imp ends" }
  expect.equal({ #world:all("timer"), world:get("imp").timers }, { 0 })
end)

scenario("timers fire in the order they were set", function(world)
  local expected = {}
  for index = 1, 12 do
    local subject = index % 2 == 0 and "imp" or "red"
    timers.set(world, "ring", subject, { detail = index })
    expected[index] = ("1 %s %d"):format(subject, index)
  end
  expect.equal(log_after(world, 1), expected)
end)

scenario("a timer can count one player's later turns", function(world)
  timers.set(world, "ring", "imp", { player = "red", detail = "red" })
  timers.set(world, "ring", "imp", { player = "blue", turns = 2, detail = "blue" })
  timers.set(world, "ring", "imp", { player = "green", at = "turn_start", detail = "green" })
  expect.equal(log_after(world, 6), { "3 imp green", "4 imp red", "5 imp blue" })
end)

scenario("a timer can count the turns of opponents", function(world)
  world:get("red").team, world:get("blue").team = "warm", "warm"
  timers.set(world, "ring", "imp", { opponent_of = "red", detail = "after green" })
  expect.equal(log_after(world, 4), { "3 imp after green" })
end)

scenario("a timer passes to the next seat, or is cancelled, if its player is out", function(world)
  timers.set(world, "ring", "imp", { player = "green", detail = "passed" })
  timers.set(world, "ring", "imp", { player = "green", if_out = "cancel", detail = "never" })
  test.act(function() world:drop_out(world:get("green")) end)
  expect.equal(log_after(world, 4), { "3 imp passed" })
  expect.equal(world:all("timer"), {})
end)

scenario("a destroyed subject cancels, fires or is replaced", function(world)
  timers.set(world, "ring", "imp", { detail = "never" })
  timers.set(world, "ring", "imp", { if_gone = "fire", detail = "ghost" })
  timers.set(world, "ring", "imp", { if_gone = world:get("1,1"), detail = "tile" })
  world:destroy("imp")
  expect.equal(#timers.pending(world), 2)
  expect.equal(log_after(world, 1), { "1 imp ghost", "1 1,1 tile" })
end)

scenario("a namesake does not inherit a timer", function(world)
  timers.set(world, "ring", "imp")
  world:destroy("imp")
  world:thing("imp")
  expect.equal(log_after(world, 1), {})
end)

scenario("timers can be seen and cancelled", function(world)
  local first = timers.set(world, "ring", "imp", { turns = 1 })
  timers.set(world, "knock", "imp")
  timers.set(world, "ring", "red", { detail = "kept" })
  expect.has(first, { event = "ring", subject = "imp", due = 2, at = "turn_end" })
  expect.equal(timers.pending(world, "imp", "ring"), { first })
  expect.truthy(timers.cancel(world, first))
  expect.falsy(timers.cancel(world, first))
  expect.equal(timers.cancel_all(world, "imp"), 1)
  expect.equal(log_after(world, 2), { "1 red kept" })
end)

scenario("a bad timer is refused", function(world)
  expect.fails(function() timers.set(world, "ring", "imp", { at = "noon" }) end, "not 'noon'")
  expect.fails(function() timers.set(world, "ring", "imp", { player = "imp" }) end, "a player")
  expect.fails(function() timers.set(world, "ring", "nobody") end, "'nobody' does not exist")
end)
