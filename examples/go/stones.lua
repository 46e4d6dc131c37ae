-- Stones, their groups and their liberties.
local points = require "points"

---@alias StoneColour "black"|"white" Also the name of the player who has those stones.

local stones = {}

---@type table<StoneColour, StoneColour>
stones.other = { black = "white", white = "black" }

---Puts a stone on a point, or with no colour empties it. What was there is not a capture.
---@param world World
---@param point Entity|string
---@param colour StoneColour?
function stones.set(world, point, colour)
  local old = world:at(point)
  if old and old.colour == colour then return end
  if old then world:destroy(old) end
  if colour then world:thing({ type = "stone", colour = colour, location = point }) end
end

---The points of the group on `start`, if it has no liberty. It stops at the first that it finds.
---@param world World
---@param start Entity A point with a stone.
---@param filled Entity? An empty point that does not count as a liberty.
---@return Entity[]?
function stones.smothered(world, start, filled)
  local colour = world:at(start).colour
  local group, seen = { start }, { [start] = true }
  for _, point in ipairs(group) do
    for _, beside in ipairs(points.around(world, point)) do
      if not seen[beside] and beside ~= filled then
        seen[beside] = true
        local stone = world:at(beside)
        if not stone then return nil end
        if stone.colour == colour then group[#group + 1] = beside end
      end
    end
  end
  return group
end

---Takes the group on a point off the board if it has no liberty, as its enemy's captures.
---@param world World
---@param point Entity A point with a stone.
function stones.take_if_smothered(world, point)
  local group = stones.smothered(world, point)
  if not group then return end
  local captor = world:get(stones.other[world:at(point).colour])
  for _, each in ipairs(group) do
    world:destroy(world:at(each))
  end
  captor.captures = captor.captures + #group
end

---How a stone on an empty point would fare, once its captures are made.
---@param world World
---@param point Entity
---@param colour StoneColour
---@return "lives"|"dies alone"|"dies with others"
function stones.fate(world, point, colour)
  if points.touches_empty(world, point) then return "lives" end
  local has_friend = false
  for _, beside in ipairs(points.around(world, point)) do
    local is_friend = world:at(beside).colour == colour
    local is_smothered = stones.smothered(world, beside, point) ~= nil
    -- A friend with another liberty shares it, and an enemy without one makes room.
    if is_friend ~= is_smothered then return "lives" end
    has_friend = has_friend or is_friend
  end
  return has_friend and "dies with others" or "dies alone"
end

---The one liberty of a stone that has no friend beside it and no other liberty.
---@param world World
---@param point Entity A point with a stone.
---@return Entity?
function stones.lone_liberty(world, point)
  local colour, liberty = world:at(point).colour, nil
  for _, beside in ipairs(points.around(world, point)) do
    local stone = world:at(beside)
    if stone and stone.colour == colour or not stone and liberty then return nil end
    if not stone then liberty = beside end
  end
  return liberty
end

---Lets each player play again where a ko forbade it.
---@param world World
function stones.lift_ko(world)
  for _, player in ipairs(world.players) do
    player.ko = nil
  end
end

return stones
