-- Answering the enemy's weapons. A new cannon cannot fire until its owner's next turn, so one that
-- goes up under our guns never does.
local ailib = require "elsewhen.ailib"
local attack = require "parts.attack"
local chart = require "parts.chart"

local defence = {}

-- How far an enemy may be expected to lay lines before they put up a cannon.
local STRIDE = 8
local WORTH_A_WEAPON = 6
local MOST_GUARDS_A_TURN = 4

---@param field Field
---@param weapon Building An enemy's.
---@param exposed table<Entity, true>
---@return integer? danger 2 if it is in line with a plant of ours, and 1 if it can hit anything.
local function danger_of(field, weapon, exposed)
  if exposed[weapon.tile] then return 2 end
  for _, tile in ipairs(field:covered_by(weapon)) do
    if field.at[tile] and field.at[tile].side == "own" then return 1 end
  end
  return nil
end

---Puts a line in the way of each cannon that is in line with a plant. The shot that clears it costs
---three times as much.
---@param field Field
---@param ray Entity[] From the plant outwards.
local function screen(field, ray)
  local shots, gaps = 0, {}
  for _, tile in ipairs(ray) do
    local there = field.at[tile]
    if there and there.side == "enemy" and there.type == "cannon" and there.live then
      shots = shots + (field.doomed[tile] and 0 or 1)
      while shots > 0 and #gaps > 0 do
        if field:build("line", table.remove(gaps, 1)) then shots = shots - 1 end
      end
    elseif not there then
      gaps[#gaps + 1] = tile
    elseif there.side ~= "enemy" then
      shots = shots - 1
    end
  end
end

---@param field Field
---@return table<Entity, number> risks Of the exposed tiles that no weapon of ours covers.
local function unguarded(field)
  local plants, covered, risks = field:all("own", "plant"), field:under_fire_from("own"), {}
  local near = ailib.filter(field.enemy, function(building)
    return building.live and field:distance(building.tile, plants) < STRIDE + chart.CANNON_RANGE
  end)
  for tile in pairs(#near > 0 and field:exposure() or {}) do
    local there = field.at[tile]
    if not covered[tile] and (not there or there.side == "enemy") then
      local is_armed = there and there.live and field.SHOT_PRICES[there.type]
      risks[tile] = is_armed and 2 * STRIDE or math.max(0, STRIDE - field:distance(tile, near)) / 2
    end
  end
  return risks
end

---Builds the weapon that covers most of the risk, if that is enough.
---@param field Field
---@return boolean built
local function post_guard(field)
  if field.me.power < field:price("tower") then return false end
  local risks, plans = unguarded(field), {}
  if not next(risks) then return false end
  local guns = field:under_fire_from("enemy")
  for _, tile in ipairs(field:sites()) do
    for _, type_name in ipairs(guns[tile] and {} or { "tower", "cannon" }) do
      plans[#plans + 1] = { type = type_name, tile = tile, owner = field.me }
    end
  end
  local plan, worth = ailib.best(plans, function(weapon)
    local sum = 0
    for _, tile in ipairs(field:covered_by(weapon)) do sum = sum + (risks[tile] or 0) end
    return field.me.power >= field:price(weapon.type) and sum
  end)
  return plan ~= nil and worth >= WORTH_A_WEAPON and field:build(plan.type, plan.tile)
end

---Shoots the enemy's weapons, screens the plants from those that are left, and guards the tiles
---where the next may go.
---@param field Field
function defence.defend(field)
  local exposed = field:exposure()
  attack.shoot(field, function(target)
    local is_armed = target.live and field.SHOT_PRICES[target.type]
    local danger = is_armed and danger_of(field, target, exposed)
    return danger and 10 * danger - target.hp
  end)
  for _, plant in ipairs(field:all("own", "plant")) do
    for _, ray in ipairs(field.chart.rays[plant.tile]) do screen(field, ray) end
  end
  for _ = 1, MOST_GUARDS_A_TURN do
    if not post_guard(field) then break end
  end
end

return defence
