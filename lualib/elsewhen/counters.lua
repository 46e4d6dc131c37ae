-- Numbers that effects keep on an entity. Each is a stat, which is nil in place of 0.
local library = require "elsewhen.library"
local checks = require "elsewhen.checks"

local counters = {}

---@class Counter
---@field name string
---@field most integer
local Counter = {}
Counter.__index = Counter

---@param entity Entity
---@return integer
function Counter:get(entity)
  return entity[self.name] or 0
end

---@param entity Entity
---@param amount integer? Default: 1. It may be negative.
---@return integer change What was added, within the limits.
function Counter:add(entity, amount)
  local old = self:get(entity)
  local wanted = old + checks.whole("a counter's amount", amount or 1)
  local new = math.max(0, math.min(wanted, self.most))
  entity[self.name] = new > 0 and new or nil
  return new - old
end

---Takes the whole amount, or nothing if there is less.
---@param entity Entity
---@param amount integer? Default: 1.
---@return boolean spent
function Counter:spend(entity, amount)
  amount = checks.whole("the amount to spend", amount or 1, 0)
  if self:get(entity) < amount then
    return false
  end
  self:add(entity, -amount)
  return true
end

---@param entity Entity
---@return integer taken
function Counter:clear(entity)
  return -self:add(entity, -self:get(entity))
end

---@param counter Counter
---@return LibraryCard[]
local function cards_of(counter)
  local name, target = counter.name, library.target
  local sentence = {
    ("{%s.entity} has {%s.new} %s"):format(name, name, name),
    ("{%s.entity} has no %s left"):format(name, name),
  }
  return {
    {
      kind = "prereq",
      name = "has_" .. name,
      parameters = "least=1, of=subject",
      text = ("The {of} has at least {least} %s."):format(name),
      run = function(subject, _, detail, least, of)
        return counter:get(target(subject, detail, of)) >= least
      end,
    },
    {
      kind = "action",
      name = "add_" .. name,
      parameters = "amount=1, of=subject",
      text = ("The {of} gains {amount} %s."):format(name),
      sentence = sentence,
      run = function(subject, _, detail, amount, of)
        counter:add(target(subject, detail, of), amount)
      end,
    },
    {
      kind = "action",
      name = "spend_" .. name,
      parameters = "amount=1, of=subject",
      text = ("The {of} spends {amount} %s, if it has that much."):format(name),
      sentence = sentence,
      run = function(subject, _, detail, amount, of)
        counter:spend(target(subject, detail, of), amount)
      end,
    },
    {
      kind = "action",
      name = "clear_" .. name,
      parameters = "of=subject",
      text = ("The {of} loses all its %s."):format(name),
      sentence = sentence,
      run = function(subject, _, detail, of) counter:clear(target(subject, detail, of)) end,
    },
  }
end

---@param name string Its stat.
---@param given? { most?: integer, cards?: string[] }
---@return Counter
function counters.define(name, given)
  checks.word("a counter's name", name)
  given = checks.fields("a counter", given, { "most", "cards" })
  local most = checks.whole("most", given.most or math.maxinteger, 1)
  local counter = setmetatable({ name = name, most = most }, Counter)
  library.declare_wanted(cards_of(counter), given.cards)
  return counter
end

return counters
