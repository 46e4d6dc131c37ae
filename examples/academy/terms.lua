-- Checkpoints, examinations, the house cup and the inspection that ends the match.
local game = require "elsewhen"
local cast = require "cast"
local clock = require "clock"

local LORE_FOR_RENOWN = 5

game.action("close_day", "The player may rewind to here.", function(school, world)
  school.days_done = clock.day(world)
  world:checkpoint()
end)

game.rule("nightfall", {
  when = "turn_end", triggers = { "at_bell(" .. clock.BELLS .. ")" }, actions = { "close_day" },
})

game.trigger("term_ends", "It is the term's last bell.", function(_, world)
  return world.turn % clock.term_length(world) == 0
end)

game.action("examine", "Gain 1 renown for each 5 lore that the students have gained this term.",
  function(head, world)
    local eve, progress = world.turn - clock.term_length(world), 0
    for _, student in ipairs(world:all("student")) do
      progress = progress + (student.lore or 0) - (world:read(eve, student, "lore") or 0)
    end
    cast.add(head, "renown", math.max(progress, 0) // LORE_FOR_RENOWN)
  end)

game.action("award_cup", "The house with more points wins the cup, and its members 1 lore.",
  function(_, world)
    local moth, newt = world:get("moth"), world:get("newt")
    if moth.points ~= newt.points then
      local winner = moth.points > newt.points and moth or newt
      cast.add(winner, "cups", 1)
      for _, student in ipairs(world:members(winner, "student")) do
        cast.add(student, "lore", 1)
      end
    end
    moth.points, newt.points = 0, 0
  end)

game.action("call_inspector", "The Inspector reports, or after the last term gives her verdict.",
  function(head, world)
    local is_last = clock.term(world) >= world.options.terms
    world:emit("story", head, { story = is_last and "verdict" or "report" })
  end)

game.rule("end_of_term", {
  on = { name = "head" }, triggers = { "term_ends" },
  actions = { "award_cup", "examine", "call_inspector" },
})
