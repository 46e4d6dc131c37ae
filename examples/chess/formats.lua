-- What import and export need to know about chess.
local game = require "elsewhen"
local fen = require "fen"

---What the tag Variant may say of an ordinary game, in small letters.
local ordinary = {
  [""] = true, ["?"] = true, ["-"] = true, chess = true, classical = true, normal = true,
  orthodox = true, standard = true, ["from position"] = true, fromposition = true,
}

---The value of a tag, however its name is capitalised.
---@param tags table<string, string>
---@param wanted string In small letters.
---@return string value Empty if there is no such tag.
local function tag(tags, wanted)
  for name, value in pairs(tags) do
    if name:lower() == wanted then return value:match("^%s*(.*%S)") or "" end
  end
  return ""
end

game.format("pgn", {
  options = function(tags)
    local variant, start = tag(tags, "variant"), tag(tags, "fen")
    if not ordinary[variant:lower()] then
      error(("the variant '%s' is not supported, only standard chess"):format(variant), 0)
    end
    -- People play on where they could claim a draw, and annotators pass to show a threat.
    return { fen = start == "" and fen.start or start, draws = false, null_moves = true }
  end,

  tags = function(world)
    local position = fen.write(world)
    return position == fen.start and {} or { SetUp = "1", FEN = position }
  end,

  numbering = function(world)
    return { number = world.globals.move_number, second = world.to_move.name == "black" }
  end,
})

game.format("fen", { write = fen.write })
