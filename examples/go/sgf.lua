-- What import and export need to know about Go. A tag that lists points has spaces between them.
local game = require "elsewhen"
local moves = require "moves"
local points = require "points"
local stones = require "stones"

---SGF counts columns from the left and rows from the top by these.
local LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

---The tag AE has none, as it empties its points.
local COLOUR_OF_TAG = { AB = "black", AW = "white" }

---@param place Entity
---@param height integer
---@return string
local function point_of(place, height)
  local row = height + 1 - place.y
  return LETTERS:sub(place.x, place.x) .. LETTERS:sub(row, row)
end

---@param list string? SGF's points.
---@param height integer
---@return string[] names
local function names_in(list, height)
  local names = {}
  for column, row in (list or ""):gmatch("(%a)(%a)") do
    names[#names + 1] = points.name(LETTERS:find(column), height + 1 - LETTERS:find(row))
  end
  return names
end

---@param text string?
---@return number
local function read_komi(text)
  local komi = tonumber(((text or ""):gsub(",", "."):match("%-?%d*%.?%d+")) or "") or 0
  if math.abs(komi) == math.huge then error("the komi in KM is too large a number", 0) end
  if math.abs(komi) < 200 then return komi end
  -- Some servers write hundredths: of a point, or in quarters of a stone, which is two points.
  return komi % 50 == 25 and komi / 50 or komi / 100
end

---@param number number
---@return string
local function plain(number)
  return ("%g"):format(number)
end

---@param world World
---@return string? result Nil while the game goes on.
local function result_of(world)
  if not world.over then return nil end
  if world.result == "draw" then return "0" end
  local how = { counting = plain(world.globals.margin or 0), resignation = "R" }
  return (world.result == "black" and "B+" or "W+") .. (how[world.globals.ending] or "F")
end

game.format("sgf", {
  options = function(tags)
    local width, height = tags.columns, tags.rows
    return {
      size = width,
      height = height == width and 0 or height,
      komi = read_komi(tags.KM),
      black = table.concat(names_in(tags.AB, height), " "),
      white = table.concat(names_in(tags.AW, height), " "),
      first = tags.PL == "W" and "white" or "black",
      -- The record says when its game ends. It may go on after passes, and leave dead stones.
      passes = math.max(2, tags.passes + 1),
      limit = tags.moves + moves.MOVES_A_POINT * width * height,
      forcing = true,
    }
  end,

  tags = function(world)
    local options = world.options
    local width, height = points.extent(options)
    local lists = { black = {}, white = {} }
    for _, place in ipairs(world:all("place")) do
      local stone = world:at(place)
      if stone then table.insert(lists[stone.colour], point_of(place, height)) end
    end
    return {
      SZ = width == height and width or width .. ":" .. height,
      KM = plain(options.komi),
      HA = options.handicap > 1 and options.handicap or nil,
      RU = options.suicide and "NZ" or "Chinese",
      AB = table.concat(lists.black, " "),
      AW = table.concat(lists.white, " "),
      RE = result_of(world),
    }
  end,

  places = function(world)
    local _, height = points.extent(world.options)
    local places = {}
    for _, place in ipairs(world:all("place")) do
      places[point_of(place, height)] = place
    end
    return places
  end,

  notation = function(world, place)
    return world:judge(place.name) and place.name or "force " .. place.name
  end,

  arrange = function(world, tags)
    local _, height = points.extent(world.options)
    for _, tag in ipairs { "AE", "AB", "AW" } do
      for _, name in ipairs(names_in(tags[tag], height)) do
        stones.set(world, name, COLOUR_OF_TAG[tag])
      end
    end
    stones.lift_ko(world)
    world.globals.last = nil
  end,
})
