-- A tile's one effect: its stats `mark` and `mark_owner`.
local library = require "elsewhen.library"
local checks = require "elsewhen.checks"

local marks = {}

local WHOSE = { "any", "own", "allied", "enemy" }

---@param tile Entity
---@param mark string?
---@param owner Entity?
---@return string? old_mark
---@return Entity? old_owner
local function replace(tile, mark, owner)
  local old_mark, old_owner = tile.mark, tile.mark_owner
  tile.mark = mark
  tile.mark_owner = owner
  return old_mark, old_owner
end

---@param tile Entity
---@param mark string
---@param owner Entity?
---@return string? old_mark
---@return Entity? old_owner
function marks.set(tile, mark, owner)
  if type(mark) ~= "string" then
    checks.refuse("a mark must be text, not %s", checks.show(mark))
  end
  return replace(tile, mark, owner)
end

---@param tile Entity
---@return string? old_mark
---@return Entity? old_owner
function marks.clear(tile)
  return replace(tile, nil, nil)
end

---@param tile Entity? Nowhere has no mark.
---@param mark string? Default: any.
---@param owner Named? Default: anyone.
---@return boolean
function marks.has(tile, mark, owner)
  local found = tile and tile.mark
  return found ~= nil and (mark == nil or found == mark)
    and (owner == nil or tostring(tile.mark_owner) == tostring(owner))
end

---@param world World
---@param mark string? Default: any.
---@param owner Named? Default: anyone.
---@return Entity[] tiles
function marks.all(world, mark, owner)
  local tiles = {}
  for _, tile in ipairs(world:all("place")) do
    if marks.has(tile, mark, owner) then
      tiles[#tiles + 1] = tile
    end
  end
  return tiles
end

---@param piece Entity
---@param world World
---@param mark string
---@param whose "any"|"own"|"allied"|"enemy"
---@return boolean
local function is_on_mark(piece, world, _, mark, whose)
  checks.one_of("whose", whose, WHOSE)
  local tile = piece.location
  if not marks.has(tile, mark) then
    return false
  elseif whose == "any" then
    return true
  elseif not (piece.owner and tile.mark_owner) then
    return false
  elseif whose == "own" then
    return marks.has(tile, mark, piece.owner)
  end
  return world:allied(piece.owner, tile.mark_owner) == (whose == "allied")
end

---Declares the cards that are named, of `mark_tile_left` and `is_on_mark`.
---@param wanted string[]
function marks.cards(wanted)
  library.declare_wanted({
    {
      kind = "action",
      name = "mark_tile_left",
      parameters = "mark",
      text = "Mark the tile that it left with {mark}.",
      sentence = {
        "{subject} marks {mark.entity} with {mark.new}",
        "{subject} takes over the mark on {entity}",
      },
      run = function(piece, _, move, mark)
        if move.from then
          marks.set(move.from, mark, piece.owner)
        end
      end,
    },
    {
      kind = "prereq",
      name = "is_on_mark",
      parameters = "mark, whose=any",
      text = "It stands on a {mark} mark ({whose}).",
      run = is_on_mark,
    },
  }, wanted)
end

return marks
