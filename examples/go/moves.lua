-- The moves and their cards: playing a stone, passing and resigning.
local game = require "elsewhen"
local points = require "points"
local scoring = require "scoring"
local stones = require "stones"

---Without the option `limit`, a game may last this many moves for each point of its board.
local MOVES_A_POINT = 3

game.prereq("empty", "The point is empty.", function(_, world, point)
  return world:at(point) == nil
end)

game.prereq("ko", "It does not take back a ko at once.", function(player, _, point)
  return player.ko ~= point
end)

game.prereq("no_suicide", "The stone has a liberty once its captures are made.",
  function(player, world, point)
    local fate = stones.fate(world, point, player.name)
    return fate == "lives" or fate == "dies with others" and world.options.suicide
  end)

game.prereq("forcing_allowed", "A forbidden move may be forced only if the option forcing is on.",
  function(_, world)
    return world.options.forcing
  end)

game.action("lift_ko", "A ko forbids a point for one move only.", function(_, world)
  stones.lift_ko(world)
end)

game.action("place", "Put a stone on the point.", function(player, world, point)
  stones.set(world, point, player.name)
  world.globals.last = point
  world.globals.passes = 0
end)

game.action("capture",
  "Remove the enemy groups that have no liberty left. A lone stone that takes one starts a ko.",
  function(player, world, point)
    local enemy, before = stones.other[player.name], player.captures
    for _, beside in ipairs(points.around(world, point)) do
      local stone = world:at(beside)
      if stone and stone.colour == enemy then stones.take_if_smothered(world, beside) end
    end
    if player.captures == before + 1 then
      world:get(enemy).ko = stones.lone_liberty(world, point)
    end
  end)

game.action("self_capture", "Remove the player's own group if it has no liberty.",
  function(_, world, point)
    stones.take_if_smothered(world, point)
  end)

game.action("pass", "Play no stone.", function(_, world)
  world.globals.last = nil
  world.globals.passes = world.globals.passes + 1
end)

game.action("resign", "Give the game up.", function(player, world)
  world.globals.ending = "resignation"
  world:win(stones.other[player.name])
end)

game.action("judge", "Count the board after enough passes in a row, or at the limit of moves.",
  function(_, world)
    local options = world.options
    local width, height = points.extent(options)
    local limit = options.limit > 0 and options.limit or MOVES_A_POINT * width * height
    if world.globals.passes >= options.passes or world.turn >= limit then
      local score = scoring.count(world)
      world.globals.ending = "counting"
      world.globals.margin = math.abs(score.black - score.white)
      world:finish(score)
    end
  end)

game.action("end_turn", "Give the move to the other player.", function(_, world)
  if not world.over then world:end_turn() end
end)

---@param _ Entity
---@param world World
---@return Entity[]
local function all_points(_, world)
  return world:all("place")
end

---Reads a point in either case, after a prefix.
---@param prefix string In capitals.
---@return fun(player: Entity, world: World, text: string): Entity[]?, string?
local function point_reader(prefix)
  return function(_, world, text)
    local name = text:upper():match("^" .. prefix .. "(%a%a?%d+)$")
    if not name then return nil end
    local point = world:get(name)
    if point then return { point } end
    return nil, ("the board has no point %s"):format(name)
  end
end

local PLACING = { "lift_ko", "place", "capture", "self_capture", "judge", "end_turn" }

game.move("play", {
  choices = all_points,
  notation = function(_, _, point) return point.name end,
  parse = point_reader(""),
  prereqs = { "empty", "ko", "no_suicide" },
  actions = PLACING,
})

game.move("pass", { actions = { "lift_ko", "pass", "judge", "end_turn" } })

-- Bots choose among the listed moves, and should not give up by chance.
game.move("resign", { listed = false, actions = { "resign" } })

-- Records hold moves that the rules forbid, by mistake or to make a point.
game.move("force", {
  listed = false,
  choices = all_points,
  parse = point_reader("FORCE +"),
  prereqs = { "forcing_allowed" },
  actions = PLACING,
})

return { MOVES_A_POINT = MOVES_A_POINT }
