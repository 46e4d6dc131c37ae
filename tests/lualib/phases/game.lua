-- Three players, a phase of each sort, and a log of the events that fire.
local game = require "elsewhen"
local library = require "elsewhen.library"
local phases = require "elsewhen.phases"

game.players { "red", "blue", "green" }

phases.define({
  "plan",
  { name = "vote", play = "together", turns = 2 },
  { name = "build", turns = 2 },
  { name = "trade", turns = "any" },
}, { lead = "rotating", cards = { "in_phase", "end_phase", "end_round" } })

game.setup(function(world) world.globals.log = {} end)

game.action("pass", "End the turn.", function(_, world) world:end_turn() end)
game.action("again", "Take another turn.", function(player, world) world:end_turn(player) end)
game.action("resign", "Drop out.", function(player, world) world:drop_out(player) end)
game.action("vote", "Vote.", function(player) player.votes = (player.votes or 0) + 1 end)

game.move("pass", { actions = { "pass" } })
game.move("again", { actions = { "again" } })
game.move("resign", { actions = { "resign" } })
game.move("vote", { prereqs = { "in_phase(vote)" }, actions = { "vote" } })
game.move("close", { actions = { "end_phase" } })
game.move("adjourn", { actions = { "end_round" } })

-- A scenario sets a stat such as `at_phase_start_vote` to what a card should do at that event.
local ORDERS = {
  end_phase = phases.end_phase,
  end_round = phases.end_round,
  to_plan = function(world) phases.end_phase(world, "plan") end,
  to_build = function(world) phases.end_phase(world, "build") end,
  green_leads = function(world) world.globals.lead = world:get("green") end,
  win = function(world) world:win("red") end,
}

game.action("log(event)", "Note the {event}.", function(state, world, detail, event)
  local log = table.copy(state.log)
  log[#log + 1] = event .. " " .. detail
  state.log = log
  local order = state[("at_%s_%s"):format(event, detail)]
  if order then
    ORDERS[order](world)
  end
end)

for _, event in ipairs { "round_start", "phase_start", "phase_end", "round_end" } do
  game.rule("log_" .. event, { when = event, actions = { ("log(%s)"):format(event) } })
end

game.look(library.dress())
