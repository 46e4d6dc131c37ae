-- Forsyth-Edwards Notation: a position as one line of text.
local board = require "board"
local castling = require "castling"
local pieces = require "pieces"
local squares = require "squares"

local fen = { start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1" }

---@param cause string A format for the rest.
local function refuse(cause, ...)
  error("bad FEN: " .. cause:format(...), 0)
end

---@param world World
---@param letter string
---@param square Square
local function place_piece(world, letter, square)
  local piece_type = pieces.type_of_letter[letter:upper()]
  local player = world:get(letter == letter:upper() and "white" or "black")
  local rank = squares.rank[square]
  if piece_type == "pawn" and (rank == 1 or rank == 8) then
    refuse("a pawn cannot stand on %s", square)
  end
  local name = player.name .. "_" .. piece_type
  local stats = { type = piece_type, owner = player, location = square }
  if piece_type ~= "king" then
    world:thing(name .. "_" .. square, stats)
  elseif player.king then
    refuse("%s has more than one king", player.name)
  else
    player.king = world:thing(name, stats)
  end
end

---@param world World
---@param row string
---@param rank integer
local function place_rank(world, row, rank)
  local filled = 0
  for letter in row:gmatch(utf8.charpattern) do
    if letter:find("^[1-9]$") then
      filled = filled + tonumber(letter)
    elseif pieces.type_of_letter[letter:upper()] then
      filled = filled + 1
      if filled <= 8 then place_piece(world, letter, squares.name(filled, rank)) end
    else
      refuse("'%s' in rank %d is neither a piece nor a number of empty squares", letter, rank)
    end
  end
  if filled ~= 8 then refuse("rank %d ('%s') has %d squares, not 8", rank, row, filled) end
end

---@param world World
---@param placement string
local function place_pieces(world, placement)
  local rows = {}
  for row in placement:gsub("/?$", "/", 1):gmatch("([^/]*)/") do table.insert(rows, row) end
  if #rows ~= 8 then refuse("the board has %d ranks, not 8", #rows) end
  for index, row in ipairs(rows) do place_rank(world, row, 9 - index) end
  for _, player in ipairs(world.players) do
    if not player.king then refuse("%s has no king", player.name) end
  end
end

---Leaves out the rights that the position contradicts, as records of games at odds have them.
---@param world World
---@param rights string
local function grant_castling(world, rights)
  if rights ~= "-" and not rights:find("^[KQkq]+$") then
    refuse("the castling rights must be '-' or letters of 'KQkq', not '%s'", rights)
  end
  for _, wing in ipairs(castling.wings) do
    local rook = rights:find(wing.letter) and castling.rook_at_home(world, wing)
    if rook then rook.may_castle = true end
  end
end

---@param field string
---@param what string
---@return integer
local function read_count(field, what)
  if not field:find("^%d+$") or #field > 9 then
    refuse("the %s must be a whole number of up to nine digits, not '%s'", what, field)
  end
  return tonumber(field)
end

---Sets the position up on an empty board.
---@param world World
---@param text string
---@return Entity to_move
function fen.set_up(world, text)
  local fields = {}
  for field in text:gmatch("%S+") do table.insert(fields, field) end
  if #fields < 4 or #fields > 6 then
    refuse("it needs 4 to 6 fields (pieces, side to move, castling, en passant and two counts), "
      .. "and '%s' has %d", text, #fields)
  end
  local placement, side, rights, passed, quiet_plies, move_number = table.unpack(fields)

  place_pieces(world, placement)
  local mover = ({ w = "white", b = "black" })[side:lower()]
  if not mover then refuse("the side to move must be 'w' or 'b', not '%s'", side) end
  local player = world:get(mover)
  local opponent = board.opponent(world, player)
  if board.in_check(world, opponent) then
    refuse("%s is in check, but %s is to move", opponent.name, player.name)
  end
  grant_castling(world, rights)
  if passed ~= "-" and not squares.file[passed] then
    refuse("the en-passant square must be '-' or a square, not '%s'", passed)
  end
  board.offer_en_passant(world, player, passed ~= "-" and passed or nil)
  world.globals.quiet_plies = read_count(quiet_plies or "0", "halfmove clock")
  world.globals.move_number = math.max(1, read_count(move_number or "1", "move number"))
  return player
end

---@param world World
---@return string
local function write_placement(world)
  local parts = {}
  for rank = 8, 1, -1 do
    local empty = 0
    for file = 1, 8 do
      local piece = world:at(squares.name(file, rank))
      if piece then
        if empty > 0 then parts[#parts + 1] = empty end
        parts[#parts + 1] = pieces.symbol(piece)
      end
      empty = piece and 0 or empty + 1
    end
    if empty > 0 then parts[#parts + 1] = empty end
    if rank > 1 then parts[#parts + 1] = "/" end
  end
  return table.concat(parts)
end

---The first four fields: all that makes two positions the same.
---@param world World
---@param to_move Entity
---@return string
function fen.position(world, to_move)
  local rights = ""
  for _, wing in ipairs(castling.wings) do
    if castling.has_right(world, wing) then rights = rights .. wing.letter end
  end
  return table.concat({
    write_placement(world),
    to_move.name:sub(1, 1),
    rights == "" and "-" or rights,
    board.en_passant(world, to_move) or "-",
  }, " ")
end

---@param world World
---@return string
function fen.write(world)
  local globals = world.globals
  local position = fen.position(world, world.to_move)
  return ("%s %d %d"):format(position, globals.quiet_plies, globals.move_number)
end

return fen
