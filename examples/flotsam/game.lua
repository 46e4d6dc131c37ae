-- Flotsam. README.md has the rules, and says which module holds which cards.
local game = require "elsewhen"
local phases = require "elsewhen.phases"
local decks = require "decks"
local designs = require "designs"
local market = require "market"
require "auction"
require "raids"
require "effects"

local SEATS = { "red", "blue", "green", "yellow" }
local PILES = { deck = "closed", hand = "owner", table = "open", discard = "open", hoard = "open" }
local STARTING_COINS = 3

game.option("players", 2, "How many play, from 2 to 4.")
game.option("rounds", 8, "How many rounds are played. Each needs a crate, and there are 12.")

game.players(function(options)
  if options.players < 2 or options.players > #SEATS then
    error(("players must be from 2 to %d, not %d"):format(#SEATS, options.players))
  end
  return { table.unpack(SEATS, 1, options.players) }
end)

game.figure("cards_played", "Cards played.")
game.figure("cards_bought", "Cards bought at the market.")
game.figure("crates_won", "Crates won at auction.")
game.figure("coins_bid", "Coins paid for crates.")
game.figure("raids_met", "Raids answered with a reaction.")

game.achievement("Beachcomber", "Play 10 matches.", { figure = "matches", at_least = 10 })
game.achievement("High bidder", "Win 7 crates in one match.",
  { figure = "crates_won", at_least = 7, in_one_match = true })

phases.define({ "beach", { name = "auction", play = "together" } },
  { lead = "rotating", cards = { "in_phase" } })

---@param world World
---@param pile Entity
---@param design Design
---@param copies integer
local function add_cards(world, pile, design, copies)
  for _ = 1, copies do
    world:thing {
      type = design.type, cost = design.cost, reaction = design.reaction, location = pile,
    }
  end
end

---@param world World
---@param player Entity
local function seat(world, player)
  player.title = player.name:gsub("^%l", string.upper)
  player.coins, player.pearls = STARTING_COINS, 0
  for name, sight in pairs(PILES) do
    player[name] = world:pile(player .. "-" .. name, sight, { type = name, owner = player })
  end
  player.table.spread = true
  for _, design in ipairs(designs.cards) do
    add_cards(world, player.deck, design, design.starting)
  end
  world:shuffle(player.deck, player.deck.name)
  decks.take(world, player, decks.HAND)
end

game.setup(function(world, options)
  -- Crates are a pack of their own, or a bot would guess that some are in its rivals' hands.
  local wreck = world:pile("wreck", "closed", { type = "wreck", pack = "crates" })
  for _, cargo in ipairs(designs.crates) do
    for _ = 1, cargo.copies do
      world:thing { type = cargo.type, pearls = cargo.pearls, location = wreck }
    end
  end
  local crates = #world:cards(wreck)
  if options.rounds < 1 or options.rounds > crates then
    error(("rounds must be from 1 to %d, not %d"):format(crates, options.rounds))
  end
  world:shuffle(wreck, "wreck")
  world:pile("quay", "closed", { type = "quay", pack = "crates" })
  world:pile("ashes", "closed", { type = "ashes" })

  local supply = world:pile("supply", "closed", { type = "supply" })
  for _, design in ipairs(designs.cards) do
    add_cards(world, supply, design, design.supply)
  end
  world:shuffle(supply, "supply")
  world:pile("market", "open", { type = "market", spread = true })
  market.fill(world)

  for _, player in ipairs(world.players) do
    seat(world, player)
  end
end)

game.prereq("last_round", "That was the last round.", function(_, world, round)
  return round >= world.options.rounds
end)

game.action("count_pearls", "The most pearls win, and coins break a tie.", function(_, world)
  local standings = {}
  for index, player in ipairs(world.players) do
    local rank = 1
    for _, rival in ipairs(world.players) do
      local lead = rival.pearls - player.pearls
      if lead > 0 or (lead == 0 and rival.coins > player.coins) then
        rank = rank + 1
      end
    end
    standings[index] = { player = player, rank = rank, score = player.pearls }
  end
  world:finish(standings)
end)

game.rule("ending",
  { when = "round_end", prereqs = { "last_round" }, actions = { "count_pearls" } })

require "look"
