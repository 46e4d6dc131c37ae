-- Reads moves as people write them. It only proposes choices, and the prereqs judge them, so that
-- a player learns which rule a move breaks.
local castling = require "castling"
local movement = require "movement"
local pawns = require "pawns"
local pieces = require "pieces"

---What a text says about a move. Files and ranks are "" where it does not say.
---@class Clues
---@field type string? Nil for whatever stands on the square that it names.
---@field from_file string
---@field from_rank string
---@field to_file string
---@field to_rank string
---@field promotion string?

local parser = {}

local plain_characters = {
  ["♔"] = "K", ["♕"] = "Q", ["♖"] = "R", ["♗"] = "B", ["♘"] = "N", ["♙"] = "P",
  ["♚"] = "K", ["♛"] = "Q", ["♜"] = "R", ["♝"] = "B", ["♞"] = "N", ["♟"] = "P",
  ["×"] = "x", ["–"] = "-", ["—"] = "-", ["†"] = "+", ["‡"] = "#",
  ["\u{FE0E}"] = "", ["\u{FE0F}"] = "", -- These choose how a figurine is drawn.
}

---The text in ASCII, without spaces, dashes, and the marks that follow a move.
---@param text string
---@return string
local function bare(text)
  text = text:gsub("[\xC2-\xF4][\x80-\xBF]*", plain_characters):gsub("[%s%-+#!?]", "")
  return (text:gsub("([36])e%.?p%.?$", "%1"))
end

---@param text string Bare.
---@return string rest
---@return string? promotion
local function split_promotion(text)
  local rest, letter = text:match("^(.*[1-8=])[=/(]?(%a)%)?$")
  if not rest then rest, letter = text:match("^(.+[a-h])%(?(%u)%)?$") end
  local promotion = letter and pieces.type_of_letter[letter:upper()]
  if not promotion then return text end
  return (rest:gsub("=$", "")), promotion
end

---@param text string Bare.
---@return Clues?
local function read_clues(text)
  local rest, promotion = split_promotion(text)
  -- A small b is a bishop only where it cannot be a pawn's file.
  local letter = rest:match("^[KQRBNPkqrnp]") or rest:match("^(b)[x:]?[d-h][1-8]$") or ""
  local squares_named, captures = rest:sub(#letter + 1):gsub("[xX:]", "")
  local from_file, from_rank, to_file, to_rank =
    squares_named:match("^([a-h]?)([1-8]?)([a-h])([1-8]?)$")
  if not to_file then return nil end

  local piece_type = pieces.type_of_letter[letter:upper()]
  if not piece_type and (from_file == "" or from_rank == "") then piece_type = "pawn" end
  if to_rank == "" and (piece_type ~= "pawn" or from_file == "" or from_file == to_file) then
    return nil
  end
  if piece_type == "pawn" and from_file == "" and captures == 0 then from_file = to_file end
  return {
    type = piece_type,
    from_file = from_file,
    from_rank = from_rank,
    to_file = to_file,
    to_rank = to_rank,
    promotion = promotion,
  }
end

---The wing that a text names: as O-O, or as the king's move to its new square or to the rook's.
---@param player Entity
---@param world World
---@param text string Bare.
---@return Wing?
local function read_wing(player, world, text)
  local circles = text:find("^[Oo0]+$") and #text
  local from, to = text:match("^[Kk]?(e[18])([a-h][18])$")
  if not circles and not (from and world:at(from) == player.king) then return nil end
  for _, wing in ipairs(castling.wings) do
    local by_circles = circles == (wing.notation == "O-O" and 2 or 3)
    local by_squares = from == wing.king_from and (to == wing.king_to or to == wing.rook_from)
    if wing.owner == player.name and (by_circles or by_squares) then return wing end
  end
end

---A move for each of the player's pieces that fits the clues.
---@param player Entity
---@param world World
---@param clues Clues
---@return Choice[]
local function candidates(player, world, clues)
  local side, moves = pieces.sides[player.name], {}
  local origin = "^" .. (clues.from_file == "" and "." or clues.from_file) .. clues.from_rank
  for _, piece in ipairs(world:all(clues.type)) do
    local from = piece.owner == player and piece.location
    if from and from.name:find(origin) then
      local rank = clues.to_rank == "" and from.y + side.forward or clues.to_rank
      local to = world:get(clues.to_file .. rank)
      if to and clues.type == "pawn" then
        pawns.add_move(moves, side, from, to)
      elseif to then
        table.insert(moves, { from = from, to = to })
      end
    end
  end
  return moves
end

---@param moves Choice[]
---@param passes fun(move: Choice): boolean
---@return Choice[]? moves Nil if none passes.
local function only(moves, passes)
  local kept = {}
  for _, move in ipairs(moves) do
    if passes(move) then table.insert(kept, move) end
  end
  return kept[1] and kept
end

---@param player Entity
---@param clues Clues
---@return string
local function missing_piece(player, clues)
  local file, rank = clues.from_file, clues.from_rank
  local where = file ~= "" and rank ~= "" and " on " .. file .. rank
    or file ~= "" and " on the " .. file .. "-file"
    or rank ~= "" and " on rank " .. rank
    or ""
  return ("%s has no %s%s"):format(player.name, clues.type or "piece", where)
end

---@param player Entity
---@param world World
---@param clues Clues
---@return Choice[]?
---@return string? objection
local function propose(player, world, clues)
  local moves = candidates(player, world, clues)
  if not moves[1] then return nil, missing_piece(player, clues) end
  if clues.promotion then
    moves = only(moves, function(move) return move.promotion == clues.promotion end)
    if not moves then
      return nil, "only a pawn on the last rank is promoted, to a queen, rook, bishop or knight"
    end
  end
  -- A refusal should be about the piece that comes closest to making the move.
  moves = only(moves, function(move)
    if clues.type == "pawn" then return pawns.has_shape(player, world, move) end
    return movement.has_shape(clues.type, move)
  end) or moves
  return only(moves, function(move) return movement.way_is_clear(world, move) end) or moves
end

---The `parse` of one type's move. It says nothing of a text that is about another type.
---@param type_name string
---@return fun(player: Entity, world: World, text: string): Choice[]?, string?
function parser.reader_of(type_name)
  return function(player, world, text)
    if (pieces.type_of_letter[text:sub(1, 1)] or type_name) ~= type_name then return nil end
    text = bare(text)
    if read_wing(player, world, text) then return nil end
    local clues = read_clues(text)
    if not clues then
      return nil, "it is not a move in algebraic notation, such as e4, Nf3 or O-O"
    end
    if not clues.type then
      local piece = world:at(clues.from_file .. clues.from_rank)
      if not piece or piece.owner ~= player then return nil, missing_piece(player, clues) end
      clues.type = piece.type
    end
    if clues.type == type_name then return propose(player, world, clues) end
  end
end

---@param player Entity
---@param world World
---@param text string
---@return Choice[]?
function parser.read_castling(player, world, text)
  local wing = read_wing(player, world, bare(text))
  return wing and { castling.choice(world, wing) }
end

return parser
