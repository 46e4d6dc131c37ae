-- Where power comes from, and where it goes at the end of a turn.
local game = require "elsewhen"
local buildings = require "buildings"

local power = {}

power.FULL_OUTPUT = 50

game.figure("power_made", "Power made by plants, with overcharging.")
game.figure("power_wasted", "Power that was neither spent nor stored.")

---@param world World
---@param player Entity
---@return Entity[]
local function live_substations(world, player)
  local live = {}
  for _, substation in ipairs(buildings.of(world, player, "substation")) do
    if not substation.dark then live[#live + 1] = substation end
  end
  return live
end

game.trigger("own_turn", "It is this player's turn.", function(player, _, mover)
  return player == mover
end)

game.action("generate(ramp, most)", "Each plant makes {ramp} more than last turn, up to {most}.",
  function(player, world, _, ramp, most)
    local income = 0
    for _, plant in ipairs(buildings.of(world, player, "plant")) do
      plant.output = math.min(plant.output + ramp, most)
      income = income + plant.output
    end
    player.power, player.income = player.power + income, income
    world:count(player, "power_made", income)
  end)

game.action("release", "Live substations give back what they hold.", function(player, world)
  local released = 0
  for _, substation in ipairs(live_substations(world, player)) do
    released, substation.stored = released + substation.stored, 0
  end
  player.power = player.power + released
end)

game.action("store(capacity)", "Each live substation keeps up to {capacity} of what is left.",
  function(player, world, _, capacity)
    local left = player.power
    for _, substation in ipairs(live_substations(world, player)) do
      local kept = math.min(left, capacity - substation.stored)
      left, substation.stored = left - kept, substation.stored + kept
    end
    player.power = left
  end)

game.action("waste", "Power that is neither spent nor stored is lost.", function(player, world)
  world:count(player, "power_wasted", player.power)
  player.power = 0
end)

game.action("overcharge(gain, damage)",
  "Each plant gives {gain} at once, and takes {damage} damage.",
  function(player, world, chosen, gain, damage)
    player.power = player.power + gain * #chosen.plants
    world:count(player, "power_made", gain * #chosen.plants)
    for _, tile in ipairs(chosen.plants) do
      local plant = world:at(tile)
      plant.used_on = world.turn
      world:emit("hit", plant, { damage = damage, by = player })
    end
  end)

game.rule("power_up", {
  on = "player",
  when = "turn_start",
  triggers = { "own_turn" },
  actions = { ("generate(ramp=10, most=%d)"):format(power.FULL_OUTPUT), "release" },
})

-- Ahead of the towers' shots, so that a substation that they destroy takes its power with it.
game.rule("power_down", {
  on = "player",
  when = "turn_end",
  priority = 1,
  triggers = { "own_turn" },
  prereqs = { "still_playing" },
  actions = { "store(40)", "waste" },
})

---Each plant that is left out here spares the listing every list that would hold it.
---@param player Entity
---@param world World
---@return Entity[] tiles
local function sturdy_plants(player, world)
  local tiles = {}
  for _, tile in ipairs(buildings.usable("plant")(player, world)) do
    if world:at(tile).hp > 1 then tiles[#tiles + 1] = tile end
  end
  return tiles
end

game.move("overcharge", {
  steps = {
    {
      name = "plants",
      text = "Up to three of your plants.",
      choices = sturdy_plants,
      count = { 1, 3 },
      explain = { "own(plant, plants)", "ready(plants)" },
      prereqs = { "sturdy(plants)" },
    },
  },
  actions = { "overcharge(gain=30, damage=1)" },
})

return power
