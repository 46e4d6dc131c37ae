-- Scenarios in which only the people who matter take part.
local test = require "elsewhen.test"
local campus = require "campus"
local cast = require "cast"
local memory = require "memory"

local scene = {}

---Declares a scenario at bell 1, with no stories, plans, lessons or memories of people. `places`
---says where each person is, as in "wren hall, gnash cistern", and all others are removed. The
---body gets the world, and a table of the entities by name.
function scene.of(name, places, body)
  test.scenario(name, { options = { stories = false } }, function(world)
    local wanted = {}
    for person, place in places:gmatch("(%a+) (%a+)") do
      wanted[person] = place
    end
    for _, plan in ipairs(world:all("plan")) do
      world:destroy(plan)
    end
    for _, person in ipairs(cast.everybody(world)) do
      if wanted[person.name] then
        campus.halt(world, person)
        person.location, person.class, person.class_at = wanted[person.name], nil, nil
        if person.type == "student" then
          person.memory, person.curiosity, person.hunger = nil, 0, 0
        end
      else
        world:destroy(person)
      end
    end
    world:get("head").memory = nil
    memory.look_around(world)
    body(world, setmetatable({}, { __index = function(_, key) return world:get(key) end }))
  end)
end

function scene.wait(world, turns)
  for _ = 1, turns do
    world:play("end")
  end
end

---Ends turns until the condition holds, which it must within that many.
function scene.wait_for(world, most, condition)
  for _ = 1, most do
    world:play("end")
    if condition() then
      return
    end
  end
  error(("it did not happen within %d turns"):format(most), 2)
end

---Keeps monsters from going anywhere.
function scene.ground_monsters(world)
  world:get("rule:monster_decides").enabled = false
end

---Keeps students and monsters from going anywhere.
function scene.ground(world)
  world:get("rule:student_decides").enabled = false
  scene.ground_monsters(world)
end

---Every stat that the viewer sees, by entity.
function scene.picture(world, viewer)
  return world:as(viewer, function()
    local picture = {}
    for _, kind in ipairs { "world", "place", "portal", "thing", "character", "plan" } do
      for _, entity in ipairs(world:all(kind)) do
        for stat, value in pairs(entity) do
          picture[entity.name .. "." .. stat] = value
        end
      end
    end
    return picture
  end)
end

return scene
