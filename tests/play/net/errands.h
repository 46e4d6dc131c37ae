#pragma once

#include <string>

namespace elsewhen::test {

/// Each turn opens with dice. `ask` puts a question to the other player, and `meet` has both choose
/// at once. The match ends with turn 4.
inline const std::string errands = R"(
game.players { "red", "blue" }
game.setup(function() end)
game.action("roll", "Roll.", function(_, world) world.globals.luck = world:random(1, 1000) end)
game.rule("roll", { when = "turn_start", actions = { "roll" } })
game.action("end", "End.", function(player, world)
  if world.turn == 4 then world:win(player) else world:end_turn() end
end)
game.action("note", "Note it.", function(player, _, what) player.said = what end)
game.action("ask", "Ask.", function(player, world)
  world:ask(world.players[player.name == "red" and 2 or 1],
    { text = "Well?", choices = { "yes", "no" }, card = "note" })
end)
game.action("meet", "Meet.", function(_, world) world:together() end)
game.move("end", { actions = { "end" } })
game.move("ask", { actions = { "ask" } })
game.move("meet", { actions = { "meet" } })
game.move("say", { choices = { "a", "b" }, actions = { "note" } })
)";

}  // namespace elsewhen::test
