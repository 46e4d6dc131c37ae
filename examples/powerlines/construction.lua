-- The move `build`.
local game = require "elsewhen"
local buildings = require "buildings"
local network = require "network"

game.figure("built", "Buildings built.")

---@param world World
---@param player Entity
---@param type_name string
---@param tile Entity
---@return boolean
local function has_room(world, player, type_name, tile)
  local there = world:at(tile)
  return not there or (type_name ~= "line" and there.type == "line" and there.owner == player)
end

---@param player Entity
---@param world World
---@param chosen { type: string }
---@return Entity[]
local function sites(player, world, chosen)
  local tiles, type_name = {}, chosen.type
  for _, tile in ipairs(world:members(player)) do
    if has_room(world, player, type_name, tile) then tiles[#tiles + 1] = tile end
  end
  return tiles
end

game.prereq("on_land", "Nothing can be built on a lake.", function(_, _, chosen)
  return chosen.site.type ~= "lake"
end)

game.prereq("in_reach", "You can only build where your own network reaches from a plant.",
  function(player, world, chosen)
    return world:is_member(chosen.site, player)
  end)

game.prereq("site_is_free", "Only a line of your own can be built over, and not with a line.",
  function(player, world, chosen)
    return has_room(world, player, chosen.type, chosen.site)
  end)

game.action("build", "Put up the building, and wire it to yours beside it.",
  function(player, world, chosen)
    network.add(world, player, chosen.type, chosen.site).used_on = world.turn
    world:count(player, "built")
  end)

game.move("build", {
  steps = {
    {
      name = "type",
      text = "A line, plant, substation, tower or cannon.",
      choices = buildings.TYPES,
      cost = function(player, world, chosen)
        return { power = buildings.price(world, player, chosen.type) }
      end,
    },
    {
      name = "site",
      word = "at",
      text = "A tile that your network reaches.",
      choices = sites,
      explain = { "on_land", "site_is_free", "in_reach" },
    },
  },
  actions = { "build" },
})
