-- The Head's moves, and the faculty's pay.
local game = require "elsewhen"
local campus = require "campus"
local cast = require "cast"
local memory = require "memory"

local FEE = 2

game.prereq("at_work", "The staff take no orders while they are on strike.", function(_, world)
  return not world:get("faculty").on_strike
end)

game.prereq("new_post", "They are not there, or on their way there, already.",
  function(_, world, order)
    local journey = campus.plan_of(world, order.who, "journey")
    return order.to ~= (journey and journey.goal or order.who.location)
  end)

game.prereq("known_way", "You know a way there.", function(_, world, order)
  return campus.way(world, order.who.location, order.to) ~= nil
end)

game.action("send", "They set off, and stay there until the next order.",
  function(head, world, order)
    campus.halt(world, order.who)
    if order.to ~= order.who.location then
      local unknown = memory.unknown_to(world, head)
      memory.hear_of(order.who, campus.way(world, order.who.location, order.to, unknown) or {})
      world:travel(order.who, order.to, { forbidden = unknown })
      order.who.heading = order.to
    end
  end)

game.move("send", {
  steps = {
    { name = "who", text = "A member of staff.", prereqs = { "at_work" },
      choices = function(_, world) return world:members("faculty", "staff") end },
    { name = "to", word = "to", text = "A place on your map.",
      prereqs = { "new_post", "known_way" },
      choices = function(_, world) return world:all("place") end },
  },
  cost = { orders = 1 },
  actions = { "send" },
})

game.action("post_bounty", "Add the gold to the cave's bounty.", function(_, _, notice)
  cast.add(notice.cave, "bounty", notice.gold)
end)

game.move("bounty", {
  steps = {
    { name = "cave", word = "on", text = "A cave on your map.",
      choices = function(_, world) return world:all("cave") end },
    { name = "gold", word = "of", text = "5, 10 or 20 gold.", choices = { 5, 10, 20 },
      cost = function(_, _, chosen) return { gold = chosen.gold } end },
  },
  cost = { orders = 1 },
  actions = { "post_bounty" },
})

game.action("feast", "Every student in the school dines, and may make a friend.", function(_, world)
  for _, student in ipairs(world:all("student")) do
    if campus.in_school(student) then
      student.hunger, student.hungry = 0, nil
      world:emit("dined", student)
    end
  end
end)

game.move("feast", { cost = { orders = 1, gold = 4 }, actions = { "feast" } })

game.action("end_turn", "Wait for the next bell, and have two orders again.", function(head, world)
  head.orders = cast.ORDERS
  world:end_turn()
end)

game.move("end", { actions = { "end_turn" } })

game.action("do_accounts", "Take 2 gold a student, and pay the wages. Unpaid staff strike.",
  function(faculty, world)
    local head = world:get("head")
    local gold = head.gold + FEE * #world:all("student")
    faculty.on_strike = gold < faculty.wages or nil
    head.gold = faculty.on_strike and gold or gold - faculty.wages
  end)

game.rule("payday", {
  on = { name = "faculty" }, priority = 95, triggers = { "at_bell(1)" },
  actions = { "do_accounts" },
})
