-- Lays shapes on a world's grid: where a piece can go, what an area covers, what a ray hits.
local atlas = require "elsewhen.shapes.atlas"
local forms = require "elsewhen.shapes.forms"
local grids = require "elsewhen.shapes.grids"
local parser = require "elsewhen.shapes.parser"
local checks = require "elsewhen.checks"
local walk = require "elsewhen.shapes.walk"

---@alias Meeting "block"|"hop"|"capture"|"pierce"|"ignore"

---@class BoardSettings
---@field grid? GridName
---@field name? false|fun(x: integer, y: integer): string False suits any names, but is slower.
---@field allies? Meeting Default: hop.
---@field enemies? Meeting Default: capture.
---@field neutrals? Meeting Where either has no owner. Default: block.
---@field meets? fun(thing: Entity, piece: Entity, world: World): Meeting?
---@field occupant? fun(world: World, place: Entity): Entity?
---@field impassable? string|fun(place: Entity, piece: Entity): any
---@field terrain? "block"|"hop" For impassable places.
---@field holes? "block"|"hop"

---@class Board
---@field settings BoardSettings
---@field grid Grid
---@field atlas Atlas
local Board = {}
Board.__index = Board

local FIELDS = {
  "grid", "name", "allies", "enemies", "neutrals", "meets", "occupant", "impassable", "terrain",
  "holes",
}
local MEETINGS, GAPS = { "block", "hop", "capture", "pierce", "ignore" }, { "block", "hop" }
local PASSES = { hop = true, pierce = true, ignore = true }
local LANDS = { capture = true, pierce = true, ignore = true }
local CAPTURES = { capture = true, pierce = true }
local CROSS = forms.cross(1)

local DEFAULTS = {
  grid = "square",
  name = function(x, y) return x .. "," .. y end,
  allies = "hop",
  enemies = "capture",
  neutrals = "block",
  occupant = function(world, place) return world:at(place) end,
  terrain = "block",
  holes = "block",
}

---@param base BoardSettings
---@param changes BoardSettings?
---@return BoardSettings
local function changed(base, changes)
  local all = table.copy(base)
  for key, value in pairs(checks.fields("a board", changes, FIELDS)) do
    if key == "allies" or key == "enemies" or key == "neutrals" then
      checks.one_of(key, value, MEETINGS)
    elseif key == "terrain" or key == "holes" then
      checks.one_of(key, value, GAPS)
    elseif key == "impassable" and type(value) == "string" then
      local stat = value
      value = function(place) return place[stat] end
    elseif key ~= "grid" and type(value) ~= "function" and (value or key == "occupant") then
      checks.refuse("%s must be a function, not %s", key, checks.show(value))
    end
    all[key] = value
  end
  return all
end

---@param all BoardSettings
---@param known Atlas? One that may serve.
---@return Board
local function new(all, known)
  local grid, name = grids.named(all.grid), all.name or nil
  if not (known and known.grid == grid and known.name == name) then
    known = atlas.new(grid, name)
  end
  return setmetatable({ settings = all, grid = grid, atlas = known }, Board)
end

---A board with some settings changed. `false` takes away `meets` or `impassable`.
---@param changes BoardSettings
---@return Board
function Board:with(changes)
  return new(changed(self.settings, changes), self.atlas)
end

---@param board Board
---@param world World
---@param origin Named
---@return integer start
---@return fun(cell: integer): Entity? find
local function set_out(board, world, origin)
  local start, place = board.atlas:locate(type(origin) == "string" and world:get(origin) or origin)
  local find = board.atlas:finder(world)
  if find(start) ~= place then
    checks.refuse("the board's `name` does not give '%s' for x = %s and y = %s",
      place.name, place.x, place.y)
  end
  return start, find
end

---@param rules BoardSettings
---@param world World
---@param piece Entity
---@param thing Entity
---@return Meeting
local function meeting_with(rules, world, piece, thing)
  local special = rules.meets and rules.meets(thing, piece, world)
  if special then
    return checks.one_of("what `meets` returns", special, MEETINGS)
  end
  local mine, theirs = piece.kind ~= "place" and piece.owner, thing.owner
  if not (mine and theirs) then
    return rules.neutrals
  end
  return (mine == theirs or world:allied(mine, theirs)) and rules.allies or rules.enemies
end

---What a piece finds in each cell. Reading `passable` looks at the cell, once, and fills the rest.
---@class Survey: Ground
---@field places table<integer, Entity>
---@field things table<integer, Entity>
---@field meetings table<integer, Meeting>

---@param board Board
---@param world World
---@param piece Entity
---@param find fun(cell: integer): Entity?
---@return Survey
local function survey(board, world, piece, find)
  local rules, places, things, meetings = board.settings, {}, {}, {}
  local occupant, impassable = rules.occupant, rules.impassable
  local function look(passable, cell)
    local place, meeting = find(cell), rules.holes
    if place then
      local thing = occupant(world, place)
      meeting = "ignore"
      if thing and thing ~= piece then
        things[cell], meeting = thing, meeting_with(rules, world, piece, thing)
      end
      if impassable and impassable(place, piece) then
        meeting = PASSES[meeting] and rules.terrain or "block"
      end
    end
    local passes = PASSES[meeting] or false
    places[cell], meetings[cell], passable[cell] = place, meeting, passes
    return passes
  end
  return {
    grid = board.grid.name,
    passable = setmetatable({}, { __index = look }),
    is_inside = board.atlas:bounds(world, find),
    places = places,
    things = things,
    meetings = meetings,
  }
end

---@param ground Survey
---@param cell integer
---@return Meeting
local function meeting_at(ground, cell)
  local _ = ground.passable[cell]
  return ground.meetings[cell]
end

---Where a piece can land.
---@param world World
---@param piece Entity
---@param shape Shape|string
---@param from Named? Default: its location.
---@return Entity[] places Row by row.
---@return table<Entity, Entity> captures What it would take, by place.
function Board:moves(world, piece, shape, from)
  local start, find = set_out(self, world, from or piece)
  local ground = survey(self, world, piece, find)
  local places, captures = {}, {}
  for _, cell in ipairs(walk.ends(parser.parse(shape), ground, start)) do
    local meeting = meeting_at(ground, cell)
    if LANDS[meeting] then
      local place = ground.places[cell]
      places[#places + 1] = place
      if CAPTURES[meeting] then
        captures[place] = ground.things[cell]
      end
    end
  end
  return places, captures
end

---@param world World
---@param piece Entity
---@param shape Shape|string
---@param to Named
---@return boolean
function Board:reaches(world, piece, shape, to)
  local goal = world:get(to)
  for _, place in ipairs((self:moves(world, piece, shape))) do
    if place == goal then
      return true
    end
  end
  return false
end

---The places that a shape covers, whatever is in the way.
---@param world World
---@param centre Named
---@param shape Shape|string
---@return Entity[] places Row by row, without the centre.
function Board:area(world, centre, shape)
  local start, find = set_out(self, world, centre)
  local ground = { grid = self.grid.name, is_inside = self.atlas:bounds(world, find) }
  local places = {}
  for _, cell in ipairs(walk.ends(parser.parse(shape), ground, start)) do
    places[#places + 1] = find(cell)
  end
  return places
end

---@param world World
---@param centre Named
---@param shape Shape|string
---@return Entity[] things Those on the places of the area.
function Board:occupants(world, centre, shape)
  local things, occupant = {}, self.settings.occupant
  for _, place in ipairs(self:area(world, centre, shape)) do
    things[#things + 1] = occupant(world, place) or nil
  end
  return things
end

---@param grid Grid
---@param direction string
---@return integer
local function step_towards(grid, direction)
  if not grid.steps[direction] then
    local names = {}
    for index, point in ipairs(grid.compass) do
      names[index] = point.name
    end
    checks.one_of("a direction", direction, names)
  end
  return grid.steps[direction]
end

---@param world World
---@param piece Entity
---@param direction string
---@param range integer? Default: no limit.
---@return Entity[] places Nearest first, with the one that stops the ray.
---@return Entity? thing What stopped it.
function Board:ray(world, piece, direction, range)
  local step = step_towards(self.grid, direction)
  local cell, find = set_out(self, world, piece)
  local ground, places = survey(self, world, piece, find), {}
  local is_endless = range == nil or range == math.huge
  for _ = 1, is_endless and math.maxinteger or checks.whole("a range", range, 0) do
    cell = cell + step
    local passes = ground.passable[cell]
    places[#places + 1] = ground.places[cell]
    if not passes then
      return places, ground.things[cell]
    elseif is_endless and not ground.is_inside(cell) then
      break
    end
  end
  return places, nil
end

---The directions in which a shape can end after a single step.
---@param shape Shape|string|nil Default: cross.
---@return string[] names Clockwise from the north.
function Board:directions(shape)
  local covered, names = {}, {}
  local ground = { grid = self.grid.name, longest = 1 }
  for _, offset in ipairs(walk.ends(parser.parse(shape or CROSS), ground, 0)) do
    covered[offset] = true
  end
  for _, point in ipairs(self.grid.compass) do
    names[#names + 1] = covered[point.step] and point.name or nil
  end
  return names
end

---@param from Entity
---@param to Entity
---@return string? direction Nil if they are not in line, or are the same.
---@return integer? steps
function Board:direction(from, to)
  local grid = self.grid
  local offset = self.atlas:locate(to) - self.atlas:locate(from)
  local length = grid.length(offset)
  for _, point in ipairs(grid.compass) do
    local step = point.step
    local steps = offset // step
    if steps > 0 and steps * step == offset and steps * grid.length(step) == length then
      return point.name, steps
    end
  end
  return nil
end

---The places that lie straight between two, whatever stands there.
---@param world World
---@param from Entity
---@param to Entity
---@return Entity[]? places From the nearest on. Nil if the two are not in line.
function Board:between(world, from, to)
  local direction, steps = self:direction(from, to)
  if not direction then
    return nil
  end
  local places, start, step = {}, self.atlas:locate(from), self.grid.steps[direction]
  local find = steps > 1 and self.atlas:finder(world)
  for count = 1, steps - 1 do
    places[#places + 1] = find(start + count * step)
  end
  return places
end

---@param from Entity
---@param to Entity
---@return integer steps 8-way on squares, and through sides on hexagons.
function Board:distance(from, to)
  return self.grid.length(self.atlas:locate(to) - self.atlas:locate(from))
end

---@param world World
---@param x integer
---@param y integer
---@return Entity?
function Board:tile(world, x, y)
  return self.atlas:finder(world)(self.grid.cell(x, y))
end

---The place at an offset, which is axial on hexagons as in a diagram.
---@param world World
---@param from Named
---@param dx integer
---@param dy integer
---@return Entity?
function Board:offset(world, from, dx, dy)
  local start, find = set_out(self, world, from)
  return find(start + grids.join(dx, dy))
end

---Describes a grid of any size, and how pieces meet on it.
---@param given BoardSettings?
---@return Board
return function(given)
  return new(changed(DEFAULTS, given))
end
