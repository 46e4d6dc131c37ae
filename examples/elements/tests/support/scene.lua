-- Small set-ups on a board of 7 by 7. Sun is to move, and the signature pieces stand on d1 and d7.
local test = require "elsewhen.test"
local roster = require "roster"

local scene = {}

local function put_all(world, player, pieces)
  for piece_type, tile in (pieces or ""):gmatch("(%a+) (%a%d+)") do
    roster.put(world, world:get(player), piece_type, world:get(tile))
  end
end

---Declares a scenario. `sun` and `moon` list pieces, as in "ember c4, keg d4".
---Sun has `mana`, or else 7.
function scene.of(name, given, body)
  local options = table.copy(given.options or {})
  options.size = options.size or 7
  options.sun_set = given.set or "fire"
  options.sun_gem = given.gem or "emerald"
  options.moon_set = given.moon_set or "water"
  options.moon_gem = given.moon_gem or "emerald"
  test.scenario(name, { options = options }, function(world)
    put_all(world, "sun", given.sun)
    put_all(world, "moon", given.moon)
    local sun = world:get("sun")
    sun.mana = given.mana or 7
    body(world, sun, world:get("moon"))
  end)
end

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

---Hands a player tiles that nobody owns.
function scene.give(world, player, tiles)
  for _, name in ipairs(words(tiles)) do
    world:get(name).owner = player
    player.tiles = player.tiles + 1
  end
end

local function expect_tiles(world, stat, value, tiles)
  local found = {}
  for _, tile in ipairs(world:all("tile")) do
    found[#found + 1] = tile[stat] == value and tile.name or nil
  end
  test.expect.same_items(found, words(tiles), ("the tiles whose %s is %s"):format(stat, value))
  return #found
end

---Expects a player to own exactly these tiles.
function scene.owns(world, player, tiles)
  test.expect.equal(player.tiles, expect_tiles(world, "owner", player, tiles), "the count of tiles")
end

---Expects exactly these tiles to have the mark.
function scene.marked(world, mark, tiles)
  expect_tiles(world, "mark", mark, tiles)
end

---Expects a piece to have exactly these destinations.
function scene.reaches(piece, tiles)
  local found = {}
  for _, move in ipairs(test.moves()) do
    found[#found + 1] = move:match("^move " .. piece .. " to (.+)")
  end
  test.expect.same_items(found, words(tiles), "where " .. piece .. " can go")
end

return scene
