local test = require "elsewhen.test"
local shapes = require "elsewhen.shapes"
local lay = require("tests.pictures").lay
local scenario, expect = test.scenario, test.expect

local square, hex = shapes.board(), shapes.board { grid = "hex" }

scenario("an area covers what blocks, and crosses holes", function(world)
  local piece, marked = lay(world, "x E p _ x .")
  expect.equal(square:area(world, piece, "cross 2"), marked)
  expect.equal(square:occupants(world, piece, "cross any"), { "e2,1" })
  expect.equal(#square:area(world, piece, "dynamic cross any"), 4)
end)

scenario("a ray flies over lakes to the first thing", function(world)
  local cannon = lay(world, ". a p ~ . e e")
  local shot = square:with { allies = "block", impassable = "lake", terrain = "hop" }
  expect.equal({ shot:ray(world, cannon, "east") }, { { "4,1", "5,1", "6,1" }, "e6,1" })
  expect.equal({ shot:ray(world, cannon, "east", 2) }, { { "4,1", "5,1" } })
  expect.equal({ shot:ray(world, cannon, "west") }, { { "2,1" }, "a2,1" })
  expect.equal({ square:with { holes = "hop" }:ray(world, cannon, "west") }, { { "2,1", "1,1" } })
  expect.fails(function() shot:ray(world, cannon, "up") end, "must be one of north, northeast")
end)

scenario("a piece can be tried from elsewhere, and does not block itself", function(world)
  local piece = lay(world, ". p . .")
  local solid = square:with { allies = "block" }
  expect.equal((solid:moves(world, piece, "cross 2", "1,1")), { "2,1", "3,1" })
  expect.truthy(solid:reaches(world, piece, "cross", "3,1"))
  expect.falsy(solid:reaches(world, piece, "cross", "4,1"))
end)

scenario("hex sides are the portals of a hex grid", function(world)
  for _, place in ipairs(world:grid(4, 5, { portals = "hex" })) do
    expect.same_items(hex:area(world, place, "cross"), world:neighbours(place), place.name)
  end
  expect.equal({ hex:ray(world, "1,1", "southeast") }, { { "1,2", "2,3", "2,4", "3,5" } })
  expect.equal({ hex:direction(world:get("1,1"), world:get("3,5")) }, { "southeast", 4 })
  expect.equal(hex:offset(world, "1,2", 0, 1), "2,3")
  expect.equal(hex:distance(world:get("1,1"), world:get("4,3")), 4)
end)

scenario("directions and distances on squares", function(world)
  world:grid(4, 4)
  local corner = square:tile(world, 1, 4)
  expect.equal(square:directions(), { "north", "east", "south", "west" })
  expect.equal(#hex:directions("8-way"), 12)
  expect.equal({ square:direction(corner, world:get("3,2")) }, { "northeast", 2 })
  expect.falsy(square:direction(corner, world:get("3,3")))
  expect.equal(square:between(world, corner, world:get("4,1")), { "2,3", "3,2" })
  expect.equal(square:between(world, corner, world:get("1,3")), {})
  expect.falsy(square:between(world, corner, world:get("3,3")))
  expect.equal(square:distance(corner, world:get("4,3")), 3)
  expect.falsy(square:tile(world, 5, 1))
  expect.equal(square:offset(world, corner, 2, -1), "3,3")
end)

scenario("a board may be large, with names that wrap round", function(world)
  local function name(x, y) return "t" .. (y - 1) * 40 + x end
  world:grid(40, 2, { name = name, portals = "none" })
  for _, board in ipairs { shapes.board { name = name }, shapes.board { name = false } } do
    expect.equal(board:area(world, "t40", "box"), { "t39", "t79", "t80" })
    expect.equal(board:area(world, "t41", "cross"), { "t1", "t42" })
  end
  expect.fails(function() square:area(world, "t1", "box") end, "does not give 't1' for x = 1")
end)

scenario("bad settings are named", function(world)
  expect.fails(function() shapes.board { allies = "jump" } end, "allies must be one of block")
  expect.fails(function() shapes.board { alies = "hop" } end, "not 'alies'")
  expect.fails(function() square:moves(world, world:thing("lost"), "box") end, "not on the grid")
end)
