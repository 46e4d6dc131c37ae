-- What each person has seen or been told. facades.lua turns it into a world.
--
-- The stat `memory` maps a name to a recollection. The school and its members need none to be
-- known of, but a cave or a monster does.
local game = require "elsewhen"
local campus = require "campus"
local cast = require "cast"

---@class Recollection
---@field turn integer When it was seen; 0 for a cave that is only heard of.
---@field at Entity? Where a person was.
---@field relic string? What lay in a cave.
---@field worth integer?
---@field shared table<string, true>? The students who are known to know it too.

local memory = {}

local HEARD_OF = { turn = 0 }

---The places that a viewer sees now. The Head has the portraits on the school's walls, and the
---staff's speaking-stones.
---@param world World
---@param viewer Entity
---@return table<Entity, true>
function memory.sight(world, viewer)
  local sight = {}
  if viewer.name == "head" then
    for _, room in ipairs(world:all("room")) do
      sight[room] = true
    end
    for _, member in ipairs(world:all("staff")) do
      sight[member.location or member] = true
    end
  elseif viewer.location then
    sight[viewer.location] = true
  end
  return sight
end

---@param person Entity
---@return table<string, Recollection> copy To change, and assign again.
function memory.of(person)
  return table.copy(person.memory or {})
end

---A test for the `forbidden` of a path: the caves that the person has never heard of.
---@param world World
---@param person Entity
---@return fun(place: Entity): boolean
function memory.unknown_to(world, person)
  local known, sight = person.memory or {}, memory.sight(world, person)
  return function(place)
    return place.type == "cave" and not known[place.name] and not sight[place]
  end
end

---Teaches that these places exist, and nothing about them.
---@param person Entity
---@param places Entity[]
function memory.hear_of(person, places)
  local known = memory.of(person)
  for _, place in ipairs(places) do
    if place.type == "cave" then
      known[place.name] = known[place.name] or HEARD_OF
    end
  end
  person.memory = known
end

---Passes on what the teller recalls of these names, where it is fresher than the listener's.
---@param teller Entity
---@param listener Entity
---@param names string[]
function memory.tell(teller, listener, names)
  local told, heard = memory.of(teller), memory.of(listener)
  for _, name in ipairs(names) do
    local entry, own = table.copy(told[name]), heard[name]
    entry.shared = table.copy(entry.shared or {})
    entry.shared[listener.name] = true
    told[name] = entry
    if not own or own.turn < entry.turn then
      -- The listener cannot tell who else knows.
      heard[name] = table.copy(entry)
      heard[name].shared = { [teller.name] = true }
    end
  end
  teller.memory, listener.memory = told, heard
end

---The names of the caves and monsters that the person recalls.
---@param world World
---@param person Entity
---@return string[]
function memory.of_the_dungeon(world, person)
  local names = {}
  for name in pairs(person.memory or {}) do
    local entity = world:get(name)
    if entity and (entity.type == "cave" or entity.type == "monster") then
      names[#names + 1] = name
    end
  end
  return names
end

---What anybody in a place takes in: recollections by name, and the caves that its exits lead to.
---@param world World
---@param place Entity
---@return { seen: table<string, Recollection>, beyond: string[] }
local function view_of(world, place)
  local seen, beyond, witnesses = {}, {}, nil
  local people = world:contents(place)
  for _, person in ipairs(people) do
    if person.type == "student" then
      witnesses = witnesses or {}
      witnesses[person.name] = true
    end
  end
  for _, person in ipairs(people) do
    seen[person.name] =
      { turn = world.turn, at = place, shared = person.type == "monster" and witnesses or nil }
  end
  if place.type == "cave" then
    -- The set-up is turn 0, which stands for a cave that is only heard of.
    seen[place.name] = {
      turn = math.max(world.turn, 1), relic = place.relic, worth = place.worth, shared = witnesses,
    }
  end
  for _, next_door in ipairs(place.kind == "place" and world:neighbours(place) or {}) do
    if next_door.type == "cave" then
      beyond[#beyond + 1] = next_door.name
    end
  end
  return { seen = seen, beyond = beyond }
end

---@param world World
---@param viewer Entity
---@param views table<Entity, table> The views that have been worked out so far.
---@return Entity? stranger A monster that it sees for the first time.
local function take_in(world, viewer, views)
  local known, sight, stranger = memory.of(viewer), memory.sight(world, viewer), nil
  for name, entry in pairs(known) do
    if entry.at and sight[entry.at] then
      known[name] = { turn = entry.turn, shared = entry.shared }
    end
  end
  for place in pairs(sight) do
    views[place] = views[place] or view_of(world, place)
    for name, entry in pairs(views[place].seen) do
      if not known[name] and world:get(name).type == "monster" then
        stranger = world:get(name)
      end
      known[name] = entry
    end
    for _, name in ipairs(views[place].beyond) do
      known[name] = known[name] or HEARD_OF
    end
  end
  known[viewer.name] = nil
  viewer.memory = known
  return stranger
end

---Lets those who see a cave notice a change at once, as they may be gone by the next bell.
---@param world World
---@param cave Entity
function memory.notice(world, cave)
  local entry, onlookers = view_of(world, cave).seen[cave.name], table.copy(world:contents(cave))
  local head = world:get("head")
  onlookers[#onlookers + 1] = memory.sight(world, head)[cave] and head or nil
  for _, onlooker in ipairs(onlookers) do
    local known = memory.of(onlooker)
    known[cave.name] = entry
    onlooker.memory = known
  end
end

---Brings everybody's memory up to date with what is before their eyes.
---@param world World
---@return { student: Entity, monster: Entity }[] meetings With monsters that are new to them.
function memory.look_around(world)
  local views, meetings = {}, {}
  take_in(world, world:get("head"), views)
  for _, person in ipairs(cast.everybody(world)) do
    local stranger = take_in(world, person, views)
    if stranger and person.type == "student" then
      meetings[#meetings + 1] = { student = person, monster = stranger }
    end
  end
  return meetings
end

game.action("look_around", "Everybody remembers who and what is in sight.", function(_, world)
  for _, meeting in ipairs(memory.look_around(world)) do
    world:emit("met", meeting.student, meeting.monster)
  end
end)

game.rule("look_around", { priority = 80, actions = { "look_around" } })

game.action("take_note", "Think again, having met a new monster.", function(self, world, monster)
  self.met = monster
  self.restless = world.turn
end)

game.rule("first_meeting", { on = "student", when = "met", actions = { "take_note" } })

game.trigger("back_from_below", "It has come from a cave into the school.", function(self, _, way)
  return way.from ~= nil and way.from.type == "cave" and campus.in_school(self)
end)

game.action("debrief", "Tell the Head all about the dungeon.", function(self, world)
  memory.tell(self, world:get("head"), memory.of_the_dungeon(world, self))
end)

game.rule("debrief", {
  on = "student", when = "moved", triggers = { "back_from_below" }, actions = { "debrief" },
})

return memory
