-- The move `fire`.
local game = require "elsewhen"
local buildings = require "buildings"
local maps = require "maps"

-- A shot flies over lakes and its owner's buildings. Anyone else's stops it, a team-mate's too.
game.prereq("clear_shot", "A cannon cannot shoot through a team-mate's or an enemy's building.",
  function(player, world, chosen)
    for _, tile in ipairs(maps.board:between(world, chosen.cannon, chosen.target)) do
      local building = world:at(tile)
      if building and building.owner ~= player then return false end
    end
    return true
  end)

game.action("fire(damage)", "Deal {damage} damage to the target at once.",
  function(player, world, chosen, damage)
    world:at(chosen.cannon).used_on = world.turn
    world:count(player, "shots")
    world:emit("hit", world:at(chosen.target), { damage = damage, by = player })
    world:emit("dust_settles", world.globals)
  end)

game.move("fire", {
  cost = { power = 30 },
  steps = {
    {
      name = "cannon",
      text = "One of your cannons.",
      choices = buildings.usable("cannon"),
      explain = { "own(cannon, cannon)", "live(cannon)", "ready(cannon)" },
    },
    {
      name = "target",
      word = "at",
      text = "The first enemy building along a row or column.",
      choices = buildings.targets_of("cannon"),
      explain = { "at_enemy", "in_range(cannon)" },
    },
  },
  prereqs = { "clear_shot" },
  actions = { "fire(3)" },
})
