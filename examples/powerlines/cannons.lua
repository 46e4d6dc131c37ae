-- The move `fire`.
local game = require "elsewhen"
local buildings = require "buildings"
local maps = require "maps"

-- A shot flies over lakes and its owner's buildings. Anyone else's stops it, a team-mate's too.
local line_of_fire = maps.board:with {
  meets = function(building, cannon) return building.owner == cannon.owner and "hop" or "block" end,
}

game.prereq("clear_shot", "A cannon cannot shoot through a team-mate's or an enemy's building.",
  function(_, world, chosen)
    local direction, distance = maps.board:direction(chosen.cannon, chosen.target)
    local _, first = line_of_fire:ray(world, world:at(chosen.cannon), direction, distance)
    return first == world:at(chosen.target)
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
