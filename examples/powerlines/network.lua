-- Each player's network is a layer of portals, named after them, between their buildings' tiles.
-- What follows from it is worked out when it changes, and kept: a building that no plant feeds is
-- `dark`, and the player's members are the tiles in reach. Those are on or beside live buildings,
-- less the ones that the player has built up for good, so that listing the moves stays quick.
local game = require "elsewhen"
local buildings = require "buildings"

local network = {}

---@param world World
---@param player Entity
---@param tile Entity On or beside one of the player's live buildings.
---@return boolean
local function is_in_reach(world, player, tile)
  local there = world:at(tile)
  if there then return there.type == "line" or there.owner ~= player end
  return tile.type ~= "lake"
end

---@param world World
---@param tile Entity
---@return Entity[] tiles It and its neighbours.
local function around(world, tile)
  return { tile, table.unpack(world:neighbours(tile)) }
end

---@param world World
---@param player Entity
---@return table<Entity, true> tiles Those that wires join to one of the player's plants.
local function live_tiles(world, player)
  local live = {}
  for _, plant in ipairs(buildings.of(world, player, "plant")) do
    if not live[plant.location] then
      for _, tile in ipairs(world:reachable(plant.location, { layer = player.name })) do
        live[tile] = true
      end
    end
  end
  return live
end

---Works out afresh which tiles are in a player's reach, and tells of the buildings that have lost
---or regained power.
---@param world World
---@param player Entity
function network.survey(world, player)
  local live, reach = live_tiles(world, player), {}
  local cut_off, reconnected = {}, {}
  for _, building in ipairs(buildings.of(world, player)) do
    if live[building.location] then
      for _, tile in ipairs(around(world, building.location)) do
        reach[tile] = reach[tile] or is_in_reach(world, player, tile) or nil
      end
      if building.dark then reconnected[#reconnected + 1] = building end
    elseif not building.dark then
      cut_off[#cut_off + 1] = building
    end
  end
  for _, tile in ipairs(world:members(player)) do
    if not reach[tile] then world:leave(tile, player) end
    reach[tile] = nil
  end
  for tile in pairs(reach) do world:join(tile, player) end
  if #cut_off > 0 then world:emit("cut_off", player, cut_off) end
  if #reconnected > 0 then world:emit("reconnected", player, reconnected) end
end

---Wires an empty tile to the player's buildings beside it, and brings the rest there into reach.
---@param world World
---@param player Entity
---@param tile Entity
---@return boolean touches_dark
local function wire(world, player, tile)
  local touches_dark = false
  for _, near in ipairs(around(world, tile)) do
    local building = world:at(near)
    if building and building.owner == player then
      world:connect(tile, near, { layer = player.name })
      touches_dark = touches_dark or building.dark == true
    elseif is_in_reach(world, player, near) then
      world:join(near, player)
    end
  end
  return touches_dark
end

---Makes a building on a tile in reach. One that replaces a line takes over its wires.
---@param world World
---@param player Entity
---@param type_name string
---@param tile Entity
---@return Entity building
function network.add(world, player, type_name, tile)
  local line, touches_dark = world:at(tile), false
  if line then world:destroy(line) else touches_dark = wire(world, player, tile) end
  local building = buildings.make(world, player, type_name, tile)
  if not is_in_reach(world, player, tile) then world:leave(tile, player) end
  if touches_dark then network.survey(world, player) end
  return building
end

---Destroys a building and its wires. A survey is due after it.
---@param world World
---@param building Entity
function network.remove(world, building)
  local tile, layer = building.location, building.owner.name
  for _, wire_out in ipairs(world:exits(tile, layer)) do world:destroy(wire_out) end
  for _, wire_in in ipairs(world:entrances(tile, layer)) do world:destroy(wire_in) end
  world:destroy(building)
end

game.action("go_dark", "Buildings that no wires join to a plant of their owner's stop working.",
  function(_, _, cut_off)
    for _, building in ipairs(cut_off) do building.dark = true end
  end)

game.action("light_up", "Dark buildings work again once wires join them to a plant.",
  function(_, _, reconnected)
    for _, building in ipairs(reconnected) do building.dark = nil end
  end)

game.rule("blackout", { when = "cut_off", actions = { "go_dark" } })
game.rule("reconnection", { when = "reconnected", actions = { "light_up" } })

return network
