#pragma once

namespace elsewhen::test {

/// Red holds r1 and r2, and blue b1 and b2. The market has m1 for 1 gold and m2 for 9.
inline constexpr const char* bazaar = R"lua(
game.players { "red", "blue" }
game.setup(function(world)
  local function fill(pile, ...)
    for _, name in ipairs { ... } do world:thing(name, { type = "card", location = pile }) end
  end
  for _, player in ipairs(world.players) do
    player.gold = 2
    player.hand = world:pile(player .. "-hand", "owner", { owner = player })
    fill(player.hand, player.name:sub(1, 1) .. 1, player.name:sub(1, 1) .. 2)
  end
  fill(world:pile("deck", "closed"), "d1", "d2", "d3")
  fill(world:pile("heap", "open"), "h1", "h2")
  fill(world:pile("market", "open", { spread = true }), "m1", "m2")
  world.globals.round, world.globals.phase = 3, "high_noon"
end)
game.action("take", "", function(player, _, card) card.location = player.hand end)
game.action("buy", "", function(player, _, c) c.card.location = player.hand end)
game.action("end", "", function(_, world) world:end_turn() end)
game.action("note", "", function(_, world, answer) world.globals.said = answer end)
game.action("ask", "", function(_, world)
  world:ask(world:get("blue"), { speaker = "<b>Imp</b>", text = "<i>Tea</i> & cake?", card = "note",
    choices = { { "yes", "<u>Yes</u> & more" }, "no" } })
end)
game.action("vote", "", function(_, world) world:together() end)
game.action("cast", "", function(player, _, n) player.vote = n end)
game.prereq("voting", "", function(_, world) return #world.deciding > 1 or world.globals._together end)
game.prereq("not_first", "The first is not for stealing.", function(_, _, card) return card.position > 1 end)
game.move("steal", { actions = { "take" }, prereqs = { "not_first" },
  choices = function(_, world) return world:cards("blue-hand") end })
game.move("buy", { actions = { "buy" }, steps = { { name = "card",
  choices = function(_, world) return world:cards("market") end,
  cost = function(_, _, c) return { gold = c.card.name == "m1" and 1 or 9 } end } } })
game.move("cast", { actions = { "cast" }, prereqs = { "voting" }, choices = function() return { 1, 2 } end })
for _, name in ipairs { "end", "ask", "vote" } do game.move(name, { actions = { name } }) end
game.look { end_turn = "end", entities = { card = { title = "Card {name}" } } }
)lua";

}  // namespace elsewhen::test
