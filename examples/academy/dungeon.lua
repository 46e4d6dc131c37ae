-- What happens where monsters and the school meet: frights, fights, thefts and ambitions.
local game = require "elsewhen"
local campus = require "campus"
local cast = require "cast"
local friends = require "friends"

local TURNS_COWED, TURNS_SATED = 6, 18
local LORE_FOR_A_FRIEND = 4
local MOST_STOLEN = 6

-- An encounter sleeps until somebody comes, goes or recovers.
local COMINGS_AND_GOINGS = { "location", "cowed", "hurt", "faculty.on_strike", within = 0 }

game.action("take_fright", "Be cowed for a while, and make for home.", function(self, world)
  self.cowed = world.turn + TURNS_COWED
  campus.halt(world, self)
end)

game.rule("porter", {
  on = "monster", when = { "turn", "rehearsal" }, priority = 75, watch = COMINGS_AND_GOINGS,
  triggers = { "with(porter)" }, prereqs = { "is_not(cowed)", "is_not(torpid)" },
  actions = { "take_fright" },
})

game.trigger("menaced", "A fierce monster is here.", function(self, world)
  for _, monster in ipairs(campus.company(world, self, "monster")) do
    if monster.might and not (monster.cowed or monster.keen) then
      return monster
    end
  end
end)

game.action("fight", "Win if lore, with 4 for each friend here, reaches its might. Or be hurt.",
  function(self, world, monster)
    local power = self.lore and world:effective(self, "lore") or 0
    for _, friend in ipairs(friends.present(world, self)) do
      power = power + (friend.hurt and 0 or LORE_FOR_A_FRIEND)
    end
    if power >= monster.might then
      monster.cowed = world.turn + TURNS_COWED
      monster.keen = monster.would_enrol
      campus.halt(world, monster)
      world:emit("won", self)
    else
      self.hurt, self.hurt_by = true, monster
    end
  end)

game.rule("fight", {
  on = "student", when = { "turn", "rehearsal" }, priority = 70, watch = COMINGS_AND_GOINGS,
  triggers = { "menaced" }, prereqs = { "is_not(hurt)" }, actions = { "fight" },
})

game.prereq("thievish", "It is fierce, and has not stolen lately.", function(self, world)
  return self.might ~= nil and not self.keen and (self.sated or 0) <= world.turn
end)

game.action("pilfer", "Take up to 6 gold from the strongbox.", function(self, world)
  local head = world:get("head")
  local taken = math.min(head.gold or MOST_STOLEN, MOST_STOLEN)
  self.sated = world.turn + TURNS_SATED
  cast.add(self, "purse", taken)
  cast.add(head, "gold", -taken)
  world:count(head, "stolen", taken)
end)

game.rule("theft", {
  on = "monster", when = { "turn", "rehearsal" }, priority = 60,
  triggers = { "in(study)" }, prereqs = { "is_not(cowed)", "thievish" }, actions = { "pilfer" },
})

game.trigger("sees_scholar", "A student or the professor is here.", function(self, world)
  return #campus.company(world, self, "student") > 0
    or cast.at_hand(world, self, "professor") ~= nil
end)

game.action("aspire", "Resolve to apply to the school.", function(self)
  self.keen = true
end)

game.rule("ambition", {
  on = "monster", priority = 60, watch = { "location", within = 0 },
  triggers = { "sees_scholar" }, prereqs = { "is(would_enrol)", "is_not(might)" },
  actions = { "aspire" },
})

game.trigger("unrest(level)", "Unrest has reached {level}.", function(deep, _, _, level)
  return deep.unrest >= level
end)

game.action("stir", "The unrest is spent, and the Deep sends a complaint.", function(deep, world)
  deep.unrest = 0
  world:emit("complaint", deep)
end)

game.rule("unrest", {
  on = { name = "deep" }, priority = 5, watch = { "unrest" },
  triggers = { "unrest(3)" }, actions = { "stir" },
})
