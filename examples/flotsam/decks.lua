-- A player's own cards: playing, drawing, discarding and reshuffling.
local game = require "elsewhen"

local decks = { HAND = 4 }

---Draws as many of `count` cards as the deck holds.
---@param world World
---@param player Entity
---@param count integer
---@return integer missing
function decks.take(world, player, count)
  local drawn = math.min(count, #world:cards(player.deck))
  world:draw(player.deck, player.hand, drawn)
  return count - drawn
end

---Draws cards. If the deck runs out, the rule `reshuffle` draws the rest.
---@param world World
---@param player Entity
---@param count integer
function decks.draw(world, player, count)
  local missing = decks.take(world, player, count)
  if missing > 0 and world:top(player.discard) then
    world:emit("deck_empty", player, missing)
  end
end

---Moves a whole pile.
---@param world World
---@param from Named
---@param to Named
function decks.move_all(world, from, to)
  world:draw(from, to, #world:cards(from))
end

---@param world World
---@param player Entity
---@param card_type string
---@return Entity? card
function decks.held(world, player, card_type)
  for _, card in ipairs(world:cards(player.hand)) do
    if card.type == card_type then
      return card
    end
  end
end

---The types of the cards in a hand, each once. They are in alphabetical order.
---@param world World
---@param player Entity
---@return string[]
function decks.types_held(world, player)
  local is_held, types = {}, {}
  for _, card in ipairs(world:cards(player.hand)) do
    is_held[card.type] = true
  end
  for card_type in pairs(is_held) do
    types[#types + 1] = card_type
  end
  return types
end

game.action("draw(count)", "Draw {count}.", function(player, world, _, count)
  decks.draw(world, player, count)
end)

game.action("reshuffle", "Shuffle your discards into a new deck.", function(player, world)
  decks.move_all(world, player.discard, player.deck)
  world:shuffle(player.deck, player.deck.name)
end)

game.action("draw_the_rest", "Draw the cards that were missing.", function(player, world, missing)
  decks.take(world, player, missing)
end)

game.rule("reshuffle", { when = "deck_empty", actions = { "reshuffle", "draw_the_rest" } })

game.prereq("in_hand", "The card is in your hand.", function(player, _, chosen)
  return chosen.card.location == player.hand
end)

game.action("play", "Lay the card on the table, and do what it says.",
  function(player, world, chosen)
    chosen.card.location = player.table
    world:count(player, "cards_played")
    world:emit("play_" .. chosen.card.type, player)
  end)

game.move("play", {
  steps = {
    {
      name = "card",
      text = "A card from your hand.",
      choices = function(player, world) return world:cards(player.hand) end,
      prereqs = { "in_phase(beach)" },
      explain = { "in_hand" },
    },
  },
  actions = { "play" },
})

game.action("tidy_up", "Discard your table and your hand, and end the turn.",
  function(player, world)
    decks.move_all(world, player.table, player.discard)
    decks.move_all(world, player.hand, player.discard)
    world:end_turn()
  end)

game.move("end", {
  prereqs = { "in_phase(beach)" },
  actions = { "tidy_up", ("draw(%d)"):format(decks.HAND) },
})

return decks
