-- Raids, and the reactions that answer them out of turn.
local game = require "elsewhen"
local phases = require "elsewhen.phases"
local decks = require "decks"
local designs = require "designs"

local PINCH = 3
local ANSWERS = { block = "Stop the raid", pinch = ("Take %d coins from the raider"):format(PINCH) }

local raids = {
  ---What a card says of its reaction.
  TEXTS = {
    block = "When raided: discard this and draw 1 to stop the raid.",
    pinch = ("When raided: discard this and draw 1 to take %d of the raider's coins.")
      :format(PINCH),
  },
}

---@class Raid
---@field raider Entity
---@field loot "coins"|"pearls"
---@field amount integer

---Moves up to that much of a stat between two players.
---@param from Entity
---@param to Entity
---@param loot string
---@param amount integer
local function steal(from, to, loot, amount)
  amount = math.min(amount, from[loot])
  from[loot], to[loot] = from[loot] - amount, to[loot] + amount
end

game.action("raid_purses(amount)", "Raid each rival for {amount} coins.",
  function(player, world, _, amount)
    for _, rival in ipairs(phases.order(world)) do
      if rival ~= player and rival.coins > 0 then
        world:emit("raid", rival, { raider = player, loot = "coins", amount = amount })
      end
    end
  end)

game.action("raid_leader", "Raid the rival with the most pearls for 1 pearl.",
  function(player, world)
    local richest
    for _, rival in ipairs(phases.order(world)) do
      if rival ~= player and rival.pearls > (richest and richest.pearls or 0) then
        richest = rival
      end
    end
    if richest then
      world:emit("raid", richest, { raider = player, loot = "pearls", amount = 1 })
    end
  end)

-- Every victim is asked, even one who can only allow it: otherwise being asked would tell.
game.action("warn", "Ask the victim for a reaction.", function(victim, world, raid)
  local choices = { { "allow", "Let it happen" } }
  for _, card_type in ipairs(decks.types_held(world, victim)) do
    local design = designs.by_type[card_type]
    if design.reaction then
      choices[#choices + 1] = { card_type, design.name .. ": " .. ANSWERS[design.reaction] }
    end
  end
  world:ask(victim, {
    text = ("I have come for %s of your %s!"):format(raid.amount, raid.loot),
    speaker = raid.raider,
    picture = raid.loot == "coins" and "art/cards/gull.svg" or "art/cards/otter.svg",
    choices = choices,
    card = "react",
    detail = raid,
  })
end)

game.action("react", "Discard the reaction, if one was chosen, and do what it says.",
  function(victim, world, answer, raid)
    if answer == "allow" then
      return
    end
    decks.held(world, victim, answer).location = victim.discard
    world:count(victim, "raids_met")
    if designs.by_type[answer].reaction == "block" then
      world:cancel()
    else
      world:emit("pinch", victim, raid.raider)
    end
    world:emit("reacted", victim)
  end)

game.action("pinch", "Take coins from the raider.", function(victim, _, raider)
  steal(raider, victim, "coins", PINCH)
end)

game.action("plunder", "The raider takes the loot.", function(victim, _, raid)
  steal(victim, raid.raider, raid.loot, raid.amount)
end)

game.rule("warn", { when = "before raid", actions = { "warn" } })
game.rule("pinch", { when = "pinch", actions = { "pinch" } })
game.rule("replace_reaction", { when = "reacted", actions = { "draw(1)" } })
game.rule("plunder", { when = "raid", actions = { "plunder" } })

return raids
