local test = require "elsewhen.test"
local campus = require "campus"
local scene = require "tests.support.scene"
local expect = test.expect

local PLAIN = { options = { stories = false } }

local function without_monsters(world)
  for _, monster in ipairs(world:all("monster")) do
    world:destroy(monster)
  end
end

test.scenario("A timetable is planned at dawn, and the professor adds to a lesson", PLAIN,
  function(world)
    without_monsters(world)
    local isolde, tamsin = world:get("isolde"), world:get("tamsin")
    local steps = campus.plan_of(world, tamsin, "timetable").steps
    expect.equal({ steps[1].turn, steps[2].turn }, { 4, 6 })
    scene.wait(world, 3)
    expect.has(isolde, { location = "library", lore = 5 + 3 })
    expect.has(tamsin, { location = "laboratory", lore = 3 + 2, class = "library" })
    scene.wait(world, 2)
    expect.has(tamsin, { location = "library", lore = 3 + 2 + 3 })
    expect.falsy(campus.plan_of(world, tamsin, "timetable"))
  end)

test.scenario("Missing the first lesson cancels the second", PLAIN, function(world)
  without_monsters(world)
  local isolde = world:get("isolde")
  scene.wait(world, 2)
  isolde.location = "vault"
  world:play("end")
  expect.review { "Isolde is marked absent from the Library" }
  expect.falsy(campus.plan_of(world, isolde, "timetable"))
  expect.equal(isolde.lore, 5)
  expect.equal(world:figure("head", "absences"), 1)
end)

test.scenario("A big bounty draws the greedy out of class, but not the diligent", PLAIN,
  function(world)
    without_monsters(world)
    world:play("bounty on garden of 20", "end")
    expect.equal(world:get("odo").heading, "garden")
    expect.equal(world:get("isolde").heading, "library")
  end)

scene.of("The hungry go to eat, and the tired to bed", "odo library, isolde stairwell",
  function(world, the)
    the.odo.hunger, the.isolde.fatigue = 8, 11
    world:play("end")
    expect.review {
      "Isolde sets off for the Dormitory to sleep",
      "Odo sets off for the Refectory in search of a meal",
    }
    scene.wait(world, 2)
    expect.equal({ the.odo.hunger, the.isolde.fatigue }, { 0, 0 })
  end)

scene.of("The matron's tonic costs the school 1 gold", "odo hall, sorrel hall", function(world, the)
  local gold = the.head.gold
  the.odo.hurt = true
  world:play("end")
  expect.falsy(the.odo.hurt)
  expect.equal(the.head.gold, gold - 1)
end)

scene.of("Moths read in bed, unlike Newts", "wren dormitory, odo dormitory", function(world, the)
  scene.ground(world)
  scene.wait(world, 9)
  expect.equal({ the.wren.lore, the.odo.lore }, { 4 + 1, 2 })
end)

scene.of("Staff take a passage's length to walk it", "grum laboratory", function(world, the)
  world:play("send grum to garden", "end")
  expect.equal(the.grum.location, "laboratory")
  world:play("end")
  expect.equal(the.grum.location, "garden")
end)

scene.of("Orders are few, and only for places on your map", "grum hall, quill hall", function(world)
  expect.refused("send grum to hall", "new_post")
  expect.refused("send grum to vault")
  expect.refused("bounty on vault of 5")
  expect.cost("bounty on cistern of 10", { gold = 10, orders = 1 })
  world:play("send grum to study", "send quill to study")
  expect.refused("feast", "cost")
  world:play("end")
  expect.legal("feast")
end)

scene.of("Unpaid staff strike", "grum hall", function(world, the)
  the.head.gold = 0
  scene.wait(world, 10)
  expect.refused("send grum to study", "at_work")
  scene.wait(world, 9)
  world:play("answer mention")
  the.head.gold = 6
  world:play("end")
  expect.equal(the.head.gold, 0)
  expect.legal("send grum to study")
end)

scene.of("A feast feeds only those in the school", "odo hall, wren cistern", function(world, the)
  the.odo.hunger, the.wren.hunger = 7, 7
  world:play("feast")
  expect.equal({ the.odo.hunger, the.wren.hunger }, { 0, 7 })
end)

scene.of("A journey that a designer schedules is seen through", "odo dormitory, blip garden",
  function(world, the)
    the.odo.hunger = 20
    world:travel(the.odo, the.vault)
    world:travel(the.blip, the.refectory)
    scene.wait(world, 4)
    expect.equal(the.blip.location, "refectory")
    scene.wait(world, 2)
    expect.equal(the.odo.location, "vault")
    scene.wait_for(world, 9, function() return the.odo.location == the.refectory end)
  end)

scene.of("People may be put anywhere, or nowhere", "odo hall, grum hall, gnash warren",
  function(world, the)
    the.odo.location, the.gnash.location, the.grum.location = nil, nil, "vault"
    expect.refused("send grum to hall", "known_way")
    scene.wait(world, 12)
    the.odo.location = "hall"
    scene.wait_for(world, 3, function() return the.odo.heading end)
  end)
