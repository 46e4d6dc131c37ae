---@meta elsewhen.test

-- What a game's tests can call, as definitions for editors that use the Lua language server. It is
-- never run. docs/testing.md is the manual.

---The world of a scenario. Writing to it wakes no rule.
---@class TestWorld: World
local world = {}

---Makes moves with the real dice, all of them or none, and runs on to the next decision.
---@param ... string|Decision Notations, or items of `world:moves()`.
function world:play(...) end

---Runs a simulation.
---@param turns? integer 1 by default.
function world:run(turns) end

---Emits an event as `test.act` would: its rules have run when this returns.
---@param event string
---@param subject Named?
---@param detail Value?
function world:emit(event, subject, detail) end

---@class ScenarioStart
---@field options? table<string, Value>
---@field seed? integer 1 by default.

local test = {}

---Declares a scenario, which has a new match of its own.
---@param name string
---@param start ScenarioStart
---@param body fun(world: TestWorld)
---@overload fun(name: string, body: fun(world: TestWorld))
function test.scenario(name, start, body) end

---Calls a function as an action, and then runs the rules that it has woken.
---@param action fun(world: World): ...
---@return any ... Its results.
function test.act(action) end

---@return string[] notations Of the legal moves.
function test.moves() end

---@return string[] sentences Of the last `play`, `run` or `act`.
function test.review() end

local expect = {}
test.expect = expect

---Lists and tables compare by content, and an entity equals its name.
---@param actual Value
---@param expected Value
---@param note? string Shown with a failure.
function expect.equal(actual, expected, note) end

---Two lists are equal in any order.
---@param actual Value[]
---@param expected Value[]
---@param note? string
function expect.same_items(actual, expected, note) end

---It has these stats or fields, whatever else it has.
---@param actual Entity|table<any, any>|nil Nil fails.
---@param fields table<string, Value>
---@param note? string
function expect.has(actual, fields, note) end

---@param value any
---@param note? string
function expect.truthy(value, note) end

---@param value any
---@param note? string
function expect.falsy(value, note) end

---@param move string
function expect.legal(move) end

---The move is refused, and nothing has changed.
---@param move string
---@param why? string The prereq's name, "cost", or a part of the reason.
function expect.refused(move, why) end

---The move costs that, whether or not it can be paid.
---@param move string
---@param cost Cost Such as `{ mana = 2 }`.
function expect.cost(move, cost) end

---Calling or making it is an error. What it did is undone.
---@param deed string|fun(world: TestWorld)
---@param text? string A part of the error.
function expect.fails(deed, text) end

---The review of the last `play`, `run` or `act` has these sentences in this order, among others.
---@param sentences (string|table)[] A list after a sentence holds those that must be under it.
function expect.review(sentences) end

return test
