-- The school's time: a turn is a bell, ten bells are a day, and some days are a term.
local clock = { BELLS = 10, MORNING_LESSON = 4, AFTERNOON_LESSON = 6, VISITING_HOUR = 7 }

---@param world World
---@return integer bell From 1.
function clock.bell(world)
  return (world.turn - 1) % clock.BELLS + 1
end

---@param world World
---@return integer day From 1, counted over the whole match.
function clock.day(world)
  return (world.turn - 1) // clock.BELLS + 1
end

---@param world World
---@return integer turns
function clock.term_length(world)
  return world.options.days * clock.BELLS
end

---@param world World
---@return integer term From 1.
function clock.term(world)
  return (world.turn - 1) // clock.term_length(world) + 1
end

return clock
