-- Kuhn poker. A hand is a round with one phase, and each decision is a turn.
local game = require "elsewhen"
local phases = require "elsewhen.phases"

local RANKS = { "jack", "queen", "king" }

game.option("hands", 1, "How many hands are played. The players take turns to open.")
game.players { "first", "second" }

game.figure("bets", "Bets made.")
game.figure("bluffs", "Bets made with the jack.")
game.figure("folds", "Hands given up.")
game.figure("pots", "Pots won.")

phases.define({ { name = "betting", turns = "any" } }, { lead = "rotating" })

game.setup(function(world, options)
  if options.hands < 1 then
    error(("hands must be 1 or more, not %d"):format(options.hands))
  end
  local deck = world:pile("deck", "closed", { type = "deck" })
  for rank, name in ipairs(RANKS) do
    world:thing(name, { type = "card", rank = rank, location = deck })
  end
  for _, player in ipairs(world.players) do
    player.hand = world:pile(player .. "-hand", "owner", { type = "hand", owner = player })
    player.chips, player.stake = 0, 0
  end
end)

---@param world World
---@param player Entity
---@return Entity
local function opponent(world, player)
  return world.players[player == world.players[1] and 2 or 1]
end

---@param player Entity
local function stake_a_chip(player)
  player.chips, player.stake = player.chips - 1, player.stake + 1
end

game.facade("poker_face", "Nobody learns how often the other has bluffed.", function(viewer, world)
  world:hide(opponent(world, viewer), "_figure:bluffs")
end, { on = "player" })

-- The deal

game.action("shuffle", "Gather the three cards, and shuffle them.", function(_, world)
  for _, card in ipairs(world:all("card")) do
    card.location = "deck"
  end
  world:shuffle("deck", "deck")
end)

game.action("ante", "Put 1 chip in the pot.", stake_a_chip)

game.action("deal", "Take a card, unseen by the other.", function(player, world)
  world:draw("deck", player.hand)
end)

game.rule("shuffle", { when = "round_start", actions = { "shuffle" } })
game.rule("deal", { on = "player", when = "round_start", actions = { "ante", "deal" } })

-- The betting

game.prereq("no_bet", "Nobody has bet.", function(player, world)
  return opponent(world, player).stake == player.stake
end)

game.prereq("facing_bet", "The other player has bet.", function(player, world)
  return opponent(world, player).stake > player.stake
end)

game.action("check", "Bet nothing. After two checks the cards are shown.", function(player, world)
  if player ~= world.globals.lead then
    world:emit("showdown")
  end
  world:end_turn()
end)

game.action("bet", "Put 1 more chip in the pot.", function(player, world)
  stake_a_chip(player)
  world:count(player, "bets")
  if world:top(player.hand).name == "jack" then
    world:count(player, "bluffs")
  end
  world:end_turn()
end)

game.action("call", "Match the bet, and the cards are shown.", function(player, world)
  stake_a_chip(player)
  world:emit("showdown")
end)

game.action("fold", "Give up the pot. No card is shown.", function(player, world)
  world:count(player, "folds")
  world:emit("won", opponent(world, player))
end)

game.move("check", { prereqs = { "no_bet" }, actions = { "check" } })
game.move("bet", { prereqs = { "no_bet" }, actions = { "bet" } })
game.move("call", { prereqs = { "facing_bet" }, actions = { "call" } })
game.move("fold", { prereqs = { "facing_bet" }, actions = { "fold" } })

-- The pot

game.action("show", "Show your card.", function(player, world)
  world:reveal(world:top(player.hand))
end)

game.prereq("higher_card", "Your card is the higher.", function(player, world)
  return world:top(player.hand).rank > world:top(opponent(world, player).hand).rank
end)

game.action("take_pot", "Take the pot, which ends the hand.", function(player, world)
  local loser = opponent(world, player)
  player.chips = player.chips + player.stake + loser.stake
  player.stake, loser.stake = 0, 0
  world:count(player, "pots")
  phases.end_round(world)
end)

game.prereq("last_hand", "That was the last hand.", function(_, world, hand)
  return hand >= world.options.hands
end)

game.action("settle", "Each player scores the chips that they have won.", function(_, world)
  local scores = {}
  for _, player in ipairs(world.players) do
    scores[player] = player.chips
  end
  world:finish(scores)
end)

game.rule("show", { on = "player", when = "showdown", actions = { "show" } })
game.rule("compare",
  { on = "player", when = "showdown", prereqs = { "higher_card" }, actions = { "take_pot" } })
game.rule("uncontested", { when = "won", actions = { "take_pot" } })
game.rule("settle", { when = "round_end", prereqs = { "last_hand" }, actions = { "settle" } })

require "look"
