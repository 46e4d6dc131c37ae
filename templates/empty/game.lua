-- A game with nothing in it yet.
--   1. On the Board, choose "Edit map" to draw places and portals and to put things down.
--   2. Write cards here, like the one below, and apply them.
--   3. In Rules, make a rule and drag cards into its decks. Then run some turns.
local game = require "elsewhen"

game.action("wander", "Step to a neighbouring place, if there is one.", function(self, world)
  local places = self.location and world:neighbours(self.location) or {}
  if #places > 0 then
    self.location = world:choose(places)
  end
end)
