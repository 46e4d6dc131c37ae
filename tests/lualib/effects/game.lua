-- Three players who pass, a piece on a strip of tiles, and a log of the events that fire.
local game = require "elsewhen"
local library = require "elsewhen.library"
require "kit"

game.players { "red", "blue", "green" }

game.setup(function(world)
  world:grid(3, 1)
  world:thing("imp", { type = "piece", owner = world:get("red"), location = "1,1" })
  world.globals.log = {}
end)

game.action("pass", "End the turn.", function(_, world) world:end_turn() end)
game.move("pass", { actions = { "pass" } })

game.action("log", "Note the event.", function(subject, world, detail)
  local log = table.copy(world.globals.log)
  log[#log + 1] = ("%d %s %s"):format(world.turn, subject.name, detail)
  world.globals.log = log
end)
game.rule("log", { when = { "awaken", "burning_ended", "ring" }, actions = { "log" } })

game.move("strain", {
  steps = {
    {
      name = "piece",
      choices = function(_, world) return world:all("piece") end,
      prereqs = { "not_dormant(piece)", "has_charge(2, piece)" },
    },
  },
  actions = { "spend_charge(2, piece)", "make_dormant(2, piece)" },
})

game.rule("wake", { on = "piece", when = "moved", actions = { "mark_tile_left(gust)" } })
game.rule("ride", {
  on = "piece",
  when = "moved",
  prereqs = { "is_on_mark(gust, own)" },
  actions = { "add_charge" },
})
game.rule("stumble", {
  on = "piece",
  when = "moved",
  prereqs = { "is_on_mark(gust, enemy)" },
  actions = { "clear_charge" },
})

game.look(library.dress { cards = { make_dormant = { sentence = "{entity} falls asleep" } } })
