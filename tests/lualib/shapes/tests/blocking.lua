local moves = require("tests.pictures").moves

moves("enemies block and are captured, allies are hopped", "cross any", {}, ". E x p a t x")
moves("neutrals block", "cross any", {}, ". n p x")
moves("a hop counts as a step", "cross 2", {}, "p a x .")
moves("allies can block", "cross any", { allies = "block" }, "x p a .")
moves("enemies can block without capture", "cross any", { enemies = "block" }, "x p e .")
moves("enemies can be hopped", "cross any", { enemies = "hop" }, "p e x")
moves("enemies can be pierced", "cross any", { enemies = "pierce" }, "p E E x")
moves("holes and lakes block", "cross any", { impassable = "lake" }, ". _ p x ~ .")
moves("holes can be hopped", "cross any", { holes = "hop" }, "x _ _ p _ x")
moves("lakes can be hopped", "cross any", { impassable = "lake", terrain = "hop" }, "p ~ ~ x")
moves("a chain stops at a capture", "cross then cross", {}, "x a p e .")
moves("a fixed L repeats in line", "fixed (2.0-L) any", {}, "p . x . E . .")
moves("one thing can differ", "cross any", {
  meets = function(thing) return thing.name == "e2,1" and "hop" or nil end,
}, "p e x E .")

moves("an L goes along, then across", "2.1-L", {}, [[
  p e .
  a . .
  . x .
]])

moves("a leap ignores what is between", "leaping 2.1-L", { impassable = "lake" }, [[
  p e ~
  _ e E
  n a .
]])

moves("a dynamic shape goes round", "dynamic cross 4", {}, [[
  p E x .
  x x x x
]])

moves("a dynamic shape is walled in", "dynamic 8-way any", { impassable = "lake" }, [[
  p x ~ .
  x a E .
  x x _ .
]])

moves("neighbours do not block the corners of box 1", "box 1", {}, [[
  p E
  E x
]])

moves("hexagons block and hop", "cross 2", { grid = "hex" }, [[
  p a x
   E . .
  . . .
]])
