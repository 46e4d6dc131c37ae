local shape = require("tests.pictures").shape
local shapes = require "elsewhen.shapes"

shape("square", "cross 2", shapes.cross(2), [[
  . . . . . . .
  . . . x . . .
  . . . x . . .
  . x x p x x .
  . . . x . . .
  . . . x . . .
  . . . . . . .
]])

shape("square", "diagonal 2", shapes.diagonal(2), [[
  . . . . . . .
  . x . . . x .
  . . x . x . .
  . . . p . . .
  . . x . x . .
  . x . . . x .
  . . . . . . .
]])

shape("square", "3.2-L", shapes.L(3, 2), [[
  . x . . . x .
  x . . . . . x
  . . . . . . .
  . . . p . . .
  . . . . . . .
  x . . . . . x
  . x . . . x .
]])

shape("square", "fixed 8-way any", shapes.eight_way(math.huge), [[
  x . . x . . x
  . x . x . x .
  . . x x x . .
  x x x p x x x
  . . x x x . .
  . x . x . x .
  x . . x . . x
]])

shape("square", "dynamic 8-way 2", shapes.dynamic_eight_way(2), [[
  . . . . . . .
  . x x x x x .
  . x x x x x .
  . x x p x x .
  . x x x x x .
  . x x x x x .
  . . . . . . .
]])

shape("square", "dynamic cross 3", shapes.dynamic_cross(3), [[
  . . . x . . .
  . . x x x . .
  . x x x x x .
  x x x p x x x
  . x x x x x .
  . . x x x . .
  . . . x . . .
]])

shape("square", "box 2", shapes.box(2), [[
  . . . . . . .
  . x x x x x .
  . x . . . x .
  . x . p . x .
  . x . . . x .
  . x x x x x .
  . . . . . . .
]])

shape("square", "starburst 3", shapes.starburst(3), [[
  . . . x . . .
  . . . x . . .
  . . x x x . .
  x x x p x x x
  . . x x x . .
  . . . x . . .
  . . . x . . .
]])

shape("square", "even checkerboard 3", shapes.even_checkerboard(3), [[
  x . x . x . x
  . x . x . x .
  x . x . x . x
  . x . p . x .
  x . x . x . x
  . x . x . x .
  x . x . x . x
]])

shape("square", "odd checkerboard 3", shapes.odd_checkerboard(3), [[
  . x . x . x .
  x . x . x . x
  . x . x . x .
  x . x p x . x
  . x . x . x .
  x . x . x . x
  . x . x . x .
]])

shape("square", "box 1 + 2.1-L", shapes.box(1) + shapes.L(2, 1), [[
  . . . . . . .
  . . x . x . .
  . x x x x x .
  . . x p x . .
  . x x x x x .
  . . x . x . .
  . . . . . . .
]])

shape("square", "2.0-L then diagonal", shapes.chain("2.0-L", "diagonal"), [[
  . . x . x . .
  . . . . . . .
  x . x . x . x
  . . . p . . .
  x . x . x . x
  . . . . . . .
  . . x . x . .
]])
