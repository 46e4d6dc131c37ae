-- The actions that cards.csv names, besides drawing and raids, and a rule for each of its rows.
local game = require "elsewhen"
local decks = require "decks"
local designs = require "designs"

game.action("gain(coins)", "+{coins} to your purse.", function(player, _, _, coins)
  player.coins = player.coins + coins
end)

game.action("find_pearl", "Gain 1 pearl.", function(player)
  player.pearls = player.pearls + 1
end)

game.action("spy", "Peek at the crates on the quay.", function(player, world)
  world:peek("quay", #world:cards("quay"), player)
end)

game.action("light_up", "Show everybody the crates on the quay.", function(_, world)
  world:reveal(world:cards("quay"))
end)

game.action("rake", "Reveal your deck's top card, and gain its cost.", function(player, world)
  local card = world:top(player.deck)
  if card then
    world:reveal(card)
    player.coins = player.coins + card.cost
  end
end)

game.action("offer_swap", "You may swap the top one for the wreck's next.", function(player, world)
  if world:top("wreck") then
    world:ask(player, {
      text = "Push the top crate back out to sea, and haul in another unseen?",
      picture = "art/cards/boathook.svg",
      choices = { { "keep", "Leave it on the quay" }, { "swap", "Swap it" } },
      card = "swap",
    })
  end
end)

game.action("swap", "Put the crate under the wreck and land the next, if so chosen.",
  function(_, world, answer)
    if answer == "swap" then
      world:put(world:top("quay"), "wreck", "bottom")
      world:draw("wreck", "quay")
    end
  end)

game.action("offer_fire", "You may burn a card from your hand.", function(player, world)
  local choices = { { "nothing", "Burn nothing" } }
  for _, card_type in ipairs(decks.types_held(world, player)) do
    choices[#choices + 1] = { card_type, designs.by_type[card_type].name }
  end
  if choices[2] then
    world:ask(player, {
      text = "What goes on the fire? It leaves your deck for good.",
      picture = "art/cards/bonfire.svg",
      choices = choices,
      card = "burn",
      secret = true,
    })
  end
end)

game.action("burn", "Put the chosen card on the ashes, unseen.", function(player, world, answer)
  if answer ~= "nothing" then
    decks.held(world, player, answer).location = "ashes"
  end
end)

for _, design in ipairs(designs.cards) do
  for _, effect in ipairs(design.effects) do
    if not pcall(game.describe, effect) then
      game.reject(design, ("'%s' is no effect"):format(effect), "effects")
    end
  end
  game.rule(design.type, { when = "play_" .. design.type, actions = design.effects })
end
