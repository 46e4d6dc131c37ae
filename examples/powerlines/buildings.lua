-- The five buildings, and the prereqs that several moves ask about them.
local game = require "elsewhen"
local shapes = require "elsewhen.shapes"
local maps = require "maps"

local buildings = {}

buildings.TYPES = { "line", "plant", "substation", "tower", "cannon" }

local PRICES = { line = 10, plant = 90, substation = 40, tower = 50, cannon = 70 }

-- What each has when it is new.
buildings.STATS = {
  line = { hp = 2 },
  plant = { hp = 4, output = 0 },
  substation = { hp = 3, stored = 0 },
  tower = { hp = 3 },
  cannon = { hp = 2 },
}

-- The tiles that each weapon covers.
buildings.FIELDS = { tower = shapes.dynamic_cross(3), cannon = shapes.cross(6) }

for _, type_name in ipairs(buildings.TYPES) do
  game.option(type_name .. "_price", PRICES[type_name], ("What a %s costs."):format(type_name))
end
game.option("plant_surcharge", 30, "What a plant costs more for each owned beyond the first.")

---Buildings never move, so a weapon's field is laid on the map once, and not for every listing.
---@param world World
---@param player Entity
---@param type_name string
---@param tile Entity
---@return Entity
function buildings.make(world, player, type_name, tile)
  local stats, field = table.copy(buildings.STATS[type_name]), buildings.FIELDS[type_name]
  stats.type, stats.owner, stats.location = type_name, player, tile
  stats.field = field and maps.board:area(world, tile, field)
  return world:thing(stats)
end

---@param world World
---@param player Entity
---@param type_name string? Default: any.
---@return Entity[]
function buildings.of(world, player, type_name)
  local owned = {}
  for _, thing in ipairs(world:all(type_name or "thing")) do
    if thing.owner == player then owned[#owned + 1] = thing end
  end
  return owned
end

---Moves name a building by its tile, as players do. The prereqs below say why others are left out.
---@param type_name string
---@return fun(player: Entity, world: World): Entity[] choices The tiles of those fit for use.
function buildings.usable(type_name)
  return function(player, world)
    local tiles = {}
    for _, building in ipairs(buildings.of(world, player, type_name)) do
      if not building.dark and building.used_on ~= world.turn then
        tiles[#tiles + 1] = building.location
      end
    end
    return tiles
  end
end

---@param world World
---@param player Entity
---@param tile Entity
---@return boolean
local function holds_enemy(world, player, tile)
  local building = world:at(tile)
  return building ~= nil and building.owner ~= player and not world:allied(building.owner, player)
end

---@param step string The one that picks the weapon.
---@return fun(player: Entity, world: World, chosen: table): Entity[] choices Enemies in its field.
function buildings.targets_of(step)
  return function(player, world, chosen)
    local targets = {}
    for _, tile in ipairs(world:at(chosen[step]).field) do
      if holds_enemy(world, player, tile) then targets[#targets + 1] = tile end
    end
    return targets
  end
end

---@param world World
---@param type_name string
---@return integer price Without any surcharge.
function buildings.list_price(world, type_name)
  return world.options[type_name .. "_price"]
end

---@param world World
---@param player Entity
---@param type_name string
---@return integer
function buildings.price(world, player, type_name)
  local price = buildings.list_price(world, type_name)
  if type_name ~= "plant" then return price end
  return price + world.options.plant_surcharge * (#buildings.of(world, player, "plant") - 1)
end

---Whether the test holds for the building on each tile of a pick, which is one tile or a list.
---@param world World
---@param pick Entity|Entity[]
---@param test fun(building: Entity): boolean
---@return boolean
local function each(world, pick, test)
  for _, tile in ipairs(pick.kind and { pick } or pick) do
    local building = world:at(tile)
    if not (building and test(building)) then return false end
  end
  return true
end

game.prereq("own(type, step)", "You can only use a {type} of your own.",
  function(player, world, chosen, type_name, step)
    return each(world, chosen[step], function(building)
      return building.type == type_name and building.owner == player
    end)
  end)

game.prereq("live(step)", "A building that is cut off from your plants does not work.",
  function(_, world, chosen, step)
    return each(world, chosen[step], function(building) return not building.dark end)
  end)

-- Keeping the turn of its last use spares every building an effect that readies it again.
game.prereq("ready(step)", "A building works once a turn, and not in the turn it was built.",
  function(_, world, chosen, step)
    return each(world, chosen[step], function(building) return building.used_on ~= world.turn end)
  end)

game.prereq("sturdy(step)", "A plant with one hit point left cannot be overcharged.",
  function(_, world, chosen, step)
    return each(world, chosen[step], function(building) return building.hp > 1 end)
  end)

game.prereq("at_enemy", "You can only aim at an enemy's building.", function(player, world, chosen)
  return holds_enemy(world, player, chosen.target)
end)

game.prereq("in_range(step)",
  "A tower reaches 3 steps in all, and a cannon 6 tiles along its row or column.",
  function(_, world, chosen, step)
    for _, tile in ipairs(world:at(chosen[step]).field) do
      if tile == chosen.target then return true end
    end
    return false
  end)

return buildings
