-- Two ways to run the school, each of which goes by what the Head can see.
local test = require "elsewhen.test"

local heads = {}

local FAVOURITES = { "moth", "books", "defy", "fieldwork", "window", "raise", "mention", "wand" }

local function answer(moves)
  for _, favourite in ipairs(FAVOURITES) do
    for _, move in ipairs(moves) do
      if move == "answer " .. favourite then
        return move
      end
    end
  end
  return moves[1]
end

function heads.idle()
  return {}
end

function heads.diligent(world)
  local wishes, is_open = {}, false
  local class = world:get("isolde").class
  wishes[1] = class and "send quill to " .. class.name
  for _, cave in ipairs(world:all("cave")) do
    is_open = is_open or cave.bounty ~= nil
  end
  for _, name in ipairs { "cistern", "garden", "warren", "grotto", "ossuary", "vault" } do
    local cave = world:get(name)
    if not is_open and not class and cave and (cave.relic or cave.unexplored) then
      wishes[#wishes + 1] = ("bounty on %s of 10"):format(name)
    end
  end
  return wishes
end

---The first of the policy's wishes that is legal, or else the end of the turn.
local function order(world, policy)
  for _, wish in ipairs(world:as("head", policy)) do
    if world:judge(wish) then
      return wish
    end
  end
  return "end"
end

---Plays the match to its end.
function heads.play(world, policy)
  while not world.over do
    local is_asked = not world:judge("end")
    world:play(is_asked and answer(test.moves()) or order(world, policy))
  end
end

return heads
