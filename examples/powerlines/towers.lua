-- The move `charge`, and the shots that towers fire between turns.
local game = require "elsewhen"
local counters = require "elsewhen.counters"
local shapes = require "elsewhen.shapes"
local timers = require "elsewhen.timers"
local buildings = require "buildings"
local board = require("maps").board

local towers = {}

local ONE_CHARGE, TWO_CHARGES = 20, 20 + 40
local SPLASH = shapes.cross(1)

-- On a tile: how many towers are aimed at it.
local aimed = counters.define("aimed")

timers.use()

---Takes away a building's aim and its charges, if it has any.
---@param world World
---@param building Entity
function towers.stand_down(world, building)
  if not building.charges then return end
  timers.cancel_all(world, building)
  world:destroy(world:portal_between(building.location, building.target, "aim"))
  aimed:add(building.target, -1)
  building.target, building.charges = nil, nil
end

game.action("charge", "Aim the tower. It fires after your turn, and with two charges again after "
  .. "the next opponent's.",
  function(player, world, chosen)
    local tower = world:at(chosen.tower)
    tower.target, tower.used_on = chosen.target, world.turn
    tower.charges = chosen.amount == TWO_CHARGES and 2 or 1
    world:portal(chosen.tower, chosen.target, { layer = "aim" })
    aimed:add(chosen.target, 1)
    timers.set(world, "discharge", tower)
    if tower.charges == 2 then
      timers.set(world, "discharge", tower, { opponent_of = player })
    end
  end)

game.action("blast(damage, splash)",
  "Deal {damage} damage on the target and {splash} beside it, to friend and foe.",
  function(tower, world, _, damage, splash)
    local player, target = tower.owner, tower.target
    if tower.charges > 1 then
      tower.charges = tower.charges - 1
    else
      towers.stand_down(world, tower)
    end
    world:count(player, "shots")
    if world:at(target) then
      world:emit("hit", world:at(target), { damage = damage, by = player, blast = true })
    end
    for _, building in ipairs(board:occupants(world, target, SPLASH)) do
      world:emit("hit", building, { damage = splash, by = player, blast = true })
    end
    world:emit("dust_settles", world.globals)
  end)

game.action("lose_charges", "A tower that goes dark loses its charges.", function(_, world, cut_off)
  for _, building in ipairs(cut_off) do towers.stand_down(world, building) end
end)

game.rule("lose_charges", { when = "cut_off", actions = { "lose_charges" } })

game.rule("discharge", {
  on = "tower",
  when = "discharge",
  prereqs = { "still_playing" },
  actions = { "blast(damage=2, splash=1)" },
})

game.move("charge", {
  steps = {
    {
      name = "tower",
      text = "One of your towers.",
      choices = buildings.usable("tower"),
      explain = { "own(tower, tower)", "live(tower)", "ready(tower)" },
    },
    {
      name = "target",
      word = "at",
      text = "An enemy's building in range.",
      choices = buildings.targets_of("tower"),
      explain = { "at_enemy", "in_range(tower)" },
    },
    {
      name = "amount",
      word = "with",
      text = ("%d for one shot, or %d for two."):format(ONE_CHARGE, TWO_CHARGES),
      choices = { ONE_CHARGE, TWO_CHARGES },
      cost = function(_, _, chosen) return { power = chosen.amount } end,
    },
  },
  actions = { "charge" },
})

return towers
