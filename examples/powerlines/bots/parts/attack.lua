-- Advancing on a victim's plants, and shooting.
local ailib = require "elsewhen.ailib"
local chart = require "parts.chart"

local attack = {}

---@class Orders
---@field victim Entity
---@field reserve integer The power that must be left.
---@field guns integer How many cannons to bring to bear on each plant.
---@field shunned table<Entity, any> Where no weapon should go.

local COST_OF_AN_OBSTACLE = 6

---Lets each ready weapon fire at the target that is worth most.
---@param field Field
---@param worth fun(target: Building): number|false|nil
function attack.shoot(field, worth)
  for _, listed in ipairs(field:weapons("own")) do
    local weapon = field.at[listed.tile]
    local target = weapon.ready and ailib.best(field:targets_of(weapon), worth)
    if target then field:shoot(weapon, target) end
  end
end

---@param field Field
---@return integer power What the weapons that have something to shoot at will need.
function attack.reserve(field)
  local power = 0
  for _, weapon in ipairs(field:weapons("own")) do
    if weapon.ready and #field:targets_of(weapon) > 0 then
      power = power + field.SHOT_PRICES[weapon.type]
    end
  end
  return power
end

---Builds a tower that can hit a building, where the network reaches already.
---@param field Field
---@param target Building
---@param orders Orders
local function bring_tower_to_bear(field, target, orders)
  local site = ailib.best(field.chart.around[target.tile], function(tile)
    return field:has_room(tile) and field.world:is_member(tile, field.me)
      and field:distance(tile, { target }) - (orders.shunned[tile] and 10 or 0) + math.random()
  end)
  if site then field:build("tower", site, orders.reserve) end
end

---Where a new cannon would have a plant in its line, be it behind other enemy buildings.
---@param field Field
---@param plants Building[]
---@param orders Orders
---@return table<Entity, true>
local function firing_positions(field, plants, orders)
  local positions = {}
  for _, plant in ipairs(plants) do
    local open, guns = {}, 0
    for _, ray in ipairs(field.chart.rays[plant.tile]) do
      for _, tile in ipairs(ray) do
        local there = field.at[tile]
        if field:has_room(tile) and not orders.shunned[tile] then open[#open + 1] = tile end
        if there and there.side == "mate" then break end
        if there and there.side == "own" and there.type == "cannon" and there.live then
          guns = guns + 1
        end
      end
    end
    if guns < orders.guns then
      for _, tile in ipairs(open) do positions[tile] = true end
    end
  end
  return positions
end

---A* from the live network to a firing position. It keeps off lakes, team-mates' buildings and the
---tiles that are spared, and goes through an enemy's building only to save a long way round.
---@param field Field
---@param plants Building[]
---@param orders Orders
---@return Entity[]?
local function route(field, plants, orders)
  local positions, at, network = firing_positions(field, plants, orders), field.at, {}
  if not next(positions) then return nil end
  for _, building in ipairs(field.own) do
    if building.live then network[#network + 1] = building.tile end
  end
  return (ailib.path(field.world, network, function(tile) return positions[tile] end, {
    neighbours = field.chart.beside,
    forbidden = function(tile)
      if at[tile] then return at[tile].side == "mate" end
      return field.spared[tile]
    end,
    cost = function(tile)
      local is_obstacle = at[tile] and at[tile].side == "enemy"
      return (is_obstacle and COST_OF_AN_OBSTACLE or 1) + math.random() / 8
    end,
    estimate = function(tile)
      return math.max(0, field:distance(tile, plants) - chart.CANNON_RANGE)
    end,
  }))
end

---Lays lines along a route, and puts a cannon at its end.
---@param field Field
---@param tiles Entity[]
---@param reserve integer
---@return boolean arrived
---@return Building? obstacle
local function follow(field, tiles, reserve)
  for index = 1, #tiles - 1 do
    local there = field.at[tiles[index]]
    if there and there.side == "enemy" then return false, there end
    if not there and not field:build("line", tiles[index], reserve) then return false end
  end
  return field:build("cannon", tiles[#tiles], reserve)
end

---Spends all but the reserve on bringing cannons to bear on the victim's plants.
---@param field Field
---@param orders Orders
---@return Building? obstacle What stands in the way.
function attack.advance(field, orders)
  local plants = ailib.filter(field:all("enemy", "plant"), function(plant)
    return plant.owner == orders.victim
  end)
  local arrived, obstacle = true, nil
  while arrived and field.me.power >= field:price("line") + orders.reserve do
    local tiles = route(field, plants, orders)
    if not tiles then break end
    arrived, obstacle = follow(field, tiles, orders.reserve)
  end
  if obstacle and not field:under_fire_from("own")[obstacle.tile] then
    bring_tower_to_bear(field, obstacle, orders)
  end
  return obstacle
end

---@param field Field
---@param obstacle Building?
function attack.clear(field, obstacle)
  if not obstacle then return end
  attack.shoot(field, function(target) return target.tile == obstacle.tile and 1 end)
end

local WORTH = { plant = 40, cannon = 30, tower = 20, substation = 10, line = 5 }

---Fires all that is left: at plants, and failing that at what screens or guards them.
---@param field Field
---@param victim Entity?
function attack.strike(field, victim)
  attack.shoot(field, function(target)
    return (target.owner == victim and 100 or 0) + (target.live and WORTH[target.type] or 4)
      - target.hp
  end)
end

return attack
