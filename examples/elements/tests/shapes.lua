local scene = require "tests.support.scene"

local REACH_FROM_D4 = {
  ember = "d2 d3 d5 d6 b4 c4 e4 f4",
  minnow = "b2 c3 e5 f6 b6 c5 e3 f2",
  hound = "c2 e2 b3 f3 b5 f5 c6 e6",
  falcon = "b1 f1 a2 g2 a6 g6 c3 e3 c5 e5", -- Undine on d7 bars the way to b7 and f7.
  torch = "d2 d3 d5 d6 b4 c4 e4 f4 b2 c3 e5 f6 b6 c5 e3 f2",
  lamp = "d2 d3 d5 d6 b4 c4 e4 f4 c3 e3 c5 e5",
  kraken = "b2 c2 d2 e2 f2 b3 c3 d3 e3 f3 b4 c4 e4 f4 b5 c5 d5 e5 f5 b6 c6 d6 e6 f6",
  tornado = "b2 c2 d2 e2 f2 b3 f3 b4 f4 b5 f5 b6 c6 d6 e6 f6",
  dragon = "d2 d3 d5 d6 d7 a4 b4 c4 e4 f4 g4 c3 e3 c5 e5",
  cloud = "b2 d2 f2 c3 e3 b4 f4 c5 e5 b6 d6 f6",
  crab = "c2 e2 b3 d3 f3 c4 e4 b5 d5 f5 c6 e6",
}

for piece, tiles in pairs(REACH_FROM_D4) do
  scene.of("The shape of " .. piece, { sun = piece .. " d4" }, function()
    scene.reaches(piece .. "1", tiles)
  end)
end

scene.of("A signature piece takes one step", {}, function()
  scene.reaches("salamander1", "c1 e1 c2 d2 e2")
end)

scene.of("Enemies block, and allies are hopped", { sun = "ember d4, torch c4", moon = "crab e4" },
  function()
    scene.reaches("ember1", "d2 d3 d5 d6 b4 e4")
  end)
