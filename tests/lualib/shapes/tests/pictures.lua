-- Boards as pictures. p is the piece, a its ally, t its team-mate's, e an enemy, n a neutral,
-- ~ a lake and _ a hole. It can land on x, and on a capital, which it captures.
local test = require "elsewhen.test"
local shapes = require "elsewhen.shapes"

local pictures = {}

local OWNERS = { p = "red", a = "red", t = "orange", e = "blue", n = false }

function pictures.lay(world, picture)
  local marked, captured, y = {}, {}, 0
  for line in picture:gmatch("%S[^\n]*") do
    y = y + 1
    local x = 0
    for sign in line:gmatch("%S") do
      x = x + 1
      local name, kind = x .. "," .. y, sign:lower()
      if sign ~= "_" then
        world:place(name, { x = x, y = y, lake = sign == "~" or nil })
      end
      if OWNERS[kind] ~= nil then
        local owner = OWNERS[kind] and world:get(OWNERS[kind]) or nil
        world:thing(kind == "p" and "p" or kind .. name, { location = name, owner = owner })
      end
      marked[#marked + 1] = (sign == "x" or sign ~= kind) and name or nil
      captured[name] = sign ~= kind and kind .. name or nil
    end
  end
  return world:get("p"), marked, captured
end

function pictures.moves(title, shape, settings, picture)
  test.scenario(title, function(world)
    local piece, marked, captured = pictures.lay(world, picture)
    local places, captures = shapes.board(settings):moves(world, piece, shape)
    test.expect.equal(places, marked)
    local by_name = {}
    for place, thing in pairs(captures) do
      by_name[place.name] = thing.name
    end
    test.expect.equal(by_name, captured)
  end)
end

-- On an empty board, moves and areas agree, and a call agrees with its text.
function pictures.shape(grid, text, built, picture)
  test.scenario(("%s on a %s grid"):format(text, grid), function(world)
    local piece, marked = pictures.lay(world, picture)
    local board = shapes.board { grid = grid }
    test.expect.equal((board:moves(world, piece, text)), marked)
    test.expect.equal(board:area(world, piece, built), marked)
    test.expect.equal(board:area(world, piece, tostring(built)), marked)
  end)
end

return pictures
