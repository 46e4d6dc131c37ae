-- A student's day: the bell, needs, the timetable and lessons, and the houses' own rules.
--
-- A rule that also hears "rehearsal" takes part when somebody imagines an errand (errands.lua).
local game = require "elsewhen"
local campus = require "campus"
local cast = require "cast"
local clock = require "clock"

local PECKISH, HUNGRY, DROWSY, TIRED = 5, 9, 7, 12
local NOW_OR_IMAGINED = { "turn", "rehearsal" }

---@param world World
---@param student Entity
local function pass_an_hour(world, student)
  cast.add(student, "hunger", 1)
  cast.add(student, "fatigue", 1)
  student.hungry = student.hunger >= HUNGRY or nil
  student.tired = student.fatigue >= TIRED or nil
  local is_at_rest = not campus.plan_of(world, student, "journey")
  if is_at_rest and (student.heading or world.turn % 3 == 0) then
    student.restless = world.turn
  end
end

game.action("ring_bell", "Time passes: needs grow, frights fade and the idle grow restless.",
  function(school, world)
    school.hour = ("Term %d, day %d, bell %d"):format(clock.term(world),
      (clock.day(world) - 1) % world.options.days + 1, clock.bell(world))
    for _, person in ipairs(cast.everybody(world)) do
      if person.type == "student" then
        pass_an_hour(world, person)
      elseif (person.cowed or math.huge) <= world.turn then
        person.cowed = nil
      end
      if person.heading and not campus.plan_of(world, person, "journey") then
        person.heading, person.errand = nil, nil
      end
    end
  end)

game.rule("bell", { priority = 100, actions = { "ring_bell" } })

game.trigger("at_bell(n)", "It is bell {n} of the day.", function(_, world, _, n)
  return clock.bell(world) == n
end)

game.trigger("in(room)", "It is in the {room}.", function(self, _, _, room)
  return self.location ~= nil and self.location.name == room
end)

game.trigger("with(role)", "The {role} is here, and at work.", function(self, world, _, role)
  return cast.at_hand(world, self, role) ~= nil
end)

game.prereq("is(state)", "It is {state}.", function(self, _, _, state)
  return self[state] ~= nil
end)

game.prereq("is_not(state)", "It is not {state}.", function(self, _, _, state)
  return not self[state]
end)

game.prereq("peckish", "It could eat.", function(self)
  return (self.hunger or 0) >= PECKISH
end)

game.action("eat", "Eat, and be hungry no more.", function(self, world)
  self.hunger, self.hungry = 0, nil
  world:emit("dined", self)
end)

game.rule("meal", {
  on = "student", when = NOW_OR_IMAGINED, priority = 50,
  triggers = { "in(refectory)" }, prereqs = { "peckish" }, actions = { "eat" },
})

game.prereq("drowsy", "It could sleep, or is hurt.", function(self)
  return self.hurt or (self.fatigue or 0) >= DROWSY
end)

---@param world World
---@param student Entity
local function recover(world, student)
  if student.hurt then
    world:count(world:get("head"), "injuries")
  end
  student.fatigue, student.tired, student.hurt, student.hurt_by = 0, nil, nil, nil
end

game.action("sleep", "Sleep, and wake rested and well.", function(self, world)
  recover(world, self)
end)

game.rule("bed", {
  on = "student", when = NOW_OR_IMAGINED, priority = 50,
  triggers = { "in(dormitory)" }, prereqs = { "drowsy" }, actions = { "sleep" },
})

game.prereq("in_need", "It is hungry, tired or hurt.", function(self)
  return self.hungry or self.tired or self.hurt or false
end)

-- A student who imagines it cannot see the strongbox, and hopes for the best.
game.prereq("in_funds", "The school has 1 gold.", function(_, world)
  return (world:get("head").gold or 1) >= 1
end)

game.action("take_tonic", "For 1 gold, be cured of hunger, tiredness and wounds.",
  function(self, world)
    self.hunger, self.hungry = 0, nil
    recover(world, self)
    cast.add(world:get("head"), "gold", -1)
  end)

game.rule("tonic", {
  on = "student", when = NOW_OR_IMAGINED, priority = 45,
  triggers = { "with(matron)" }, prereqs = { "in_need", "in_funds" }, actions = { "take_tonic" },
})

game.action("post_timetable", "Plan each member's two lessons of the day.", function(house, world)
  local morning = house.classroom
  local afternoon = world:get(clock.day(world) % 2 == 1 and "library" or "laboratory")
  local first = world.turn - clock.bell(world) + clock.MORNING_LESSON
  local second = world.turn - clock.bell(world) + clock.AFTERNOON_LESSON
  for _, student in ipairs(world:members(house, "student")) do
    student.class, student.class_at = morning, first
    world:plan {
      subject = student, type = "timetable", title = "Lessons",
      steps = {
        { turn = first, expect = { location = morning }, emit = "lesson",
          set = { class = afternoon, class_at = second } },
        { turn = second, expect = { location = afternoon }, emit = "lesson",
          clear = { "class", "class_at" } },
      },
    }
  end
  house.today = ("%s at bell %d, and %s at bell %d"):format(morning.title, clock.MORNING_LESSON,
    afternoon == morning and "again" or afternoon.title, clock.AFTERNOON_LESSON)
end)

game.rule("timetable", {
  on = "house", priority = 90, triggers = { "at_bell(1)" }, actions = { "post_timetable" },
})

game.action("learn", "Gain 2 lore: 1 more with the professor, 1 less if hungry or tired.",
  function(self, world)
    local gain = 2 + (cast.at_hand(world, self, "professor") and 1 or 0)
      - ((self.hungry or self.tired) and 1 or 0)
    cast.add(self, "lore", gain)
    cast.add(self.house, "points", gain)
    world:count(world:get("head"), "lessons")
  end)

game.rule("lesson", { on = "student", when = "lesson", actions = { "learn" } })

game.trigger("timetable_broken", "The plan was a timetable.", function(_, _, plan)
  return plan.type == "timetable"
end)

game.action("mark_absent", "The day's lessons are lost, and so are 2 house points.",
  function(self, world)
    self.class, self.class_at = nil, nil
    cast.add(self.house, "points", -2)
    world:count(world:get("head"), "absences")
    world:emit("absent", self)
  end)

game.rule("absence", {
  on = "student", when = "plan_cancelled", triggers = { "timetable_broken" },
  actions = { "mark_absent" },
})

game.prereq("lights_out", "It is the day's last bell.", function(_, world)
  return clock.bell(world) == clock.BELLS
end)

game.action("read_late", "Gain 1 lore.", function(self)
  cast.add(self, "lore", 1)
end)

game.rule("moths_read_in_bed", {
  on = { members = "moth" }, priority = 40,
  triggers = { "in(dormitory)" }, prereqs = { "lights_out" }, actions = { "read_late" },
})

game.modifier("newts_fight_dirty", "A member of Newt House has 3 more lore in a fight.", {
  on = { members = "newt" },
  stat = "lore",
  value = function(newt, _, student, lore)
    if student == newt then
      return lore + 3
    end
  end,
})
