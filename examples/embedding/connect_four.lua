-- connect_four.cpp with its cards in Lua: the two give the same hashes. A disc is a stat of its
-- slot, which is quicker to play than the things of examples/connect-four.
local game = require "elsewhen"

local WIDTH, HEIGHT = 7, 6
local TOP = { "1,6", "2,6", "3,6", "4,6", "5,6", "6,6", "7,6" }

game.players { "red", "yellow" }

game.setup(function(world)
  world:grid(WIDTH, HEIGHT, { portals = "none" })
end)

game.prereq("room", "The column is not full.", function(_, world, column)
  return not world:square(column, HEIGHT).disc
end)

game.action("drop", "Drop a disc. Four in a row win, and a full board draws.",
  function(player, world, column)
    local slot, _, rows_fallen = world:slide(TOP[column], 0, -1, "disc")
    slot.disc = player
    if world:line(slot, "disc") >= 4 then
      world:win(player)
    elseif rows_fallen == 0 and not world:can_move() then
      world:finish()
    else
      world:end_turn()
    end
  end)

game.move("drop", { choices = { 1, 2, 3, 4, 5, 6, 7 }, prereqs = { "room" }, actions = { "drop" } })
