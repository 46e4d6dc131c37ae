local test = require "elsewhen.test"
local shapes = require "elsewhen.shapes"
local scenario, expect = test.scenario, test.expect

scenario("text reads as people type it", function()
  for typed, meant in pairs {
    ["  Cross\u{A0}2\n"] = "cross 2",
    ["cross2+DIAGONAL"] = "cross 2 + diagonal 1",
    ["3,2 L"] = "3.2-L",
    ["3.2\u{2013}L"] = "3.2-L",
    ["Dynamic 8 way 2"] = "dynamic 8-way 2",
    ["dynamic 2.1-L 2"] = "dynamic (2.1-L) 2",
    ["(cross + box 2) then diagonal"] = "(cross 1 + box 2) then diagonal 1",
  } do
    expect.equal(tostring(shapes.parse(typed)), meant)
  end
end)

scenario("bad text says what and where", function()
  for text, cause in pairs {
    [""] = "but it ends",
    ["cros 2"] = "roster.csv:3: in the shape 'cros 2', expected a shape",
    ["cross 0"] = "a range must be a whole number from 1, not 0",
    ["cross 1.5"] = "not 1.5",
    ["cross 101"] = "at most 100",
    ["cross 2 box"] = "expected '+', 'then' or the end, but found 'box'",
    ["(cross"] = "expected ')'",
    ["odd 2"] = "expected 'checkerboard'",
    ["0.2-L"] = "an L's first leg",
    ["box any"] = "a box's size",
    ["fixed (cross 2) 2"] = "only single steps and Ls",
  } do
    expect.fails(function() shapes.parse(text, "roster.csv:3") end, cause)
  end
  expect.fails(function() shapes.parse(nil) end, "expected a shape or its text, not nil")
end)

scenario("a diagram holds offsets", function()
  expect.equal(shapes.diagram("cross"),
    { grid = "square", cells = { { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } } })
  expect.equal(shapes.diagram("cross", "hex"),
    { grid = "hex", cells = { { 0, -1 }, { 1, -1 }, { -1, 0 }, { 1, 0 }, { -1, 1 }, { 0, 1 } } })
  expect.equal(#shapes.diagram("diagonal any").cells, 12)
  expect.equal(shapes.diagram("none").cells, {})
end)

scenario("a shape can be said in words", function()
  expect.equal(shapes.describe("cross 2 + 3.2-L"),
    "up to 2 tiles in an orthogonal line, or 3 tiles along an axis and 2 across")
end)
