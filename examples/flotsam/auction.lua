-- The crates: one lands each round, and the highest sealed bid takes all that lie on the quay.
local game = require "elsewhen"

game.action("land_crate", "A crate washes up on the quay, face down.", function(_, world)
  world:draw("wreck", "quay")
  -- The last bids have lain open until now. Had they gone at once, no player would have seen them.
  for _, player in ipairs(world.players) do
    player.bid = nil
  end
end)

game.rule("land_crate", { when = "round_start", actions = { "land_crate" } })

game.prereq("in_purse", "You have that many coins.", function(player, _, chosen)
  return chosen.coins <= player.coins
end)

game.action("bid", "Open your bid.", function(player, _, chosen)
  player.bid = chosen.coins
end)

game.move("bid", {
  steps = {
    {
      name = "coins",
      text = "Your sealed bid, from 0 to all your coins.",
      choices = function(player)
        local amounts = {}
        for amount = 0, player.coins do
          amounts[amount + 1] = amount
        end
        return amounts
      end,
      prereqs = { "in_phase(auction)", "in_purse" },
    },
  },
  actions = { "bid" },
})

game.prereq("highest_bid", "You bid more than anybody else.", function(player, world)
  for _, rival in ipairs(world.players) do
    if rival ~= player and rival.bid >= player.bid then
      return false
    end
  end
  return true
end)

game.action("win_auction", "Pay your bid, and take the crates.", function(player, world)
  player.coins = player.coins - player.bid
  world:count(player, "coins_bid", player.bid)
  for _, crate in ipairs(world:cards("quay")) do
    world:emit("crate_won", player, crate)
  end
end)

game.action("open_crate", "Open the crate, and gain its pearls.", function(player, world, crate)
  crate.location = player.hoard
  player.pearls = player.pearls + crate.pearls
  world:count(player, "crates_won")
end)

game.action("close_auction", "After a tie the crates stay.", function(_, world)
  local unsold = #world:cards("quay")
  world:get("quay").unsold = unsold > 0 and unsold or nil
end)

game.rule("win_auction",
  { on = "player", when = "revealed", prereqs = { "highest_bid" }, actions = { "win_auction" } })
game.rule("open_crate", { when = "crate_won", actions = { "open_crate" } })
game.rule("close_auction", { when = "revealed", actions = { "close_auction" } })
