local shape = require("tests.pictures").shape
local shapes = require "elsewhen.shapes"

shape("hex", "cross 2", shapes.cross(2), [[
  . . . . . . .
   . . x . x . .
  . . . x x . .
   . x x p x x .
  . . . x x . .
   . . x . x . .
  . . . . . . .
]])

shape("hex", "diagonal", shapes.diagonal(), [[
  . . . . . . .
   . . . x . . .
  . . x . . x .
   . . . p . . .
  . . x . . x .
   . . . x . . .
  . . . . . . .
]])

shape("hex", "2.1-L", shapes.L(2, 1), [[
  . . . x x . .
   . x . . . x .
  . x . . . . x
   . . . p . . .
  . x . . . . x
   . x . . . x .
  . . . x x . .
]])

shape("hex", "8-way 2", shapes.eight_way(2), [[
  . . . . . . .
   x . x x x . x
  . . x x x x .
   . x x p x x .
  . . x x x x .
   x . x x x . x
  . . . . . . .
]])

shape("hex", "dynamic 8-way 2", shapes.dynamic_eight_way(2), [[
  . . x x x x .
   x x x x x x x
  . x x x x x x
   x x x p x x x
  . x x x x x x
   x x x x x x x
  . . x x x x .
]])

shape("hex", "dynamic cross 2", shapes.dynamic_cross(2), [[
  . . . . . . .
   . . x x x . .
  . . x x x x .
   . x x p x x .
  . . x x x x .
   . . x x x . .
  . . . . . . .
]])

shape("hex", "box 2", shapes.box(2), [[
  . . . . . . .
   . . x x x . .
  . . x . . x .
   . x . p . x .
  . . x . . x .
   . . x x x . .
  . . . . . . .
]])

shape("hex", "starburst 3", shapes.starburst(3), [[
  . . x . . x .
   . . x x x . .
  . . x x x x .
   x x x p x x x
  . . x x x x .
   . . x x x . .
  . . x . . x .
]])

shape("hex", "even checkerboard 2", shapes.even_checkerboard(2), [[
  . . x . . x .
   x . . x . . x
  . . x . . x .
   x . . p . . x
  . . x . . x .
   x . . x . . x
  . . x . . x .
]])

shape("hex", "odd checkerboard 2", shapes.odd_checkerboard(2), [[
  . . . x x . .
   . x x . x x .
  . x . x x . x
   . x x p x x .
  . x . x x . x
   . x x . x x .
  . . . x x . .
]])

shape("hex", "cross any", shapes.cross(math.huge), [[
  . x . x .
   . x x . .
  x x p x x
   . x x . .
  . x . x .
]])
