-- How students and monsters decide. Within what they believe, they rehearse each errand by the
-- game's own rules, and set off on the one that leaves them best pleased.
local game = require "elsewhen"
local campus = require "campus"
local friends = require "friends"
local memory = require "memory"

---@class Errand
---@field goal Entity
---@field why string
---@field back Entity? Where it goes on to, for the errand to pay.
---@field appeal number? What it is worth besides its outcome.

---@alias Pleasure fun(self: Entity, world: World, turns: number): number

-- The pleasure that each turn of walking takes away.
local WEARINESS = 0.5

---Walks to the goal, and lets the rules run wherever something might happen.
---@param self Entity
---@param world World
---@param goal Entity
---@param avoided Entity[]
---@return number? turns, Entity? mishap The place on the way where it came to grief.
local function walk(self, world, goal, avoided)
  local way, turns = campus.way(world, self.location, goal, avoided)
  local mishap
  for index, place in ipairs(way or {}) do
    if index > 1 or #way == 1 then
      local was_well = not (self.hurt or self.cowed)
      self.location = place
      if place == goal or #world:contents(place) > 1 then
        world:emit("rehearsal", self)
        world:settle()
      end
      if was_well and (self.hurt or self.cowed) and place ~= goal then
        mishap = mishap or place
      end
    end
  end
  return way and turns, mishap
end

---@param self Entity
---@param world World
---@param errand Errand
---@param pleasure Pleasure
---@param avoided Entity[]
---@return number? score, Entity? mishap
local function rehearse(self, world, errand, pleasure, avoided)
  return world:imagine(function()
    local turns, mishap = walk(self, world, errand.goal, avoided)
    if not turns then
      return nil
    end
    turns = turns + (errand.back and walk(self, world, errand.back, avoided) or 0)
    local score = pleasure(self, world, math.max(turns, 1)) - turns * WEARINESS
    return score + (errand.appeal or 0), mishap
  end)
end

---Chooses among the errands, and sets off. One that goes wrong on the way is tried by a detour.
---@param self Entity
---@param world World
---@param errands fun(): Errand[] Called within its beliefs.
---@param pleasure Pleasure
local function decide(self, world, errands, pleasure)
  local best, detour = world:as(self, function()
    local chosen, around, highest = nil, nil, -math.huge
    for _, errand in ipairs(errands()) do
      local score, mishap = rehearse(self, world, errand, pleasure, {})
      if score and score > highest then
        chosen, around, highest = errand, nil, score
      end
      score = mishap and rehearse(self, world, errand, pleasure, { mishap })
      if score and score > highest then
        chosen, around, highest = errand, mishap, score
      end
    end
    return chosen, around
  end)
  if not best or best.goal == self.location then
    campus.halt(world, self)
  elseif best.goal ~= self.heading or detour then
    local is_unknown = memory.unknown_to(world, self)
    world:travel(self, best.goal, {
      forbidden = function(place) return place == detour or is_unknown(place) end,
    })
    self.heading, self.errand = best.goal, best.why
  end
end

---@param self Entity
---@param world World
---@return Errand[]
local function errands_of_student(self, world)
  local errands = { { goal = self.location, why = "to stay" } }
  local function add(goal, why, appeal, back)
    if goal then
      errands[#errands + 1] = { goal = goal, why = why, appeal = appeal, back = back }
    end
  end
  local hall = world:get("hall")
  add(self.class, "for a lesson")
  add(world:get("refectory"), "in search of a meal")
  add(world:get("dormitory"), self.hurt and "to lie down" or "to sleep")
  for _, member in ipairs(self.hurt and world:all("staff") or {}) do
    add(member.role == "matron" and member.location, "to see the matron")
  end
  add(self.report and hall, "to claim the bounty")
  add(not campus.in_school(self) and hall, "to get out of the dark")
  for _, cave in ipairs(world:all("cave")) do
    if cave.bounty and not self.report then
      add(cave, "to earn the bounty", 0, hall)
    elseif cave.unexplored and (self.curiosity or 0) > 0 and not self.hurt then
      add(cave, "just to see what is there", self.curiosity)
    end
  end
  for _, friend in ipairs(friends.of(world, self)) do
    add(friend.location ~= self.location and friend.location,
      "to look for " .. (friend.title or friend.name))
  end
  return errands
end

---@type Pleasure
local function pleasure_of_student(self, world, turns)
  local pleasure = (self.purse or 0) * (self.greed or 1)
    - (self.hunger or 0) * 0.4 - (self.hungry and 4 or 0)
    - (self.fatigue or 0) * 0.4 - (self.tired and 4 or 0)
    - (self.hurt and 50 or 0) - (self.report and 6 or 0)
    - (campus.in_school(self) and 0 or 3)
    + (#friends.present(world, self) > 0 and 1.5 or 0)
  if self.class then
    local way, further = campus.way(world, self.location, self.class)
    if way and world.turn + turns + further <= self.class_at then
      pleasure = pleasure + (self.diligence or 10) + (further == 0 and 3 or 0)
    end
  end
  return pleasure
end

game.prereq("own_master", "It is somewhere, and has not been sent on a journey by another hand.",
  function(self, world)
    local journey = campus.plan_of(world, self, "journey")
    return self.location ~= nil and (not journey or journey.goal == self.heading)
  end)

game.action("choose_errand", "Rehearse lessons, needs, bounties and visits, and go for the best.",
  function(self, world)
    decide(self, world, function() return errands_of_student(self, world) end, pleasure_of_student)
  end)

game.rule("student_decides", {
  on = "student", priority = 20,
  watch = { "restless", "hungry", "tired", "hurt", "class", "notices", "report" },
  prereqs = { "own_master" }, actions = { "choose_errand" },
})

---@type Pleasure
local function pleasure_of_monster(self)
  return (self.purse or 0) - (self.cowed and 20 or 0)
end

game.prereq("at_large", "It is awake and going nowhere.", function(self, world)
  return not self.torpid and not campus.plan_of(world, self, "journey")
end)

---A stroll to a cave next door or back to its lair, and perhaps a raid on the study.
---@param self Entity
---@param world World
---@return Errand[]
local function outings_of_monster(self, world)
  local outings = { { goal = self.lair, why = "to go home", appeal = 2 } }
  for _, cave in ipairs(world:neighbours(self.location)) do
    if cave.type == "cave" then
      outings[#outings + 1] = { goal = cave, why = "on the prowl", appeal = world:random(0, 4) }
    end
  end
  if self.might and world:chance(0.3 + 0.2 * world:get("deep").unrest) then
    outings[#outings + 1] = { goal = world:get("study"), why = "with an empty sack" }
  end
  return outings
end

---What it would like to do now, whether or not it knows the way.
---@param self Entity
---@param world World
---@return Errand[]
local function wishes_of_monster(self, world)
  if self.cowed then
    return self.lair ~= self.location and { { goal = self.lair, why = "in a hurry" } } or {}
  elseif self.keen and world:chance(0.5) then
    return {
      { goal = self.location, why = "to wait" },
      { goal = world:get("study"), why = "to ask for a place", appeal = 10 },
    }
  elseif campus.in_school(self) and not self.keen then
    return { { goal = self.lair, why = "to go home" } }
  elseif world:chance(0.2) then
    return outings_of_monster(self, world)
  end
  return {}
end

game.action("prowl", "Now and then, rehearse a stroll, a raid or an application, and go.",
  function(self, world)
    local errands = {}
    for _, wish in ipairs(wishes_of_monster(self, world)) do
      if wish.goal and not memory.unknown_to(world, self)(wish.goal) then
        errands[#errands + 1] = wish
      end
    end
    if #errands > 0 then
      decide(self, world, function() return errands end, pleasure_of_monster)
    end
  end)

game.rule("monster_decides", {
  on = "monster", priority = 10, prereqs = { "at_large", "own_master" }, actions = { "prowl" },
})
