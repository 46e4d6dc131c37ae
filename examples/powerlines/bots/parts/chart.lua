-- The lie of the land, in plain tables. It never changes, so a bot works it out once a match.
local CANNON_RANGE, TOWER_RANGE = 6, 3

local chart = { CANNON_RANGE = CANNON_RANGE }

local DIRECTIONS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---@class Chart
---@field x table<Entity, integer>
---@field y table<Entity, integer>
---@field beside table<Entity, Entity[]> The land that shares a side with a tile.
---@field rays table<Entity, Entity[][]> The land along four lines of fire, nearest first.
---@field around table<Entity, Entity[]> The land in a tower's range.

---@param work_out fun(tile: Entity): table
---@return table<Entity, table> answers Each is worked out when it is first asked for.
local function on_demand(work_out)
  return setmetatable({}, {
    __index = function(answers, tile)
      answers[tile] = work_out(tile)
      return answers[tile]
    end,
  })
end

---@param world World
---@return Chart
local function draw(world)
  local x, y, land = {}, {}, {}
  for _, tile in ipairs(world:all("place")) do
    x[tile], y[tile] = tile.x, tile.y
    land[tile.x] = land[tile.x] or {}
    land[tile.x][tile.y] = tile.type ~= "lake" and tile or nil
  end
  local function add(list, tile, dx, dy)
    local column = land[x[tile] + dx]
    list[#list + 1] = column and column[y[tile] + dy]
  end

  local beside = on_demand(function(tile)
    local tiles = {}
    for _, direction in ipairs(DIRECTIONS) do add(tiles, tile, direction[1], direction[2]) end
    return tiles
  end)
  local rays = on_demand(function(tile)
    local all = {}
    for index, direction in ipairs(DIRECTIONS) do
      all[index] = {}
      for step = 1, CANNON_RANGE do
        add(all[index], tile, step * direction[1], step * direction[2])
      end
    end
    return all
  end)
  local around = on_demand(function(tile)
    local tiles = {}
    for dx = -TOWER_RANGE, TOWER_RANGE do
      local rest = TOWER_RANGE - math.abs(dx)
      for dy = -rest, rest do
        if dx ~= 0 or dy ~= 0 then add(tiles, tile, dx, dy) end
      end
    end
    return tiles
  end)
  return { x = x, y = y, beside = beside, rays = rays, around = around }
end

local drawn

---@param world World
---@return Chart
function chart.of(world)
  drawn = drawn or draw(world)
  return drawn
end

return chart
