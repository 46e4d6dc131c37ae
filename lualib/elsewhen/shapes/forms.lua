-- Builds shapes: three primaries, the ways to combine them, and the named shapes made of those.
local grids = require "elsewhen.shapes.grids"
local checks = require "elsewhen.checks"

local forms = {}

local ANY = math.huge
local LONGEST = 100

---A way to go as the offsets from its start: those in `over` are passed, and it lands on `step`.
---@class Route
---@field step integer
---@field over integer[]?

---A shape is a tree. Its leaves repeat one of their routes up to `range` times.
---@class Shape
---@field form "routes"|"union"|"chain"|"dynamic"|"leaping"
---@field text string As `shapes.parse` reads it.
---@field words string
---@field is_shape true
---@field binding integer How tightly its text holds together.
---@field routes? table<GridName, Route[]>
---@field range? number
---@field parts? Shape[]
---@operator add(Shape): Shape
local Shape = {}

local UNION, CHAIN, TERM = 1, 2, 3

---@param shape table
---@return Shape
local function new(shape)
  shape.binding = shape.binding or TERM
  shape.is_shape = true
  return setmetatable(shape, Shape)
end

---A copy with a text and words of its own.
---@param shape table A shape, or only how one goes.
---@param text string
---@param words string
---@return Shape
local function called(shape, text, words)
  local named = table.copy(shape)
  named.text, named.words, named.binding = text, words, TERM
  return new(named)
end

---@param shape Shape
---@param binding integer
---@return string
local function text_within(shape, binding)
  return shape.binding < binding and "(" .. shape.text .. ")" or shape.text
end

---@param what string
---@param value any
---@param least integer
---@return integer
local function length_of(what, value, least)
  local length = checks.whole(what, value, least)
  if length > LONGEST then
    checks.refuse("%s must be at most %d, not %d", what, LONGEST, length)
  end
  return length
end

---@param range number?
---@return number
local function range_of(range)
  return range == ANY and ANY or length_of("a range", range or 1, 1)
end

---@param name string
---@param range number
---@return string
local function ranged(name, range)
  return name .. " " .. (range == ANY and "any" or range)
end

---@param range number
---@param unit string
---@return string
local function up_to(range, unit)
  if range == 1 then
    return "1 " .. unit
  end
  return (range == ANY and "any number of " or "up to " .. range .. " ") .. unit .. "s"
end

---@param routes_on fun(grid: Grid): Route[]
---@param range number
---@return table
local function of_routes(routes_on, range)
  local routes = { square = routes_on(grids.square), hex = routes_on(grids.hex) }
  return { form = "routes", routes = routes, range = range }
end

---@param steps integer[]
---@return Route[]
local function single_steps(steps)
  local routes = {}
  for index, step in ipairs(steps) do
    routes[index] = { step = step }
  end
  return routes
end

---@param first integer
---@param along integer
---@param second integer
---@param across integer
---@return Route
local function bent_route(first, along, second, across)
  local over, offset = {}, 0
  for count = 1, along + across do
    offset = offset + (count <= along and first or second)
    over[count] = offset
  end
  table.remove(over)
  return { step = offset, over = over[1] and over }
end

---Adds the routes of an L, which turns to the next side on the left or the right.
---@param routes Route[]
---@param grid Grid
---@param along integer
---@param across integer
---@return Route[] routes
local function add_bends(routes, grid, along, across)
  local sides = grid.sides
  for index, side in ipairs(sides) do
    routes[#routes + 1] = bent_route(side, along, sides[index % #sides + 1], across)
    if across > 0 then
      routes[#routes + 1] = bent_route(side, along, sides[(index - 2) % #sides + 1], across)
    end
  end
  return routes
end

local SIDES = of_routes(function(grid) return single_steps(grid.sides) end, 1).routes
local CORNERS = of_routes(function(grid) return single_steps(grid.corners) end, 1).routes

forms.none = called({ form = "union", parts = {} }, "none", "nowhere")

---@param range number? Default: 1. `math.huge` has no limit.
---@return Shape
function forms.cross(range)
  range = range_of(range)
  return called({ form = "routes", routes = SIDES, range = range }, ranged("cross", range),
    up_to(range, "tile") .. (range == 1 and " orthogonally" or " in an orthogonal line"))
end

---@param range number?
---@return Shape
function forms.diagonal(range)
  range = range_of(range)
  return called({ form = "routes", routes = CORNERS, range = range }, ranged("diagonal", range),
    up_to(range, "tile") .. (range == 1 and " diagonally" or " in a diagonal line"))
end

---@param along integer
---@param across integer
---@return Shape
function forms.L(along, across)
  along, across = length_of("an L's first leg", along, 1), length_of("an L's second leg", across, 0)
  local shape = of_routes(function(grid) return add_bends({}, grid, along, across) end, 1)
  local words = ("%d %s along an axis"):format(along, along == 1 and "tile" or "tiles")
  return called(shape, ("%d.%d-L"):format(along, across),
    across == 0 and "exactly " .. words or ("%s and %d across"):format(words, across))
end

---@param one Shape
---@param other Shape
---@return Shape
function forms.union(one, other)
  return new {
    form = "union",
    parts = { one, other },
    binding = UNION,
    text = one.text .. " + " .. other.text,
    words = one.words .. ", or " .. other.words,
  }
end

---@param shape Shape
---@return string
local function words_within(shape)
  return shape.binding == UNION and "(" .. shape.words .. ")" or shape.words
end

---@param first Shape
---@param second Shape
---@return Shape
function forms.chain(first, second)
  return new {
    form = "chain",
    parts = { first, second },
    binding = CHAIN,
    text = text_within(first, CHAIN) .. " then " .. text_within(second, CHAIN),
    words = words_within(first) .. " and then " .. words_within(second),
  }
end

---@param shape Shape
---@param range number?
---@return Shape
function forms.dynamic(shape, range)
  range = range_of(range)
  return new {
    form = "dynamic",
    parts = { shape },
    range = range,
    text = ranged("dynamic (" .. shape.text .. ")", range),
    words = ("%s, %s, turning at will"):format(words_within(shape), up_to(range, "time")),
  }
end

---@param shape Shape
---@return Shape
function forms.leaping(shape)
  return new {
    form = "leaping",
    parts = { shape },
    text = "leaping " .. text_within(shape, TERM),
    words = words_within(shape) .. ", leaping over anything",
  }
end

---@param shape Shape
---@param range number
---@return Shape? repeated Nil unless each of its ways is one route.
local function in_line(shape, range)
  local repeated = table.copy(shape)
  if shape.form == "routes" and shape.range == 1 then
    repeated.range = range
  elseif shape.form == "union" or shape.form == "leaping" then
    repeated.parts = {}
    for index, part in ipairs(shape.parts) do
      repeated.parts[index] = in_line(part, range)
      if not repeated.parts[index] then
        return nil
      end
    end
  else
    return nil
  end
  return repeated
end

---@param shape Shape
---@param range number?
---@return Shape
function forms.fixed(shape, range)
  range = range_of(range)
  local repeated = in_line(shape, range)
  if not repeated then
    checks.refuse("only single steps and Ls can be repeated in a line, not '%s'", shape.text)
  end
  return called(repeated, ranged("fixed (" .. shape.text .. ")", range),
    ("%s, %s in one direction"):format(words_within(shape), up_to(range, "time")))
end

local CROSS, DIAGONAL = forms.cross(1), forms.diagonal(1)
local KING = forms.union(CROSS, DIAGONAL)

---@param range number?
---@return Shape
function forms.eight_way(range)
  range = range_of(range)
  return called(forms.fixed(KING, range), ranged("8-way", range),
    up_to(range, "tile") .. (range == 1 and " in any direction" or " in any straight line"))
end

---@param range number?
---@return Shape
function forms.dynamic_eight_way(range)
  range = range_of(range)
  return called(forms.dynamic(KING, range), ranged("dynamic 8-way", range),
    up_to(range, "step") .. " in any direction" .. (range == 1 and "" or ", turning at will"))
end

---@param range number?
---@return Shape
function forms.dynamic_cross(range)
  range = range_of(range)
  return called(forms.dynamic(CROSS, range), ranged("dynamic cross", range),
    up_to(range, "orthogonal step") .. (range == 1 and "" or ", turning at will"))
end

---@param distance integer?
---@return Shape
function forms.box(distance)
  distance = length_of("a box's size", distance == ANY and "any" or distance or 1, 1)
  local shape = of_routes(function(grid)
    if distance == 1 and grid == grids.square then
      -- As Ls, the corners would be blocked by pieces that are beside the way, not in it.
      return single_steps(table.move(grid.corners, 1, 4, 5, table.copy(grid.sides)))
    end
    local routes = {}
    for across = 0, grid == grids.hex and distance - 1 or distance do
      add_bends(routes, grid, grid == grids.hex and distance - across or distance, across)
    end
    return routes
  end, 1)
  return called(shape, ranged("box", distance),
    distance == 1 and "to any tile around it" or ("to any tile exactly %d away"):format(distance))
end

---@param range number?
---@return Shape
function forms.starburst(range)
  range = range_of(range)
  local shape = forms.cross(range)
  if range > 1 then
    shape = forms.union(shape, forms.diagonal(range == ANY and ANY or range // 2))
  end
  return called(shape, ranged("starburst", range), shape.words)
end

---@param range number?
---@return Shape
function forms.even_checkerboard(range)
  range = range_of(range)
  return called(forms.dynamic(DIAGONAL, range), ranged("even checkerboard", range),
    up_to(range, "diagonal step") .. (range == 1 and "" or ", turning at will"))
end

---@param range number?
---@return Shape
function forms.odd_checkerboard(range)
  range = range_of(range)
  local shape, words = CROSS, "1 orthogonal step"
  if range > 1 then
    local rest = forms.even_checkerboard(range - 1)
    shape = forms.union(CROSS, forms.chain(CROSS, rest))
    words = words .. ", which may be followed by " .. rest.words
  end
  return called(shape, ranged("odd checkerboard", range), words)
end

---@param shape Shape
---@return string
function Shape.__tostring(shape)
  return shape.text
end

---@param one Shape
---@param other Shape
---@return Shape
function Shape.__add(one, other)
  if not (one.is_shape and other.is_shape) then
    checks.refuse("only shapes can be added to shapes; shapes.parse reads one from text")
  end
  return forms.union(one, other)
end

return forms
