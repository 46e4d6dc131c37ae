local test = require "elsewhen.test"
local ailib = require "elsewhen.ailib"
local scenario, expect = test.scenario, test.expect

local OVER_LAND = { forbidden = function(tile) return tile.type == "lake" end }

-- How much land is closest to each start. Ties are shared.
local function shares_of(walks)
  local shares = {}
  for tile in pairs(walks[1]) do
    local least, closest = math.huge, {}
    for index, steps in ipairs(walks) do
      if steps[tile] < least then least, closest = steps[tile], {} end
      if steps[tile] == least then closest[#closest + 1] = index end
    end
    for _, index in ipairs(closest) do shares[index] = (shares[index] or 0) + 1 / #closest end
  end
  return shares
end

for _, map in ipairs { "lakeland", "crater" } do
  for count = 2, 8 do
    scenario(("%s has fair starts for %d"):format(map, count),
      { options = { map = map, players = count } },
      function(world)
        local plants, walks, nearest = world:all("plant"), {}, {}
        local land = #world:all("place") - #world:all("lake")
        expect.equal({ #world.players, #plants }, { count, count })
        for index, plant in ipairs(plants) do
          expect.equal(#world:members(plant.owner), 4, "land on every side")
          local steps, reached = ailib.flood(world, plant.location, OVER_LAND)
          expect.equal(#reached, land, "land that can be walked to")
          walks[index], nearest[index] = steps, math.huge
          for _, rival in ipairs(plants) do
            if rival ~= plant then
              nearest[index] = math.min(nearest[index], steps[rival.location])
            end
          end
          expect.equal(nearest[index], nearest[1], "the walk to the nearest rival")
        end
        local tolerance = 8 % count == 0 and 1e-9 or 0.13
        for index, share in ipairs(shares_of(walks)) do
          expect.truthy(math.abs(share * count / land - 1) < tolerance,
            ("%s is closest to %.1f of %d tiles"):format(plants[index].owner.name, share, land))
        end
      end)
  end
end

scenario("teams alternate in turn, and start side by side",
  { options = { players = 4, teams = 2 } },
  function(world)
    local teams, owners = {}, {}
    for seat, tile in ipairs { "c3", "m3", "m13", "c13" } do
      teams[seat], owners[seat] = world.players[seat].team, world:at(tile).owner
    end
    expect.equal(teams, { "sun", "moon", "sun", "moon" })
    expect.equal(owners, { "red", "yellow", "blue", "green" })
  end)

scenario("a flood adds a lake with its shores", { options = { players = 6 } }, function(world)
  expect.equal({ world:get("j7").type, world:get("j7").shore }, { "lake", "nesw" })
end)

scenario("a flood is only for its number of players", { options = { players = 4 } }, function(world)
  expect.truthy(world:get("j7").type ~= "lake")
end)
