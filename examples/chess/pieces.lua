-- The two sides, and the six types of piece.

---@class Side
---@field opponent string
---@field forward integer The way its pawns go.
---@field home_rank integer
---@field last_rank integer

---@class PieceType
---@field letter string
---@field shapes table<StepShape, boolean> The ways in which it captures.
---@field slides boolean? Whether it goes on for more than one step.

local pieces = {}

---@type table<string, Side>
pieces.sides = {
  white = { opponent = "black", forward = 1, home_rank = 1, last_rank = 8 },
  black = { opponent = "white", forward = -1, home_rank = 8, last_rank = 1 },
}

---@type table<string, PieceType>
pieces.types = {
  pawn = { letter = "P", shapes = { diagonal = true } },
  knight = { letter = "N", shapes = { jump = true } },
  bishop = { letter = "B", shapes = { diagonal = true }, slides = true },
  rook = { letter = "R", shapes = { straight = true }, slides = true },
  queen = { letter = "Q", shapes = { straight = true, diagonal = true }, slides = true },
  king = { letter = "K", shapes = { straight = true, diagonal = true } },
}

local POINTS = { pawn = 1, knight = 3, bishop = 3, rook = 5, queen = 9 }

---What a piece adds to White's lead in material, in pawns.
---@param piece Entity
---@return integer
function pieces.material(piece)
  return (POINTS[piece.type] or 0) * pieces.sides[piece.owner.name].forward
end

pieces.promotions = { "queen", "rook", "bishop", "knight" }

---@type table<string, string>
pieces.type_of_letter = {}

for name, piece_type in pairs(pieces.types) do
  pieces.type_of_letter[piece_type.letter] = name
end

---The piece's letter: a capital for White.
---@param piece Entity
---@return string
function pieces.symbol(piece)
  local letter = pieces.types[piece.type].letter
  return piece.owner.name == "white" and letter or letter:lower()
end

return pieces
