-- Move shapes on square and hex grids. docs/lua-library.md is the manual.
local forms = require "elsewhen.shapes.forms"
local grids = require "elsewhen.shapes.grids"
local parser = require "elsewhen.shapes.parser"
local walk = require "elsewhen.shapes.walk"

local parse = parser.parse

local shapes = {
  board = require "elsewhen.shapes.board",
  parse = parse,
  none = forms.none,
  cross = forms.cross,
  diagonal = forms.diagonal,
  L = forms.L,
  eight_way = forms.eight_way,
  dynamic_eight_way = forms.dynamic_eight_way,
  dynamic_cross = forms.dynamic_cross,
  box = forms.box,
  starburst = forms.starburst,
  even_checkerboard = forms.even_checkerboard,
  odd_checkerboard = forms.odd_checkerboard,
}

-- How many steps a diagram shows of a range that has no limit.
local LONGEST_DRAWN = 3

---One shape, and from its end another.
---@param first Shape|string
---@param second Shape|string
---@return Shape
function shapes.chain(first, second)
  return forms.chain(parse(first), parse(second))
end

---A shape up to `range` times, each in any direction.
---@param shape Shape|string
---@param range number?
---@return Shape
function shapes.dynamic(shape, range)
  return forms.dynamic(parse(shape), range)
end

---A single step or an L up to `range` times, in one direction.
---@param shape Shape|string
---@param range number?
---@return Shape
function shapes.fixed(shape, range)
  return forms.fixed(parse(shape), range)
end

---A shape that nothing between its start and its end can block.
---@param shape Shape|string
---@return Shape
function shapes.leaping(shape)
  return forms.leaping(parse(shape))
end

---@param shape Shape|string
---@return string words Such as "up to 2 tiles in an orthogonal line".
function shapes.describe(shape)
  return parse(shape).words
end

---The offsets that a shape covers, for a look. On hexagons they are axial.
---@param shape Shape|string
---@param grid GridName? Default: square.
---@return Diagram
function shapes.diagram(shape, grid)
  local ground = { grid = grids.named(grid).name, longest = LONGEST_DRAWN }
  local cells = {}
  for index, offset in ipairs(walk.ends(parse(shape), ground, 0)) do
    cells[index] = { grids.split(offset) }
  end
  return { grid = ground.grid, cells = cells }
end

return shapes
