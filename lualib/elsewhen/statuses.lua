-- Statuses that last some turns. Each is a stat that holds the turns left, or true for no limit.
local game = require "elsewhen"
local library = require "elsewhen.library"
local checks = require "elsewhen.checks"

local statuses = {}

---@class StatusSettings
---@field on Subjects Who can have it, as in a rule.
---@field turns? "owner"|"all" Whose turns count. Default: the owner's.
---@field at? "turn_start"|"turn_end" When it counts down. Default: the start.
---@field ends? string The event when it ends. Default: its name and "_ended".
---@field unless? string|string[] Statuses: while it has one, this one ends without its event.
---@field stacks? boolean Whether durations add up. Otherwise the longer stands.
---@field priority? integer
---@field cards? string[] Which to declare of is_NAME, not_NAME and make_NAME.

---@class Status
---@field name string
---@field ends string
---@field unless string[]
---@field stacks boolean?
local Status = {}
Status.__index = Status

---@param entity Entity
---@param name string
---@return boolean
local function has(entity, name)
  local left = entity[name]
  return left == true or (left or 0) > 0
end

---@param entity Entity
---@return boolean
function Status:has(entity)
  return has(entity, self.name)
end

---@param entity Entity
---@param turns integer|true|nil Default: 1. True has no limit, and 0 does nothing.
function Status:give(entity, turns)
  local left = entity[self.name] or 0
  if turns == true or left == true then
    entity[self.name] = true
  elseif turns ~= 0 then
    turns = checks.whole("the turns of a status", turns or 1, 0)
    entity[self.name] = self.stacks and left + turns or math.max(left, turns)
  end
end

---Ends it now, with its event.
---@param world World
---@param entity Entity
---@return boolean had_it
function Status:lift(world, entity)
  local had_it = self:has(entity)
  entity[self.name] = nil
  local is_announced = had_it
  for _, other in ipairs(self.unless) do
    is_announced = is_announced and not has(entity, other)
  end
  if is_announced then
    world:emit(self.ends, entity, self.name)
  end
  return had_it
end

---@param entity Entity
---@param player Entity?
---@return boolean
local function is_turn_of(entity, player)
  local owner = entity.type == "player" and entity or entity.owner
  return not owner or not player or tostring(owner) == player.name
end

---@param status Status
---@param given StatusSettings
local function declare_countdown(status, given)
  local name = status.name
  local at = checks.one_of("at", given.at or "turn_start", { "turn_start", "turn_end" })
  local every_turn = checks.one_of("turns", given.turns or "owner", { "owner", "all" }) == "all"
  library.declare {
    kind = "trigger",
    name = name .. "_is_due",
    text = ("It is %s, and %s %s."):format(name, every_turn and "a turn" or "its owner's turn",
      at == "turn_start" and "starts" or "ends"),
    run = function(entity, _, player)
      return type(entity[name]) == "number" and (every_turn or is_turn_of(entity, player))
    end,
  }
  library.declare {
    kind = "action",
    name = "count_down_" .. name,
    text = ("It is %s for one turn less. At none, '%s' fires."):format(name, status.ends),
    sentence = {
      ("{subject} is still %s, with {%s.new} to go"):format(name, name),
      ("{subject} is no longer %s"):format(name),
    },
    run = function(entity, world)
      local left = entity[name]
      if type(left) == "number" and left > 1 then
        entity[name] = left - 1
      else
        status:lift(world, entity)
      end
    end,
  }
  game.rule(name .. "_wears_off", {
    on = given.on,
    when = at,
    priority = given.priority,
    triggers = { name .. "_is_due" },
    actions = { "count_down_" .. name },
  })
end

---@param status Status
---@return LibraryCard[]
local function cards_of(status)
  local name, target = status.name, library.target
  return {
    {
      kind = "prereq",
      name = "is_" .. name,
      parameters = "of=subject",
      text = ("The {of} is %s."):format(name),
      run = function(subject, _, detail, of) return status:has(target(subject, detail, of)) end,
    },
    {
      kind = "prereq",
      name = "not_" .. name,
      parameters = "of=subject",
      text = ("The {of} is not %s."):format(name),
      run = function(subject, _, detail, of) return not status:has(target(subject, detail, of)) end,
    },
    {
      kind = "action",
      name = "make_" .. name,
      parameters = "turns=1, of=subject",
      text = ("The {of} is %s for {turns} turn(s)."):format(name),
      sentence = ("{%s.entity} is %s"):format(name, name),
      run = function(subject, _, detail, turns, of)
        status:give(target(subject, detail, of), turns)
      end,
    },
  }
end

---Declares a status, with the rule that counts it down.
---@param name string Its stat: an adjective, such as "dormant".
---@param given StatusSettings
---@return Status
function statuses.define(name, given)
  checks.word("a status's name", name)
  given = checks.fields("a status", given,
    { "on", "turns", "at", "ends", "unless", "stacks", "priority", "cards" })
  if not given.on then
    checks.refuse("the status '%s' needs `on`, to say who can have it", name)
  end
  local status = setmetatable({
    name = name,
    ends = given.ends or name .. "_ended",
    unless = type(given.unless) == "string" and { given.unless } or given.unless or {},
    stacks = given.stacks,
  }, Status)
  declare_countdown(status, given)
  library.declare_wanted(cards_of(status), given.cards)
  return status
end

return statuses
