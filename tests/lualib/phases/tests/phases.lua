local test = require "elsewhen.test"
local phases = require "elsewhen.phases"
local scenario, expect = test.scenario, test.expect

---Makes a move that many times, and lists who made each.
local function movers(world, move, times)
  local names = {}
  for index = 1, times do
    names[index] = world.deciding[1].name
    world:play(move)
  end
  return table.concat(names, " ")
end

local function jump_to(phase)
  test.act(function(world) phases.end_phase(world, phase) end)
end

local function expect_at(world, round, phase, player)
  expect.has(world.globals, { round = round, phase = phase })
  expect.equal(world.to_move, player)
end

scenario("a round goes through its phases, with an event at each start and end", function(world)
  expect_at(world, 1, "plan", "red")
  expect.equal(movers(world, "pass", 3), "red blue green")
  expect.review { "The plan phase ends", "The vote phase starts", "Everybody chooses at once" }
  movers(world, "vote", 6)
  expect.equal(movers(world, "pass", 6), "red blue green red blue green")
  expect.equal(movers(world, "pass", 7), "red blue green red blue green red")
  expect_at(world, 1, "trade", "blue")
  world:play("close")
  expect.review { "Round 1 ends", "Round 2 starts", "The plan phase starts", "Blue takes a turn" }
  expect.equal(world.globals.log, {
    "round_start 1", "phase_start plan", "phase_end plan", "phase_start vote", "phase_end vote",
    "phase_start build", "phase_end build", "phase_start trade", "phase_end trade", "round_end 1",
    "round_start 2", "phase_start plan",
  })
  expect.equal(movers(world, "pass", 3), "blue green red")
end)

scenario("moves made together are sealed, and take one turn", function(world)
  expect.refused("vote", "It is the vote phase")
  world:play("close")
  local turn = world.turn
  world:play("vote", "vote")
  expect.equal(world:get("red").votes, nil)
  world:play("vote")
  expect.equal(world:get("red").votes, 1)
  expect.equal({ world.turn, world.globals.phase }, { turn + 1, "vote" })
end)

scenario("an extra turn costs nobody theirs", function(world)
  world:play("again", "pass", "pass")
  expect_at(world, 1, "plan", "green")
  world:play("pass")
  expect.equal(world.globals.phase, "vote")
end)

scenario("no phase waits for a player who has dropped out", function(world)
  test.act(function() world:drop_out("green") end)
  world:play("pass", "pass")
  expect.equal(movers(world, "vote", 4), "red blue red blue")
  expect_at(world, 1, "build", "red")
end)

scenario("the lead passes over a player who has dropped out", function(world)
  world:play("pass", "resign", "adjourn")
  expect_at(world, 2, "plan", "green")
  expect.equal(phases.order(world), { "green", "red" })
end)

scenario("a card ends the round early", function(world)
  world:play("adjourn")
  expect.equal(world.globals.log, {
    "round_start 1", "phase_start plan", "phase_end plan", "round_end 1",
    "round_start 2", "phase_start plan",
  })
end)

scenario("a card names the next phase, even from the last", function(world)
  jump_to("trade")
  expect_at(world, 1, "trade", "red")
  world.globals.at_phase_end_trade = "to_plan"
  world:play("close")
  expect_at(world, 1, "plan", "red")
end)

scenario("a card that names the next phase may also end the round", function(world)
  test.act(function()
    phases.end_phase(world, "trade")
    phases.end_round(world)
  end)
  expect_at(world, 2, "plan", "blue")
  expect.equal(world.globals.log[3], "phase_end plan")
end)

scenario("a phase that is ended as it starts has no moves", function(world)
  world.globals.at_phase_start_vote = "end_phase"
  world:play("close")
  expect_at(world, 1, "build", "red")
  world:play("pass")
  expect_at(world, 1, "build", "blue")
  expect.equal(world.globals.log[5], "phase_end vote")
end)

scenario("a round may start with a later phase", function(world)
  world.globals.at_round_start_2 = "to_build"
  world:play("adjourn")
  expect_at(world, 2, "build", "blue")
  expect.equal(movers(world, "pass", 6), "blue green red blue green red")
end)

scenario("a round that is ended as it starts has no phases", function(world)
  world.globals.at_round_start_2 = "end_round"
  world:play("adjourn")
  expect.equal({ table.unpack(world.globals.log, 4) },
    { "round_end 1", "round_start 2", "round_end 2", "round_start 3", "phase_start plan" })
end)

scenario("a card chooses who leads", function(world)
  world.globals.at_round_start_2 = "green_leads"
  world:play("adjourn")
  expect.equal(movers(world, "pass", 3), "green red blue")
end)

scenario("nothing starts or ends after a result", function(world)
  world.globals.at_phase_end_plan = "win"
  world:play("adjourn")
  expect.equal(world.globals.log, { "round_start 1", "phase_start plan", "phase_end plan" })
end)

scenario("slips are named", function(world)
  local function defining(list, given)
    return function() phases.define(list, given) end
  end
  expect.fails(function() phases.end_phase(world, "vot") end, "plan, vote, build, trade, not 'vot'")
  expect.fails(defining {}, "one phase or more")
  expect.fails(defining { "a", "a" }, "two phases are called 'a'")
  expect.fails(defining { "two words" }, "must be one word")
  expect.fails(defining { { name = "a", turns = 0 } }, "whole number from 1, not 0")
  expect.fails(defining { { name = "a", play = "all" } }, "in_turns, together, not 'all'")
  expect.fails(defining { "a", lead = "fixed" }, "settings go in a second table")
  expect.fails(defining({ "a" }, { lead = "left" }), "fixed, rotating, not 'left'")
  expect.fails(defining { "a" }, "defined already")
  world.globals.lead = "nobody"
  expect.fails(function() phases.order(world) end, "the lead must be a player, not 'nobody'")
end)
