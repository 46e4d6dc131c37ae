-- The row of cards for sale.
local game = require "elsewhen"

local market = { SIZE = 5 }

---Fills the market from the supply, as far as that lasts.
---@param world World
function market.fill(world)
  local gaps = math.max(0, market.SIZE - #world:cards("market"))
  world:draw("supply", "market", math.min(gaps, #world:cards("supply")))
end

game.prereq("for_sale", "The card is in the market.", function(_, world, chosen)
  return chosen.card.location == world:get("market")
end)

game.action("buy", "Put the card on your discards.", function(player, world, chosen)
  chosen.card.location = player.discard
  world:count(player, "cards_bought")
end)

game.action("restock", "Fill the market from the supply.", function(_, world)
  market.fill(world)
end)

game.move("buy", {
  steps = {
    {
      name = "card",
      text = "A card from the market.",
      choices = function(_, world) return world:cards("market") end,
      prereqs = { "in_phase(beach)" },
      explain = { "for_sale" },
      cost = function(_, _, chosen) return { coins = chosen.card.cost } end,
    },
  },
  actions = { "buy", "restock" },
})

game.prereq("supply_lasts", "The supply has a card left.", function(_, world)
  return world:top("supply") ~= nil and world:top("market") ~= nil
end)

game.action("wash_away", "The market's oldest card goes under the supply.", function(_, world)
  local row = world:cards("market")
  world:put(row[#row], "supply", "bottom")
end)

game.rule("tide", {
  when = "phase_end",
  prereqs = { "in_phase(beach)", "supply_lasts" },
  actions = { "wash_away", "restock" },
})

return market
