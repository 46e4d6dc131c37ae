-- Levee: crews keep a valley's towns dry until the storm has passed. They win or lose together.
local game = require "elsewhen"

local CREWS = { "red", "blue", "green", "yellow" }
local HOURS = 3

game.option("crews", 2, "How many crews play, from 1 to 4.")
game.option("days", 16, "How many days the storm lasts. Each turn is a day.")
game.option("rain", 2, "How many showers fall each night.")
game.option("floods", 5, "How many floods lose the valley.")

game.figure("pumped", "Water pumped out.")
game.figure("raised", "Levees raised.")

game.players(function(options)
  assert(CREWS[options.crews], "crews must be from 1 to 4")
  local seats = {}
  for seat = 1, options.crews do seats[seat] = { name = CREWS[seat], team = "valley" } end
  return seats
end)

local towns = game.data("towns.csv", {
  name = "text", x = "integer", y = "integer", levee = "integer",
  downstream = "text?", roads = "list?",
})

game.setup(function(world)
  for _, town in ipairs(towns) do
    world:place(town.name, { type = "town", x = town.x, y = town.y, levee = town.levee, water = 0 })
  end
  for _, town in ipairs(towns) do
    for _, other in ipairs(town.roads or {}) do world:connect(town.name, other) end
    if town.downstream then world:get(town.name).downstream = world:get(town.downstream) end
  end
  for _, player in ipairs(world.players) do
    player.hours = HOURS
    player.truck = world:thing(player.name .. "_truck", {
      type = "truck", owner = player, location = world:get("Crossing"),
    })
  end
  world.globals.floods = 0
  world.globals.too_many = world.options.floods
end)

-- A crew's day

game.action("drive", "Drive to a town next to yours.", function(player, _, town)
  player.truck.location = town
end)

game.move("drive", {
  choices = function(player, world) return world:neighbours(player.truck.location) end,
  cost = { hours = 1 },
  actions = { "drive" },
})

game.prereq("wet", "There is water in your town.", function(player)
  return player.truck.location.water > 0
end)

game.action("pump", "Pump 1 water out of your town.", function(player, world)
  local town = player.truck.location
  town.water = town.water - 1
  world:count(player, "pumped")
end)

game.move("pump", { cost = { hours = 1 }, prereqs = { "wet" }, actions = { "pump" } })

game.action("raise", "Raise your town's levee by 2.", function(player, world)
  local town = player.truck.location
  town.levee = town.levee + 2
  world:count(player, "raised")
end)

game.move("raise", { cost = { hours = 2 }, actions = { "raise" } })

game.action("rest", "End your day.", function(player, world)
  player.hours = HOURS
  world:end_turn()
end)

game.move("rest", { actions = { "rest" } })

-- The storm's night

game.action("rain", "Showers fall on towns at random.", function(_, world)
  for _ = 1, world.options.rain do world:emit("water", world:choose(world:all("town"))) end
end)

game.rule("rain", { when = "turn_end", actions = { "rain" } })

game.action("rise", "The water rises by 1, or floods a town that is full.", function(town, world)
  if town.water < town.levee then
    town.water = town.water + 1
  else
    world:emit("flood", town)
  end
end)

game.rule("rise", { on = "town", when = "water", actions = { "rise" } })

game.action("flood", "Count the flood, and send its water downstream. Too many lose the valley.",
  function(town, world)
    world.globals.floods = world.globals.floods + 1
    if world.globals.floods >= world.globals.too_many then
      world:lose()
    elseif town.downstream then
      world:emit("water", town.downstream)
    end
  end)

game.rule("flood", { on = "town", when = "flood", actions = { "flood" } })

game.prereq("last_night", "The storm's last night is over.", function(_, world)
  return world.turn >= world.options.days
end)

game.action("clear", "The sky clears, and the valley is saved.", function(_, world)
  world:win("valley")
end)

game.rule("clear", {
  when = "turn_end",
  priority = -1, -- After the rain.
  prereqs = { "last_night" },
  actions = { "clear" },
})

-- For the bots: a flood costs most, and then each town that is close to one.
game.evaluate(function(_, world)
  local danger = world.globals.floods
  for _, town in ipairs(world:all("town")) do
    danger = danger + 0.6 * 0.5 ^ (town.levee - town.water)
  end
  return 2 - danger / 2
end)

game.look {
  board = { style = "graph" },
  resources = {
    { stat = "hours", limit = HOURS, title = "Hours", unit = "hour" },
    { stat = "floods", limit = "too_many", title = "Floods" }, -- The world's.
  },
  entities = {
    town = {
      art = "art/town.svg",
      badges = {
        { text = "{water}", colour = "#2478c8", corner = "bottom_left", where = { water = true } },
        { text = "{levee}", colour = "#8a6a3c" },
      },
    },
    truck = { art = "art/truck.svg", title = "{owner} truck" },
  },
  moves = { pump = { title = "Pump" }, raise = { title = "Raise the levee" } },
  cards = {
    drive = { art = "art/truck.svg", sentence = "{subject} drives to {new}" },
    wet = { art = "art/drop.svg" },
    pump = { art = "art/drop.svg", sentence = "{subject} pumps {entity} down to {new}" },
    raise = { art = "art/levee.svg", sentence = "{subject} raises the levee of {entity} to {new}" },
    rest = { art = "art/sun.svg", quiet = true },
    rain = { art = "art/drop.svg", sentence = "Rain falls in the night" },
    rise = {
      art = "art/drop.svg",
      sentence = { "The water in {subject} rises to {water.new}", "{subject} is full" },
    },
    flood = { art = "art/levee.svg", sentence = "{subject} floods, which makes {floods.new}" },
    last_night = { art = "art/sun.svg" },
    clear = { art = "art/sun.svg", sentence = "The sky clears, and the valley is saved" },
  },
  gestures = { drive = { piece = "truck" } },
  end_turn = "rest",
  charts = { "world.floods" },
  symbol = function(entity)
    if entity.type == "truck" then return entity.owner.name:sub(1, 1):upper() end
    return entity.water .. "/" .. entity.levee
  end,
}
