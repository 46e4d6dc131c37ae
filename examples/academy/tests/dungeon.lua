local test = require "elsewhen.test"
local friends = require "friends"
local memory = require "memory"
local scene = require "tests.support.scene"
local expect = test.expect

local function arrive(person, place)
  test.act(function() person.location = place end)
end

scene.of("A bounty brings a relic up", "odo stairwell", function(world, the)
  local gold = the.head.gold
  world:play("bounty on cistern of 10")
  scene.wait_for(world, 2, function() return the.odo.carrying end)
  expect.review { "Odo finds the Unspillable Cup in the Cistern" }
  scene.wait_for(world, 2, function() return the.odo.purse == 10 end)
  expect.has(the.head, { gold = gold - 10 + 8, renown = 4 })
  expect.falsy(the.cistern.bounty or the.cistern.relic)
  expect.falsy(the.head.memory.cistern.relic, "the report says that it is gone")
end)

scene.of("A student is hurt by a monster that is too strong", "wren stairwell, gnash cistern",
  function(world, the)
    scene.ground(world)
    arrive(the.wren, the.cistern)
    world:play("end")
    expect.review { "Wren is trounced by Gnash the Goblin" }
  end)

scene.of("A friend and Newt House tip a fight, and the goblin wants to learn",
  "odo stairwell, wren stairwell, gnash cistern", function(world, the)
    scene.ground(world)
    the.odo.lore = 12 - 4 - 3
    arrive(the.odo, the.cistern)
    arrive(the.wren, the.cistern)
    world:play("end")
    expect.review { "Odo sends Gnash the Goblin packing" }
    expect.truthy(the.gnash.keen)
    expect.falsy(the.wren.hurt)
  end)

for lore, wanted in pairs { [2] = "laboratory", [9] = "cistern" } do
  scene.of(("With %d lore, the way past a known goblin is by the %s"):format(lore, wanted),
    "odo cistern, gnash cistern", function(world, the)
      scene.ground_monsters(world)
      the.odo.lore, the.odo.location = lore, "stairwell"
      world:play("bounty on garden of 20", "end", "end")
      expect.has(the.odo, { location = wanted, heading = "garden" })
    end)
end

scene.of("A student walks into a monster that nobody told him of", "odo stairwell, gnash cistern",
  function(world, the)
    scene.ground_monsters(world)
    world:play("bounty on garden of 20", "end", "end")
    expect.has(the.odo, { location = "cistern", hurt = true })
  end)

scene.of("The porter sends a monster home", "grum stairwell, rattle cistern", function(world, the)
  arrive(the.rattle, the.stairwell)
  world:play("end")
  expect.truthy(the.rattle.cowed)
  expect.equal(the.rattle.heading, "ossuary")
end)

scene.of("A fierce monster robs the study once", "gnash study", function(world, the)
  local gold = the.head.gold
  scene.ground(world)
  scene.wait(world, 3)
  expect.equal(the.head.gold, gold - 6)
end)

scene.of("A gentle monster that meets a scholar applies, and can be enrolled",
  "quill cistern, blip garden", function(world, the)
    arrive(the.blip, the.cistern)
    scene.wait_for(world, 18, function() return world:judge("answer newt") end)
    expect.equal(test.moves(), { "answer moth", "answer newt", "answer later", "answer never" })
    world:play("answer newt")
    expect.has(the.blip, { type = "student", house = "newt" })
    expect.equal(world:characters(the.blip), { "newt" })
    expect.truthy(the.head.memory.vault, "it knows the whole dungeon")
    scene.wait_for(world, 10, function() return the.blip.class end)
  end)

scene.of("Unrest brings a letter, and defiance wakes the Wyrm", "wyrm vault", function(world, the)
  test.act(function() the.deep.unrest = 3 end)
  the.head.gold = 11
  world:play("end")
  expect.equal(test.moves(), { "answer defy" }, "the rent is too dear")
  world:play("answer defy")
  expect.falsy(the.wyrm.torpid)
  expect.equal(the.deep.unrest, 0)
end)

scene.of("Friends gossip, once, and others do not",
  "wren cistern, gnash cistern, odo hall, isolde hall", function(world, the)
    scene.ground(world)
    expect.falsy(friends.are(world, the.wren, the.isolde))
    the.wren.location = "stairwell"
    arrive(the.wren, the.hall)
    world:play("end")
    expect.review { "Wren tells Odo that Gnash the Goblin was in the Cistern" }
    expect.equal(the.odo.memory.gnash.at, "cistern")
    expect.falsy(the.isolde.memory.gnash)
    the.wren.said = nil
    arrive(the.isolde, the.study)
    world:play("end")
    expect.falsy(the.wren.said)
  end)

scene.of("Stale gossip is corrected", "wren cistern, odo hall", function(world, the)
  scene.ground(world)
  the.wren.location = "library"
  world:play("end")
  the.cistern.relic, the.odo.location = nil, "cistern"
  world:play("end")
  the.odo.location = "hall"
  arrive(the.wren, the.hall)
  world:play("end")
  expect.review { "Wren tells Odo that the Unspillable Cup lies in the Cistern" }
  expect.falsy(the.wren.memory.cistern.relic or the.odo.memory.cistern.relic)
end)

scene.of("A student who comes up tells the Head", "wren cistern", function(_, the)
  expect.truthy(memory.of(the.wren).ossuary)
  expect.falsy(memory.of(the.head).ossuary)
  arrive(the.wren, the.stairwell)
  expect.truthy(memory.of(the.head).ossuary)
  expect.equal(the.head.memory.cistern.relic, "the Unspillable Cup")
end)
