local test = require "elsewhen.test"
local friends = require "friends"
local memory = require "memory"
local scene = require "tests.support.scene"
local expect = test.expect

scene.of("A belief goes stale until the place is seen again", "wren cistern, gnash cistern",
  function(world, the)
    local function believed()
      return world:as(the.wren, function()
        return { at = the.gnash.location or "nowhere", relic = the.cistern.relic or "none" }
      end)
    end
    the.wren.location, the.gnash.location, the.cistern.relic = "hall", "vault", nil
    expect.equal(believed(), { at = "cistern", relic = "the Unspillable Cup" })
    the.wren.location = "cistern"
    expect.equal(believed(), { at = "nowhere", relic = "none" })
  end)

scene.of("The Head sees the school, and what staff see", "odo ossuary, grum hall, gnash cistern",
  function(world, the)
    local seen = scene.picture(world, the.head)
    expect.has(seen, { ["cistern.unexplored"] = true, ["grum.location"] = "hall" })
    for _, secret in ipairs { "odo.location", "gnash.kind", "ossuary.kind", "cistern.relic" } do
      expect.falsy(seen[secret], secret)
    end
    the.grum.location = "cistern"
    expect.has(scene.picture(world, the.head), { ["gnash.might"] = 12, ["cistern.worth"] = 8 })
  end)

scene.of("What she thinks he knows is what they saw together, not what he knows",
  "wren cistern, odo cistern, gnash cistern, blip garden", function(world, the)
    the.wren.location, the.odo.location = "library", "garden"
    memory.look_around(world)
    the.odo.location = "hall"
    local function known()
      return { gnash = the.gnash ~= nil, blip = the.blip ~= nil }
    end
    expect.equal(world:as(the.odo, known), { gnash = true, blip = true })
    the.wren.location, the.blip.location = "study", "study"
    memory.look_around(world)
    expect.equal(world:as(the.wren, known), { gnash = true, blip = true })
    expect.equal(world:as(the.wren, function() return world:as(the.odo, known) end),
      { gnash = true, blip = false })
  end)

scene.of("A bounty is unknown below until the notices are read", "odo cistern", function(world, the)
  scene.ground(world)
  world:play("bounty on garden of 5", "end")
  expect.falsy(scene.picture(world, the.odo)["garden.bounty"])
  the.odo.location = "stairwell"
  world:play("end")
  expect.equal(scene.picture(world, the.odo)["garden.bounty"], 5)
end)

local SECRETS = {
  whereabouts = function(_, the) the.odo.location, the.gnash.location = "grotto", "vault" end,
  plans = function(world, the) world:travel(the.odo, the.vault) end,
  memories = function(_, the) memory.hear_of(the.tamsin, { the.vault }) end,
  friendships = function(world, the) friends.bind(world, the.odo, the.tamsin) end,
  relics = function(_, the) the.cistern.relic, the.vault.worth = nil, 1 end,
  wounds = function(_, the) the.odo.hurt, the.odo.carrying = true, "a hat" end,
  natures = function(_, the) the.tamsin.greed, the.tamsin.new_stat = 9, 1 end,
  moods = function(_, the) the.deep.unrest, the.gnash.keen = 2, true end,
}

for secret, change in pairs(SECRETS) do
  scene.of(("Others' %s make no difference to a picture, or to the moves"):format(secret),
    "wren hall, tamsin hall, odo warren, gnash ossuary, grum study", function(world, the)
      local wrens, heads = scene.picture(world, the.wren), scene.picture(world, the.head)
      local moves = test.moves()
      change(world, the)
      expect.equal(scene.picture(world, the.wren), wrens)
      expect.equal(scene.picture(world, the.head), heads)
      expect.equal(test.moves(), moves)
    end)
end

scene.of("Students see neither the Head's affairs nor the staff's orders", "wren hall, grum study",
  function(world, the)
    local before = scene.picture(world, the.wren)
    world:play("send grum to cistern", "bounty on cistern of 20")
    the.head.renown, the.newt.points = 5, 5
    expect.equal(scene.picture(world, the.wren), before)
    world:count(the.head, "relics")
    expect.falsy(world:as(the.wren, function() return the.head["_figure:relics"] end))
    expect.equal(world:as(the.head, function() return world:figure(the.head, "relics") end), 1)
    expect.equal(world:as(the.head, function() return #world:plans(the.grum) end), 1)
  end)
