-- How a game ends: mate, stalemate and the three draws.
local game = require "elsewhen"
local board = require "board"
local fen = require "fen"

local endings = {}

---A 64-bit FNV-1a hash. It keeps the list of positions, which every move records, short.
---@param text string
---@return integer
local function fingerprint(text)
  local hash = 0xcbf29ce484222325
  for index = 1, #text do
    hash = (hash ~ text:byte(index)) * 0x100000001b3
  end
  return hash
end

---Adds the position to those since the last capture or pawn's move: no earlier one can return.
---@param world World
---@param to_move Entity
function endings.remember_position(world, to_move)
  if not world.options.draws then return end
  local globals = world.globals
  local positions = globals.quiet_plies > 0 and table.copy(globals.positions or {}) or {}
  table.insert(positions, fingerprint(fen.position(world, to_move)))
  globals.positions = positions
end

---@param world World
---@return boolean
local function is_third_repetition(world)
  local positions, count = world.globals.positions or {}, 0
  local latest = positions[#positions]
  for _, position in ipairs(positions) do
    if position == latest then count = count + 1 end
  end
  return count >= 3
end

---Whether the kings have one knight between them, or only bishops on squares of one colour.
---@param world World
---@return boolean
local function lacks_material(world)
  local knights, light, dark = 0, 0, 0
  for _, piece in ipairs(world:all("thing")) do
    local place, name = piece.location, piece.type
    if place and name == "knight" then
      knights = knights + 1
    elseif place and name == "bishop" then
      if (place.x + place.y) % 2 == 0 then dark = 1 else light = 1 end
    elseif place and name ~= "king" then
      return false
    end
  end
  return knights + light + dark <= 1
end

---@param world World
---@param to_move Entity
---@return string? ending Nil if the game goes on.
local function find_ending(world, to_move)
  if not world:can_move(to_move) then
    return board.in_check(world, to_move) and "checkmate" or "stalemate"
  end
  if not world.options.draws then return nil end
  if lacks_material(world) then return "insufficient material" end
  if world.globals.quiet_plies >= 100 then return "fifty moves" end
  if is_third_repetition(world) then return "threefold repetition" end
end

---Finishes the match if the position calls for it.
---@param world World
---@param to_move Entity
function endings.judge(world, to_move)
  local ending = find_ending(world, to_move)
  world.globals.ending = ending
  if ending == "checkmate" then
    world:win(board.opponent(world, to_move))
  elseif ending then
    world:finish()
  end
end

game.action("remember_position", "Note the position, so that its repetitions can be counted.",
  function(player, world)
    endings.remember_position(world, board.opponent(world, player))
  end)

game.action("judge_position", "End the turn, and the game if it is mate, stalemate or a draw.",
  function(player, world)
    world:end_turn()
    endings.judge(world, board.opponent(world, player))
  end)

return endings
