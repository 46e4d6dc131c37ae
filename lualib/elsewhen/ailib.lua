-- What script bots have in common: finding ways, and picking the best of a list. It only reads the
-- world, so cards can use it too. docs/script-bots.md is the manual.
local queue = require "elsewhen.ailib.queue"

local ailib = {}

---One place or its name, a list of them, a set of places, or a test.
---@alias Places Entity|string|(Entity|string)[]|table<Entity, true>|fun(place: Entity): any

---@class AiTerrain
---@field forbidden? Places Never entered. A start may be among them.
---@field cost? fun(place: Entity, from: Entity): number|false|nil Of a step, 1 by default. Without
---a number the step cannot be taken.
---@field estimate? fun(place: Entity): number The least that the rest can cost, which makes it A*.
---@field within? number The most that a way may cost.
---@field layer? string The portals to follow, "map" by default.
---@field neighbours? table<Entity, Entity[]> In place of the portals. It is quicker if kept.

local TERRAIN_FIELDS = {
  forbidden = true, cost = true, estimate = true, within = true, layer = true, neighbours = true,
}
local NONE = {}

---@param world World
---@param place Entity|string
---@return Entity
local function entity_of(world, place)
  if type(place) ~= "string" then return place end
  return world:get(place) or error(("there is no place '%s'"):format(place), 0)
end

---@param world World
---@param places Places Any but a test.
---@return Entity[]
local function list_of(world, places)
  if type(places) ~= "table" then return { entity_of(world, places) } end
  local list = {}
  for key, value in pairs(places) do
    if value then list[#list + 1] = entity_of(world, math.type(key) and value or key) end
  end
  return list
end

---@param world World
---@param places Places?
---@return fun(place: Entity): any
local function test_of(world, places)
  if type(places) == "function" then return places end
  local set = ailib.set(list_of(world, places or NONE))
  return function(place) return set[place] end
end

---@param terrain AiTerrain
local function check_fields(terrain)
  for field in pairs(terrain) do
    if not TERRAIN_FIELDS[field] then
      error(("a terrain has no field '%s': it takes cost, estimate, forbidden, layer, neighbours "
        .. "and within"):format(field), 0)
    end
  end
end

---Visits places, the most promising first, until `stop` accepts one.
---@param world World
---@param from Places
---@param terrain AiTerrain
---@param stop fun(place: Entity): any
---@return Entity? found
---@return table<Entity, number> costs
---@return table<Entity, Entity> previous
local function explore(world, from, terrain, stop)
  check_fields(terrain)
  local is_forbidden = test_of(world, terrain.forbidden)
  local cost, estimate = terrain.cost, terrain.estimate
  local neighbours, within = terrain.neighbours, terrain.within or math.huge
  local open, costs, previous, visited_at = queue.new(), {}, {}, {}
  for _, start in ipairs(list_of(world, from)) do
    costs[start] = 0
    queue.push(open, start, estimate and estimate(start) or 0)
  end
  for place in queue.pop, open do
    local so_far = costs[place]
    if visited_at[place] ~= so_far then
      visited_at[place] = so_far
      if stop(place) then return place, costs, previous end
      local nears = neighbours and (neighbours[place] or NONE)
        or world:neighbours(place, terrain.layer)
      for index = 1, #nears do
        local near = nears[index]
        local known = costs[near] or math.huge
        local step = known > so_far and not is_forbidden(near)
          and (not cost and 1 or cost(near, place))
        if step and step < 0 then error("a step cannot cost less than 0", 0) end
        if step and so_far + step < known and so_far + step <= within then
          costs[near], previous[near] = so_far + step, place
          queue.push(open, near, so_far + step + (estimate and estimate(near) or 0))
        end
      end
    end
  end
  return nil, costs, previous
end

---The cheapest way from any of some places to any of some others.
---@param world World
---@param from Places Any but a test.
---@param to Places
---@param terrain? AiTerrain
---@return Entity[]? places With both ends. Nil if there is no way.
---@return number? cost
function ailib.path(world, from, to, terrain)
  local goal, costs, previous = explore(world, from, terrain or NONE, test_of(world, to))
  if not goal then return nil end
  local backwards, places = { goal }, {}
  while previous[backwards[#backwards]] do
    backwards[#backwards + 1] = previous[backwards[#backwards]]
  end
  for index = #backwards, 1, -1 do places[#places + 1] = backwards[index] end
  return places, costs[goal]
end

---The wanted place that is cheapest to get to.
---@param world World
---@param from Places Any but a test.
---@param wanted Places
---@param terrain? AiTerrain
---@return Entity? place
---@return number? cost
function ailib.nearest(world, from, wanted, terrain)
  local place, costs = explore(world, from, terrain or NONE, test_of(world, wanted))
  return place, costs[place]
end

---All that can be got to.
---@param world World
---@param from Places Any but a test.
---@param terrain? AiTerrain Without an estimate.
---@return table<Entity, number> costs
---@return Entity[] places The nearest first.
function ailib.flood(world, from, terrain)
  local places = {}
  local _, costs = explore(world, from, terrain or NONE, function(place)
    places[#places + 1] = place
  end)
  return costs, places
end

---The steps along rows and columns between two things with `x` and `y`, whatever lies between.
---@param a Entity|{ x: number, y: number }
---@param b Entity|{ x: number, y: number }
---@return number
function ailib.distance(a, b)
  return math.abs(a.x - b.x) + math.abs(a.y - b.y)
end

---@generic T
---@param items T[]
---@return table<T, true>
function ailib.set(items)
  local set = {}
  for _, item in ipairs(items) do set[item] = true end
  return set
end

---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T[]
function ailib.filter(items, test)
  local kept = {}
  for _, item in ipairs(items) do
    if test(item) then kept[#kept + 1] = item end
  end
  return kept
end

---The first item with the highest score. Those without a score are left out.
---@generic T
---@param items T[]
---@param score fun(item: T): number|false|nil
---@return T? item
---@return number? score
function ailib.best(items, score)
  local best, highest
  for _, item in ipairs(items) do
    local value = score(item)
    if value and (not highest or value > highest) then best, highest = item, value end
  end
  return best, highest
end

---Tries each legal move in a hypothetical, and scores the world after it.
---@param world World
---@param score fun(move: Decision): number|false|nil
---@return Decision? move
---@return number? score
function ailib.best_move(world, score)
  return ailib.best(world:moves(), function(move)
    return world:imagine(function()
      world:play(move)
      return score(move)
    end)
  end)
end

---@param world World
---@param player Entity
---@return Entity[] players Those of other sides who are still in.
function ailib.enemies(world, player)
  return ailib.filter(world.playing, function(other) return not world:allied(player, other) end)
end

---@param world World
---@param player Entity
---@return Entity[] players The others of the team who are still in.
function ailib.team_mates(world, player)
  return ailib.filter(world.playing, function(other)
    return other ~= player and world:allied(player, other)
  end)
end

return ailib
