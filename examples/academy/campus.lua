-- The map. The school's places have the type `room`, and the dungeon's the type `cave`.
local campus = {}

local ROOMS = {
  { name = "dormitory", title = "the Dormitory", x = 1, y = 1 },
  { name = "refectory", title = "the Refectory", x = 1, y = 3 },
  { name = "study", title = "the Study", x = 2, y = 1 },
  { name = "hall", title = "the Great Hall", x = 2, y = 2 },
  { name = "library", title = "the Library", x = 3, y = 1 },
  { name = "stairwell", title = "the Stairwell", x = 3, y = 2 },
  { name = "laboratory", title = "the Laboratory", x = 3, y = 3 },
}

local CAVES = {
  { name = "cistern", title = "the Cistern", x = 4, y = 2,
    relic = "the Unspillable Cup", worth = 8 },
  { name = "garden", title = "the Garden", x = 4, y = 3,
    relic = "the Patient Lantern", worth = 12 },
  { name = "ossuary", title = "the Ossuary", x = 5, y = 1,
    relic = "the Bell That Rings Yesterday", worth = 20 },
  { name = "grotto", title = "the Grotto", x = 5, y = 2,
    relic = "the Moon's Spare Key", worth = 16 },
  { name = "warren", title = "the Warren", x = 5, y = 3,
    relic = "the Self-Marking Essay", worth = 16 },
  { name = "vault", title = "the Vault", x = 6, y = 2,
    relic = "the Founder's Other Hat", worth = 40 },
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
    world:place(room.name, { type = "room", title = room.title, x = room.x, y = room.y })
  end
  for _, cave in ipairs(CAVES) do
    world:place(cave.name, {
      type = "cave", title = cave.title, x = cave.x, y = cave.y,
      relic = cave.relic, worth = cave.worth,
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
---@param type_name string
---@return Entity[]
function campus.company(world, person, type_name)
  local found = {}
  if person.location then
    for _, other in ipairs(world:contents(person.location)) do
      if other ~= person and other.type == type_name then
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
---@return Entity[]? places
---@return number? turns
function campus.way(world, from, to, forbidden)
  if from and from.kind == "place" then
    return world:path(from, to, { cost = "length", forbidden = forbidden })
  end
end

---@param world World
---@param person Entity
---@param type_name "journey"|"timetable"
---@return Entity?
function campus.plan_of(world, person, type_name)
  for _, plan in ipairs(world:plans(person)) do
    if plan.type == type_name then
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
