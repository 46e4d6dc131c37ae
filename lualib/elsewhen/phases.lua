-- Rounds of named phases. A phase is made of whole turns: it starts as one opens, and ends as one
-- closes. Each stage is a rule of its own, so all that one event sets off is done before the next.
local game = require "elsewhen"
local library = require "elsewhen.library"
local lists = require "elsewhen.lists"
local checks = require "elsewhen.checks"

local phases = {}

local index_of = lists.index_of

-- Priorities that put a game's own rules inside the phase.
local FIRST, LAST = 1000, -1000

---@class Phase
---@field name string
---@field play? "in_turns"|"together" Default: in turns.
---@field turns? integer|"any" For each player. Default: 1. With "any", a card must end it.

---@class PhaseSettings
---@field lead? "fixed"|"rotating" Whether the lead passes on with each round. Default: fixed.
---@field cards? string[] Which to declare of in_phase, end_phase and end_round.

---@class DefinedPhase: Phase
---@field following? string The next of the round.

---@type string[]
local names = {}
---@type table<string, DefinedPhase>
local by_name = {}

---@param name any
---@return DefinedPhase
local function phase_called(name)
  if not names[1] then
    checks.refuse("there are no phases: call phases.define as the game loads")
  end
  return by_name[name] or checks.one_of("a phase", name, names)
end

---Those who have not dropped out, in seat order from the lead.
---@param world World
---@param skip integer? Starts that many seats further on.
---@return Entity[]
function phases.order(world, skip)
  local seats, playing, order = world.players, world.playing, {}
  local lead = world.globals.lead
  local first = lead == nil and 1 or index_of(seats, world:get(lead))
  if not first then
    checks.refuse("the lead must be a player, not %s", checks.show(lead))
  end
  for offset = 0, #seats - 1 do
    local player = seats[(first - 1 + (skip or 0) + offset) % #seats + 1]
    if index_of(playing, player) then
      order[#order + 1] = player
    end
  end
  return order
end

---Ends the turn, and the phase with it. As a round starts, it only names the first phase.
---@param world World
---@param following string? The phase that comes next, in the same round.
function phases.end_phase(world, following)
  if following ~= nil then
    world.globals.next_phase = phase_called(following).name
  end
  if world.globals.phase then
    world.globals.phase_over = true
    world:end_turn()
  end
end

---Ends the turn, the phase and the round.
---@param world World
function phases.end_round(world)
  world.globals.round_over = true
  phases.end_phase(world)
  world:end_turn()
end

---@param world World
---@return boolean
local function is_running(world)
  return not world.over and world.globals.phase ~= nil and not world.globals.phase_over
end

---@param world World
---@return string?
local function following_phase(world)
  return world.globals.next_phase or phase_called(world.globals.phase).following
end

---@param world World
---@return boolean
local function all_have_played(world)
  local to_play = world.globals.to_play
  for _, player in ipairs(to_play and world.playing or {}) do
    if index_of(to_play, player) then
      return false
    end
  end
  return to_play ~= nil
end

---Takes one turn of each of these players off the list of those still to come.
---@param world World
---@param players Entity[]
local function count_turn(world, players)
  if not world.globals.to_play then
    return
  end
  local to_play = table.copy(world.globals.to_play)
  for _, player in ipairs(players) do
    local index = index_of(to_play, player)
    if index then
      table.remove(to_play, index)
    end
  end
  world.globals.to_play = to_play
end

---@param world World
---@param rotates boolean
local function start_round(world, rotates)
  local state = world.globals
  if not world.players[1] then
    checks.refuse("phases need players: call game.players")
  end
  state.lead = phases.order(world, rotates and state.round and 1 or 0)[1]
  state.round = (state.round or 0) + 1
  state.round_over, state.phase, state.phase_over, state.next_phase = nil, nil, nil, names[1]
  world:emit("round_start", nil, state.round)
end

---@param state Entity
---@param world World
local function start_phase(state, world)
  local phase, order = phase_called(following_phase(world)), phases.order(world)
  local to_play
  if phase.turns ~= "any" then
    to_play = {}
    for _ = 1, phase.turns do
      table.move(order, 1, #order, #to_play + 1, to_play)
    end
  end
  state.phase, state.to_play = phase.name, to_play
  state.phase_over, state.next_phase = nil, nil
  world:give_move(order[1])
  world:emit("phase_start", nil, phase.name)
end

---@class PhaseStage
---@field when string
---@field priority integer
---@field trigger { name: string, text: string, run: Card }
---@field action { name: string, text: string, run: Card, sentence: string|string[] }

---Declares a rule, with its one trigger and its one action. It takes the action's name.
---@param stage PhaseStage
local function declare(stage)
  for _, kind in ipairs { "trigger", "action" } do
    local card = table.copy(stage[kind])
    card.kind = kind
    library.declare(card)
  end
  game.rule(stage.action.name, {
    when = stage.when,
    priority = stage.priority,
    triggers = { stage.trigger.name },
    actions = { stage.action.name },
  })
end

---@param rotates boolean
local function declare_starts(rotates)
  declare {
    when = "turn_start",
    priority = FIRST,
    trigger = {
      name = "round_is_due",
      text = "No round is running.",
      run = function(state, world)
        return not world.over and (state.round == nil or state.round_over == true)
      end,
    },
    action = {
      name = "start_round",
      text = "The next round starts.",
      sentence = "Round {round.new} starts",
      run = function(_, world) start_round(world, rotates) end,
    },
  }
  declare {
    when = "turn_start",
    priority = FIRST,
    trigger = {
      name = "phase_is_due",
      text = "No phase is running.",
      run = function(state, world)
        return not world.over and not state.round_over and not is_running(world)
      end,
    },
    action = {
      name = "start_phase",
      text = "The next phase starts, with the lead to move.",
      sentence = { "The {phase.new} phase starts", "The {subject.phase} phase starts" },
      run = start_phase,
    },
  }
end

local function declare_turns()
  declare {
    when = "turn_start",
    priority = FIRST,
    trigger = {
      name = "phase_counts_turns",
      text = "Each player has so many turns.",
      run = function(state, world)
        return is_running(world) and state.to_play ~= nil
          and phase_called(state.phase).play == "in_turns"
      end,
    },
    action = {
      name = "take_turn",
      text = "The player to move uses up a turn of this phase.",
      sentence = { "{subject._to_move} takes a turn", "The next turn starts" },
      run = function(_, world, player) count_turn(world, { player }) end,
    },
  }
end

local function declare_together()
  declare {
    when = "turn_start",
    priority = LAST,
    trigger = {
      name = "phase_is_together",
      text = "All play this phase at once.",
      run = function(state, world)
        return is_running(world) and phase_called(state.phase).play == "together"
      end,
    },
    action = {
      name = "choose_together",
      text = "Everybody makes one sealed move.",
      sentence = "Everybody chooses at once",
      run = function(_, world)
        count_turn(world, world.playing)
        world:together()
      end,
    },
  }
  library.declare {
    kind = "action",
    name = "all_have_chosen",
    text = "The sealed moves have been made, so the turn ends.",
    sentence = "Everybody has chosen",
    run = function(_, world) world:end_turn() end,
  }
  game.rule("all_have_chosen", {
    when = "revealed",
    priority = LAST,
    triggers = { "phase_is_together" },
    actions = { "all_have_chosen" },
  })
end

---@param rotates boolean
local function declare_ends(rotates)
  declare {
    when = "turn_end",
    priority = LAST,
    trigger = {
      name = "phase_is_done",
      text = "All have had their turns, or a card has ended the phase.",
      run = function(state, world)
        return not world.over and (state.phase_over or all_have_played(world))
      end,
    },
    action = {
      name = "close_phase",
      text = "The phase ends.",
      sentence = "The {subject.phase} phase ends",
      run = function(state, world)
        state.phase_over, state.to_play = true, nil
        world:end_turn(phases.order(world)[1])
        world:emit("phase_end", nil, state.phase)
      end,
    },
  }
  declare {
    when = "turn_end",
    priority = LAST,
    trigger = {
      name = "round_is_done",
      text = "The last phase has ended, or a card has ended the round.",
      run = function(state, world)
        return not world.over
          and (state.round_over or (state.phase_over and not following_phase(world)))
      end,
    },
    action = {
      name = "close_round",
      text = "The round ends.",
      sentence = "Round {subject.round} ends",
      run = function(state, world)
        state.round_over = true
        world:end_turn(phases.order(world, rotates and 1 or 0)[1])
        world:emit("round_end", nil, state.round)
      end,
    },
  }
end

---@type LibraryCard[]
local CARDS = {
  {
    kind = "prereq",
    name = "in_phase",
    parameters = "name",
    text = "It is the {name} phase.",
    run = function(_, world, _, name) return world.globals.phase == phase_called(name).name end,
  },
  {
    kind = "action",
    name = "end_phase",
    text = "End the turn, and the phase with it.",
    sentence = "{subject} ends the phase",
    run = function(_, world) phases.end_phase(world) end,
  },
  {
    kind = "action",
    name = "end_round",
    text = "End the turn, the phase and the round.",
    sentence = "{subject} ends the round",
    run = function(_, world) phases.end_round(world) end,
  },
}

---@param given string|Phase
---@return Phase
local function read_phase(given)
  given = type(given) == "string" and { name = given } or given
  given = checks.fields("a phase", given, { "name", "play", "turns" })
  return {
    name = checks.word("a phase's name", given.name),
    play = checks.one_of("play", given.play or "in_turns", { "in_turns", "together" }),
    turns = given.turns == "any" and "any"
      or checks.whole("turns, unless it is 'any',", given.turns or 1, 1),
  }
end

---@param list (string|Phase)[]
---@return DefinedPhase[]
local function read_phases(list)
  if type(list) ~= "table" or list[1] == nil then
    checks.refuse("phases.define needs a list of one phase or more")
  end
  local read, seen = {}, {}
  for key, each in pairs(list) do
    if math.type(key) ~= "integer" then
      checks.refuse("%s is no phase: settings go in a second table", checks.show(key))
    end
    local phase = read_phase(each)
    if seen[phase.name] then
      checks.refuse("two phases are called '%s'", phase.name)
    end
    read[#read + 1], seen[phase.name] = phase, true
  end
  return read
end

---Declares the phases of a round, and the rules that go through them.
---@param list (string|Phase)[]
---@param given PhaseSettings?
function phases.define(list, given)
  given = checks.fields("phases.define", given, { "lead", "cards" })
  local lead = checks.one_of("lead", given.lead or "fixed", { "fixed", "rotating" })
  local read = read_phases(list)
  if names[1] then
    checks.refuse("the phases have been defined already")
  end
  local is_together, is_counted = false, false
  for index, phase in ipairs(read) do
    names[index], by_name[phase.name] = phase.name, phase
    phase.following = read[index + 1] and read[index + 1].name
    is_together = is_together or phase.play == "together"
    is_counted = is_counted or (phase.play == "in_turns" and phase.turns ~= "any")
  end
  declare_starts(lead == "rotating")
  if is_counted then
    declare_turns()
  end
  if is_together then
    declare_together()
  end
  declare_ends(lead == "rotating")
  library.declare_wanted(CARDS, given.cards)
end

return phases
