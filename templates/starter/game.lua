-- Coin chase: two players walk a small grid, and the first to pick up enough coins wins.
--
--   elsewhen run . -o match.db --turns 4     set it up, and let bots play four turns
--   elsewhen show match.db                   look at the board
--   elsewhen moves match.db                  list the legal moves
--   elsewhen play match.db up                make one
--   elsewhen check .                         after a change, test the game by random play
--   elsewhen test .                          and by the scenarios in tests/
--
-- A game is made of cards: small named functions, each called with (subject, world, detail).
-- Keep all that changes in the stats of entities, never in Lua variables. That is what lets a
-- match be rewound, forked and replayed.
local game = require "elsewhen"

local SIZE = 4
local STEPS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }

-- An option is chosen when a match starts: --set goal=5
game.option("goal", 3, "How many coins win the match.")

game.players { "red", "blue" }

-- The set-up is turn 0. An entity's fields are its stats, and you may invent any.
game.setup(function(world)
  local places = world:grid(SIZE, SIZE) -- Named "1,1" to "4,4", with the stats x and y.
  local starts = { places[1], places[#places] }
  for seat, player in ipairs(world.players) do
    player.coins = 0
    player.pawn = world:thing(player.name .. "_pawn", {
      type = "pawn",
      owner = player,
      location = starts[seat],
    })
  end
end)

---The place one step from the player's pawn. Nil beyond the edge.
---@param player Entity
---@param world World
---@param direction string
---@return Entity?
local function next_place(player, world, direction)
  local here, step = player.pawn.location, STEPS[direction]
  return world:get((here.x + step[1]) .. "," .. (here.y + step[2]))
end

-- A move offers choices. Those that pass all its prereqs are the legal moves, and the chosen one is
-- the detail for its actions. To see a prereq at work: elsewhen moves match.db --at main@0 --why up

game.prereq("on_board", "The step stays on the board.", function(player, world, direction)
  return next_place(player, world, direction) ~= nil
end)

game.action("step", "Move your pawn, and end your turn.", function(player, world, direction)
  player.pawn.location = next_place(player, world, direction)
  world:end_turn()
end)

game.move("step", {
  choices = { "up", "down", "left", "right" },
  notation = function(_, _, direction) return direction end,
  prereqs = { "on_board" },
  actions = { "step" },
})

-- A rule runs by itself. This one waits for an event: the engine emits "moved" whenever a thing's
-- location changes. Its trigger decides whether it wakes, and what a trigger returns is the detail
-- for the actions.

game.trigger("finds_coin", "A coin lies where the pawn stands.", function(pawn, world)
  for _, thing in ipairs(world:contents(pawn.location)) do
    if thing.type == "coin" then return thing end
  end
end)

game.action("pick_up", "Take the coin, and win if that is enough.", function(pawn, world, coin)
  local player = pawn.owner
  world:destroy(coin)
  player.coins = player.coins + 1
  if player.coins >= world.options.goal then world:win(player) end
end)

game.rule("collect", {
  on = "pawn",
  when = "moved",
  triggers = { "finds_coin" },
  actions = { "pick_up" },
})

-- A rule without `when` runs at the start of each turn. Roll dice with the world's methods, so that
-- a replay rolls the same.

game.prereq("few_coins", "Fewer than two coins lie on the board.", function(_, world)
  return #world:all("coin") < 2
end)

game.action("drop_coin", "Drop a coin on a random empty place.", function(_, world)
  local empty = {}
  for _, place in ipairs(world:all("place")) do
    if not world:at(place) then table.insert(empty, place) end
  end
  world:thing({ type = "coin", location = world:choose(empty) })
end)

game.rule("supply", { prereqs = { "few_coins" }, actions = { "drop_coin" } })

-- How the game is shown. For a picture, put a file in art/ and say so: art = "art/coin.svg"
game.look {
  entities = {
    pawn = { title = "{owner} pawn", label = "{owner.coins}" },
    coin = { title = "coin", label = "$", colour = "#f6c445" },
  },
  cards = {
    pick_up = {
      sentence = { "{winner} picks up a coin and wins", "{subject.owner} picks up a coin" },
    },
    drop_coin = { sentence = "A coin drops on {created.location}" },
  },
  gestures = { step = { piece = "pawn", steps = STEPS } },
  charts = { "red.coins", "blue.coins" },
  -- For `elsewhen show`, in a terminal.
  symbol = function(entity)
    if entity.type == "coin" then return "$" end
    if entity.type == "pawn" then return entity.owner.name:sub(1, 1):upper() end
  end,
}
