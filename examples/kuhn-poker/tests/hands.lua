local test = require "elsewhen.test"
local scenario, expect = test.scenario, test.expect

local RANKS = { "jack", "queen", "king" }

-- Every line of play: the chips that go to the higher card, or to the first player whatever it is.
local LINES = {
  { "check", "check", higher = 1 },
  { "check", "bet", "call", higher = 2 },
  { "check", "bet", "fold", first = -1 },
  { "bet", "call", higher = 2 },
  { "bet", "fold", first = 1 },
}

local function deal(world, first, second)
  for _, card in ipairs(world:all("card")) do
    card.location = "deck"
  end
  world:put(first, "first-hand")
  world:put(second, "second-hand")
end

---The card in a pile as that player sees it: its name, or "unknown".
local function seen(world, viewer, pile)
  return world:as(viewer, function()
    local card = world:top(pile)
    return card.masked and card.type or card.name
  end)
end

local function for_each_deal(visit)
  for high, first in ipairs(RANKS) do
    for low, second in ipairs(RANKS) do
      if high ~= low then
        visit(first, second, high > low and 1 or -1)
      end
    end
  end
end

for_each_deal(function(first, second, sign)
  for _, line in ipairs(LINES) do
    scenario(("%s against %s: %s"):format(first, second, table.concat(line, ", ")), function(world)
      deal(world, first, second)
      world:play(table.unpack(line))
      local won = line.first or sign * line.higher
      expect.equal({ world:get("first").chips, world:get("second").chips }, { won, -won })
      expect.equal(world.result, won > 0 and "first" or "second")
      expect.equal(seen(world, "first", "second-hand"), line.higher and second or "unknown")
      expect.equal(seen(world, "second", "first-hand"), line.higher and first or "unknown")
      expect.equal(seen(world, "first", "deck"), "unknown")
    end)
  end
end)

scenario("uniform random play is worth 1/8 of a chip to the first player", function(world)
  local function value()
    if world.over then
      return world:get("first").chips
    end
    local moves, sum = world:moves(), 0
    for _, move in ipairs(moves) do
      sum = sum + world:imagine(function()
        world:play(move)
        return value()
      end)
    end
    return sum / #moves
  end
  local sum = 0
  for_each_deal(function(first, second)
    deal(world, first, second)
    sum = sum + value()
  end)
  expect.equal(sum / 6, 1 / 8)
end)

scenario("each antes a chip, and sees their own card alone", function(world)
  for _, player in ipairs(world.players) do
    expect.has(player, { chips = -1, stake = 1 })
    expect.equal(seen(world, player, player.hand), world:top(player.hand).name)
    expect.equal(seen(world, player, "deck"), "unknown")
  end
  expect.equal(seen(world, "first", "second-hand"), "unknown")
  expect.equal(seen(world, "second", "first-hand"), "unknown")
end)

scenario("a bet can only be called or folded to", function(world)
  expect.same_items(test.moves(), { "check", "bet" })
  expect.refused("fold", "facing_bet")
  world:play("bet")
  expect.same_items(test.moves(), { "call", "fold" })
  expect.refused("bet", "no_bet")
end)

scenario("the count of bluffs does not give one away", function(world)
  deal(world, "jack", "king")
  world:play("bet", "fold")
  local function bluffs()
    return world:get("first")["_figure:bluffs"]
  end
  expect.equal(world:as("first", bluffs), 1)
  expect.equal(world:as("second", bluffs), nil)
  expect.equal({ world:figure("first", "bets"), world:figure("first", "pots") }, { 1, 1 })
  expect.equal(world:figure("second", "folds"), 1)
  expect.review { "Second folds", { "First takes the pot of 3 chips" } }
end)

scenario("the second player opens the second hand", { options = { hands = 2 } }, function(world)
  deal(world, "king", "jack")
  world:play("check", "check")
  expect.equal(world.globals.round, 2)
  expect.equal(world.to_move, "second")
  expect.equal(seen(world, "first", "second-hand"), "unknown", "the showdown is forgotten")
  world:play("check")
  expect.falsy(world.over)
  world:play("bet", "fold")
  expect.equal(world:get("first").chips, 2)
  expect.equal(world.result, "first")
end)

scenario("equal winnings are a draw", { options = { hands = 2 } }, function(world)
  world:play("bet", "fold", "bet", "fold")
  expect.equal(world.result, "draw")
end)
