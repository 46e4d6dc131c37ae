-- A bounty is gold on a cave, for the first student who searches it and reports in the hall.
local game = require "elsewhen"
local campus = require "campus"
local cast = require "cast"
local memory = require "memory"

local WORTH_OF_RENOWN = 2

game.trigger("new_notices", "Students in the school have not read the latest notices.",
  function(_, world)
    local caves, readers = world:all("cave"), {}
    for _, student in ipairs(world:all("student")) do
      local read, is_behind = student.notices or {}, false
      for _, cave in ipairs(caves) do
        is_behind = is_behind or cave.bounty ~= read[cave.name]
      end
      if is_behind and campus.in_school(student) then
        readers[#readers + 1] = student
      end
    end
    return #readers > 0 and readers
  end)

game.action("read_notices", "They learn the bounties, and the way to each.",
  function(_, world, readers)
    local unknown = memory.unknown_to(world, world:get("head"))
    for _, reader in ipairs(readers) do
      local notices
      for _, cave in ipairs(world:all("cave")) do
        if cave.bounty then
          notices = notices or {}
          notices[cave.name] = cave.bounty
          memory.hear_of(reader, campus.way(world, reader.location, cave, unknown) or { cave })
        end
      end
      reader.notices = notices
    end
  end)

game.rule("notices", { priority = 35, triggers = { "new_notices" }, actions = { "read_notices" } })

game.trigger("on_the_spot", "It has read of a bounty on this cave.", function(self)
  return self.location ~= nil and self.notices ~= nil and self.notices[self.location.name] ~= nil
end)

game.action("search", "Search the cave, and take its relic.", function(self, world)
  local cave = self.location
  self.report = cave
  if cave.relic then
    self.carrying, self.worth = cave.relic, cave.worth
    cave.relic, cave.worth = nil, nil
    memory.notice(world, cave)
    cast.add(world:get("deep"), "unrest", 1)
  end
end)

game.rule("search", {
  on = "student", when = { "turn", "rehearsal" }, priority = 55,
  triggers = { "on_the_spot" }, prereqs = { "is_not(hurt)", "is_not(report)" },
  actions = { "search" },
})

game.action("hand_in", "The school gains the relic's worth, and half of that in renown.",
  function(self, world)
    if self.carrying then
      local head, worth = world:get("head"), self.worth or 0
      cast.add(head, "gold", worth)
      cast.add(head, "renown", worth // WORTH_OF_RENOWN)
      cast.add(self.house, "points", worth // WORTH_OF_RENOWN)
      world:count(head, "relics")
      self.carrying, self.worth = nil, nil
    end
  end)

game.action("claim_bounty", "Take the bounty, if nobody has yet.", function(self)
  cast.add(self, "purse", self.report.bounty or 0)
  self.report.bounty = nil
  self.report = nil
end)

game.rule("report", {
  on = "student", when = { "turn", "rehearsal" }, priority = 55,
  triggers = { "in(hall)" }, prereqs = { "is(report)" }, actions = { "hand_in", "claim_bounty" },
})
