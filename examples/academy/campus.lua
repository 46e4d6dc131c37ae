-- The map. The school's places have the type `room`, and the dungeon's the type `cave`.
local campus = {}

local ROOMS = {
  { "dormitory", "the Dormitory", 1, 1 },
  { "refectory", "the Refectory", 1, 3 },
  { "study", "the Study", 2, 1 },
  { "hall", "the Great Hall", 2, 2 },
  { "library", "the Library", 3, 1 },
  { "stairwell", "the Stairwell", 3, 2 },
  { "laboratory", "the Laboratory", 3, 3 },
}

local CAVES = {
  { "cistern", "the Cistern", 4, 2, "the Unspillable Cup", 8 },
  { "garden", "the Garden", 4, 3, "the Patient Lantern", 12 },
  { "ossuary", "the Ossuary", 5, 1, "the Bell That Rings Yesterday", 20 },
  { "grotto", "the Grotto", 5, 2, "the Moon's Spare Key", 16 },
  { "warren", "the Warren", 5, 3, "the Self-Marking Essay", 16 },
  { "vault", "the Vault", 6, 2, "the Founder's Other Hat", 40 },
}

-- The number is the turns that it takes.
local PASSAGES = {
  { "hall", "dormitory", 1 }, { "hall", "refectory", 1 }, { "hall", "study", 1 },
  { "hall", "library", 1 }, { "hall", "laboratory", 1 }, { "hall", "stairwell", 1 },
  { "dormitory", "refectory", 1 }, { "stairwell", "library", 1 },
  { "stairwell", "laboratory", 1 }, { "stairwell", "cistern", 1 }, { "laboratory", "garden", 2 },
  { "cistern", "garden", 1 }, { "cistern", "ossuary", 1 }, { "cistern", "grotto", 2 },
  { "garden", "warren", 1 }, { "warren", "grotto", 1 }, { "ossuary", "vault", 2 },
  { "grotto", "vault", 2 },
}

---@param world World
function campus.build(world)
  for _, room in ipairs(ROOMS) do
    world:place(room[1], { type = "room", title = room[2], x = room[3], y = room[4] })
  end
  for _, cave in ipairs(CAVES) do
    world:place(cave[1], {
      type = "cave", title = cave[2], x = cave[3], y = cave[4], relic = cave[5], worth = cave[6],
    })
  end
  for _, passage in ipairs(PASSAGES) do
    world:connect(passage[1], passage[2], { length = passage[3] })
  end
end

---@param person Entity
---@return boolean
function campus.in_school(person)
  return person.location ~= nil and person.location.type == "room"
end

---The others of a type who are where the person is.
---@param world World
---@param person Entity
---@param type string
---@return Entity[]
function campus.company(world, person, type)
  local found = {}
  if person.location then
    for _, other in ipairs(world:contents(person.location)) do
      if other ~= person and other.type == type then
        found[#found + 1] = other
      end
    end
  end
  return found
end

---The quickest way and the turns that it takes, or nil.
---@param world World
---@param from Entity?
---@param to Entity
---@param forbidden (Entity[]|fun(place: Entity): boolean)?
---@return Entity[]?, number?
function campus.way(world, from, to, forbidden)
  if from and from.kind == "place" then
    return world:path(from, to, { cost = "length", forbidden = forbidden })
  end
end

---@param world World
---@param person Entity
---@param type "journey"|"timetable"
---@return Entity?
function campus.plan_of(world, person, type)
  for _, plan in ipairs(world:plans(person)) do
    if plan.type == type then
      return plan
    end
  end
end

---Calls off the person's journey, if there is one.
---@param world World
---@param person Entity
function campus.halt(world, person)
  local journey = campus.plan_of(world, person, "journey")
  if journey then
    world:destroy(journey)
  end
  person.heading, person.errand = nil, nil
end

return campus
