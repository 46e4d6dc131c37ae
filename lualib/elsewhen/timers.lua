-- Events that fire after a later turn. A timer is a thing, and its serial number is its order.
local game = require "elsewhen"
local library = require "elsewhen.library"
local lists = require "elsewhen.lists"
local checks = require "elsewhen.checks"

local timers = {}

local index_of = lists.index_of

local FIELDS = { "turns", "player", "opponent_of", "at", "detail", "if_gone", "if_out" }
local MOMENTS = { "turn_end", "turn_start" }
local IF_GONE, IF_OUT = { "cancel", "fire" }, { "pass", "cancel" }

local in_use = false

---@class TimerSettings
---@field turns? integer How many turns on. Default: 0, or 1 for a player's or at a start.
---@field player? Named Only this player's turns count.
---@field opponent_of? Named Only the turns of this player's opponents count.
---@field at? "turn_end"|"turn_start"
---@field detail? Value
---@field if_gone? "cancel"|"fire"|Entity If the subject is destroyed. An entity takes its place.
---@field if_out? "pass"|"cancel" If the player drops out.

---A destroyed name may be used again, so the subject is the same only while it lists the timer.
---@param timer Entity
---@return boolean
local function has_lost_subject(timer)
  return timer.subject ~= nil and not index_of(timer.subject.timers, timer)
end

---@param world World
---@param timer Entity
---@return boolean
local function is_void(world, timer)
  return (timer.if_gone == "cancel" and has_lost_subject(timer))
    or (timer.if_out == "cancel" and not index_of(world.playing, timer.player))
end

---The player, or the first after them who has not dropped out.
---@param world World
---@param player Entity
---@return Entity?
local function heir_of(world, player)
  local seats, playing = world.players, world.playing
  local seat = index_of(seats, player)
  for offset = 0, #seats - 1 do
    local candidate = seats[(seat - 1 + offset) % #seats + 1]
    if index_of(playing, candidate) then
      return candidate
    end
  end
end

---@param timer Entity
---@param world World
---@param player Entity?
---@param at string
---@return boolean
local function is_due(timer, world, player, at)
  if is_void(world, timer) then
    return true
  elseif timer.at ~= at or world.turn < timer.due then
    return false
  elseif timer.opponent_of then
    return not world:allied(timer.opponent_of, player)
  end
  return not timer.player or timer.player == player or heir_of(world, timer.player) == player
end

---@param timer Entity
---@param world World
local function run(timer, world)
  if is_void(world, timer) then
    timers.cancel(world, timer)
  elseif timer.turns and timer.turns > 1 then
    timer.turns = timer.turns - 1
  else
    local event, subject, detail = timer.event, timer.subject, timer.detail
    if has_lost_subject(timer) and timer.if_gone ~= "fire" then
      subject = timer.if_gone
    end
    timers.cancel(world, timer)
    world:emit(event, subject, detail)
  end
end

---Declares the rules that run timers.
---@param given? { priority?: integer }
function timers.use(given)
  given = checks.fields("timers.use", given, { "priority" })
  in_use = true
  library.show("timer", { hidden = true, title = "timer '{event}'" })
  library.declare {
    kind = "trigger",
    name = "timer_is_due",
    parameters = "at",
    text = "The timer waits for this {at}, or has been called off.",
    run = is_due,
  }
  library.declare {
    kind = "action",
    name = "run_timer",
    text = "Count the timer down. When it ends its event fires, unless it has been called off.",
    sentence = {
      "The {destroyed} of {destroyed.subject} ends",
      "The {destroyed} ends",
      "The {subject} has {turns.new} to go",
    },
    run = run,
  }
  for _, moment in ipairs { "start", "end" } do
    game.rule("timers_at_" .. moment, {
      on = "timer",
      when = "turn_" .. moment,
      priority = given.priority,
      triggers = { ("timer_is_due(turn_%s)"):format(moment) },
      actions = { "run_timer" },
    })
  end
end

---The stats that say when a timer fires.
---@param world World
---@param given TimerSettings
---@return table<string, Value>
local function schedule(world, given)
  local at = checks.one_of("at", given.at or "turn_end", MOMENTS)
  local named = given.player or given.opponent_of
  if given.player and given.opponent_of then
    checks.refuse("a timer takes `player` or `opponent_of`, not both")
  elseif not named then
    local turns = checks.whole("turns", given.turns or (at == "turn_start" and 1 or 0), 0)
    return { at = at, due = world.turn + turns }
  end
  local player = world:get(named)
  if not index_of(world.players, player) then
    checks.refuse("a timer's player must be a player, not %s", checks.show(named))
  end
  return {
    at = at,
    due = world.turn + 1,
    [given.player and "player" or "opponent_of"] = player,
    turns = checks.whole("a player's turns", given.turns or 1, 1),
    if_out = given.player and checks.one_of("if_out", given.if_out or "pass", IF_OUT),
  }
end

---@param world World
---@param event string
---@param subject Named? Without it, each waiting rule runs on all its subjects.
---@param given TimerSettings?
---@return Entity timer
function timers.set(world, event, subject, given)
  if not in_use then
    checks.refuse("no timer would fire: call timers.use() as the game loads")
  elseif type(event) ~= "string" then
    checks.refuse("a timer's event must be text, not %s", checks.show(event))
  end
  given = checks.fields("a timer", given, FIELDS)
  local stats = schedule(world, given)
  stats.type, stats.event, stats.detail = "timer", event, given.detail
  stats.if_gone = given.if_gone or "cancel"
  if type(stats.if_gone) ~= "userdata" then
    checks.one_of("if_gone, unless it is an entity,", stats.if_gone, IF_GONE)
  end
  -- A rule for `destroyed` may set a timer on what is already gone.
  local living = subject and world:get(subject)
  if type(subject) == "string" and not living then
    checks.refuse("a timer's subject %s does not exist", checks.show(subject))
  end
  stats.subject = living or subject
  local timer = world:thing(stats)
  if living then
    local listed = table.copy(living.timers or {})
    listed[#listed + 1] = timer
    living.timers = listed
  end
  return timer
end

---The timers that are still to fire, in the order they were set.
---@param world World
---@param subject Named? Default: any.
---@param event string? Default: any.
---@return Entity[]
function timers.pending(world, subject, event)
  local found = {}
  for _, timer in ipairs(world:all("timer")) do
    if (subject == nil or tostring(timer.subject) == tostring(subject))
      and (event == nil or timer.event == event) and not is_void(world, timer) then
      found[#found + 1] = timer
    end
  end
  return found
end

---@param world World
---@param timer Entity
---@return boolean cancelled False if it had already ended.
function timers.cancel(world, timer)
  if timer.type ~= "timer" then
    return false
  end
  local subject = timer.subject
  local index = subject and index_of(subject.timers, timer)
  world:destroy(timer)
  if index then
    local listed = table.copy(subject.timers)
    table.remove(listed, index)
    subject.timers = listed[1] and listed
  end
  return true
end

---@param world World
---@param subject Named? Default: any.
---@param event string? Default: any.
---@return integer cancelled
function timers.cancel_all(world, subject, event)
  local found = timers.pending(world, subject, event)
  for _, timer in ipairs(found) do
    timers.cancel(world, timer)
  end
  return #found
end

return timers
