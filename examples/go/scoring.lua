-- Area scoring.
local points = require "points"

local scoring = {}

---The empty points that are joined to one, and the colour that alone borders them.
---@param world World
---@param start Entity An empty point.
---@param seen table<Entity, boolean> Gains the region's points.
---@return integer size
---@return StoneColour? owner
local function region(world, start, seen)
  local inside, borders = { start }, {}
  seen[start] = true
  for _, point in ipairs(inside) do
    for _, beside in ipairs(points.around(world, point)) do
      local stone = world:at(beside)
      if stone then
        borders[stone.colour] = true
      elseif not seen[beside] then
        seen[beside] = true
        inside[#inside + 1] = beside
      end
    end
  end
  if borders.black == borders.white then return #inside, nil end
  return #inside, borders.black and "black" or "white"
end

---Each colour's stones and territory, and White's komi.
---@param world World
---@return table<StoneColour, number>
function scoring.count(world)
  local score, seen = { black = 0, white = world.options.komi }, {}
  for _, point in ipairs(world:all("place")) do
    local stone = world:at(point)
    if stone then
      score[stone.colour] = score[stone.colour] + 1
    elseif not seen[point] then
      local size, owner = region(world, point, seen)
      if owner then score[owner] = score[owner] + size end
    end
  end
  return score
end

---A guess at the count of an unfinished game: a point goes to the colour whose stones are nearest.
---@param world World
---@return table<StoneColour, number>
function scoring.estimate(world)
  local queue, owner, distance = {}, {}, {}
  for _, stone in ipairs(world:all("stone")) do
    local point = stone.location
    if point then
      queue[#queue + 1], owner[point], distance[point] = point, stone.colour, 0
    end
  end
  local score = { black = 0, white = world.options.komi, neither = 0 }
  for _, point in ipairs(queue) do
    local colour, further = owner[point], distance[point] + 1
    score[colour] = score[colour] + 1
    for _, beside in ipairs(points.around(world, point)) do
      if not owner[beside] then
        queue[#queue + 1], owner[beside], distance[beside] = beside, colour, further
      elseif distance[beside] == further and owner[beside] ~= colour then
        owner[beside] = "neither"
      end
    end
  end
  return { black = score.black, white = score.white }
end

return scoring
