-- Building up the power supply.
local ailib = require "elsewhen.ailib"

local economy = {}

local PLANT_OUTPUT, SUBSTATION_CAPACITY = 50, 40

---@class Ambition
---@field before_war integer How many plants to save up for, before spending on anything else.
---@field at_most integer

---Away from the enemy, and open to few new lines of fire.
---@param field Field
---@return Entity?
local function quiet_site(field)
  local enemies, guns = field:all("enemy", "plant"), field:under_fire_from("enemy")
  local exposed = field:exposure()
  return (ailib.best(field:sites(), function(tile)
    if guns[tile] then return false end
    local score = math.min(field:distance(tile, enemies), 12) + 3 * math.random()
    for _, ray in ipairs(field.chart.rays[tile]) do
      for _, other in ipairs(ray) do score = score - (exposed[other] and 0 or 0.3) end
    end
    return score
  end))
end

---@param field Field
---@param type_name string
---@param reserve integer
---@return boolean worked
local function build_at_home(field, type_name, reserve)
  if field.me.power < field:price(type_name) + reserve then return false end
  local site = quiet_site(field)
  return site ~= nil and field:build(type_name, site, reserve)
end

---Builds a plant if there is power for one, and else a substation if it could never be saved up.
---@param field Field
---@param ambition Ambition
---@param reserve integer The power that must be left.
---@return boolean is_saving Whether the rest should be kept for a plant.
function economy.grow(field, ambition, reserve)
  local plants = #field:all("own", "plant")
  if plants >= ambition.at_most or build_at_home(field, "plant", reserve) then
    return plants + 1 < ambition.before_war
  end
  local most_in_hand = PLANT_OUTPUT * plants + SUBSTATION_CAPACITY * #field:all("own", "substation")
  if most_in_hand < field:price("plant") then build_at_home(field, "substation", reserve) end
  return plants < ambition.before_war
end

return economy
