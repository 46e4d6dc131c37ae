-- The world as one viewer believes it to be. A stat of somebody else is secret unless it is listed
-- here, so a new one cannot leak by being forgotten.
local game = require "elsewhen"
local cast = require "cast"
local figures = require "figures"
local memory = require "memory"

local PUBLIC = {
  kind = true, type = true, title = true, role = true, house = true, might = true, location = true,
}
local PLAIN_TO_SEE = {
  lore = true, hungry = true, tired = true, hurt = true, cowed = true, keen = true, carrying = true,
}
local HEADS_OWN = {
  student = { lore = true, class = true, class_at = true },
  staff = { heading = true },
}
local PUBLIC_OF_HEAD = { kind = true, type = true, title = true, charter = true }

---@param world World
---@param entity Entity
---@param is_shown fun(stat: string): boolean?
local function keep_only(world, entity, is_shown)
  local secrets = {}
  for stat in pairs(entity) do
    if not is_shown(stat) and stat:sub(1, 1) ~= "_" then
      secrets[#secrets + 1] = stat
    end
  end
  world:hide(entity, secrets)
end

---@param viewer Entity
---@param world World
local function hide_plans_of_others(viewer, world)
  for _, plan in ipairs(world:all("plan")) do
    local subject = plan.subject
    local is_ordered = plan.type == "timetable" or (subject and subject.type == "staff")
    if subject ~= viewer and not (is_ordered and viewer.name == "head") then
      world:hide(plan)
    end
  end
end

---@param world World
local function hide_affairs_of_head(world)
  local head = world:get("head")
  keep_only(world, head, function(stat) return PUBLIC_OF_HEAD[stat] end)
  for name in pairs(figures) do
    world:hide(head, "_figure:" .. name)
  end
  -- A change of points would tell who has just had a lesson, or come up with a relic.
  for _, house in ipairs(world:all("house")) do
    world:hide(house, "points")
  end
end

game.facade("own_affairs", "Plans and friendships are private, but the Head knows what it ordered.",
  function(viewer, world)
    hide_plans_of_others(viewer, world)
    for _, bond in ipairs(world:all("friendship")) do
      if bond.origin ~= viewer and bond.destination ~= viewer then
        world:hide(bond)
      end
    end
    if viewer.name ~= "head" then
      hide_affairs_of_head(world)
    end
    if viewer.type ~= "monster" then
      world:hide(world:get("deep"), "unrest")
    end
  end)

---Turns somebody else into what the viewer sees or recalls of them.
---@param world World
---@param viewer Entity
---@param person Entity
---@param entry Recollection?
---@param sight table<Entity, true>
local function show_as_known(world, viewer, person, entry, sight)
  local in_sight = person.location ~= nil and sight[person.location]
  if person.type == "monster" and not (entry or in_sight) then
    world:hide(person)
    return
  end
  local ordered = viewer.name == "head" and HEADS_OWN[person.type] or {}
  keep_only(world, person, function(stat)
    return PUBLIC[stat] or ordered[stat] or (in_sight and PLAIN_TO_SEE[stat])
  end)
  if in_sight then
    -- The stat is the turn in which it recovers, which would tell when it was beaten.
    person.cowed = person.cowed and true
  else
    local at = entry and entry.at
    local is_plausible = at and not sight[at] and world:get(at.name)
    person.location = is_plausible and at or nil
    person.last_seen = entry and entry.turn
  end
end

game.facade("last_seen", "Those out of sight are where they were last seen, and strangers nowhere.",
  function(viewer, world)
    local known, sight = viewer.memory or {}, memory.sight(world, viewer)
    for _, person in ipairs(cast.everybody(world)) do
      if person ~= viewer then
        show_as_known(world, viewer, person, known[person.name], sight)
      end
    end
  end)

game.facade("known_map", "Caves are as they were last seen, and bounties as they were last read.",
  function(viewer, world)
    local known, sight = viewer.memory or {}, memory.sight(world, viewer)
    local notices = viewer.notices or {}
    for _, cave in ipairs(world:all("cave")) do
      local entry = known[cave.name]
      if viewer.name ~= "head" then
        cave.bounty = notices[cave.name]
      end
      if not (entry or sight[cave]) then
        -- Hiding a place would take along those who are believed to be in it.
        for _, person in ipairs(world:contents(cave)) do
          person.location = nil
        end
        world:hide(cave)
      elseif not sight[cave] then
        cave.relic, cave.worth = entry.relic, entry.worth
        cave.last_seen = entry.turn > 0 and entry.turn or nil
        cave.unexplored = entry.turn == 0 or nil
      end
    end
  end)

-- This is what makes facades stack: `world:as(him)` within `world:as(her)` runs on this memory.
game.facade("other_minds", "A student takes the others to know what they saw or spoke of together.",
  function(viewer, world)
    local minds = {}
    for name, entry in pairs(viewer.type == "student" and viewer.memory or {}) do
      for other in pairs(entry.shared or {}) do
        minds[other] = minds[other] or {}
        minds[other][name] =
          { turn = entry.turn, at = entry.at, relic = entry.relic, worth = entry.worth }
      end
    end
    for _, student in ipairs(world:all("student")) do
      if student ~= viewer then
        student.memory = minds[student.name]
      end
    end
  end)
