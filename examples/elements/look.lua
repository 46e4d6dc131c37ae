-- How the game is drawn, and how its effects are put into words.
local game = require "elsewhen"
local library = require "elsewhen.library"
local shapes = require "elsewhen.shapes"
local board = require "board"
local roster = require "roster"
local signatures = require "signatures"

local TRAITS = { fuel = "Fuel.", burner = "Burner." }
local TILE_SYMBOLS = { sun = "+", moon = "-" }
local MARK_SYMBOLS = { flames = "^", spring = "o", slipstream = "~", stone = "#" }

---@param name string
---@return string
local function icon(name)
  return ("art/cards/%s.svg"):format(name)
end

---@param word string
---@return string
local function capitalised(word)
  return (word:gsub("^%l", string.upper))
end

---@param design Design
---@param gem string?
---@return string
local function text_of(design, gem)
  local lines = { TRAITS[design.trait] }
  for _, ability in ipairs(design.abilities) do
    local line = ability.keyword .. ":"
    for _, card in ipairs(ability.cards) do
      line = line .. " " .. game.describe(card)
    end
    lines[#lines + 1] = line
  end
  local texts = signatures.texts[design.type]
  if texts then
    lines[#lines + 1] = texts.passive
    lines[#lines + 1] = gem and capitalised(gem) .. ": " .. texts[gem]
  end
  return table.concat(lines, "\n")
end

---@param design Design
---@return EntityLook
local function look_of(design)
  local art = {
    ("art/tokens/{owner}-%s.svg"):format(design.rank), ("art/pieces/%s.svg"):format(design.type),
  }
  art[#art + 1] = design.trait and ("art/badges/%s.svg"):format(design.trait)
  local variants = {}
  if design.rank == "signature" then
    for index, gem in ipairs(signatures.GEMS) do
      variants[index] = { where = { gem = gem }, text = text_of(design, gem) }
    end
  end
  return {
    title = design.title,
    art = art,
    text = text_of(design),
    shape = shapes.diagram(design.shape),
    variants = variants,
  }
end

local entities = {
  tile = {
    variants = { { where = { owner = true }, tint = 0.75 } },
    overlays = { { art = "art/zones/{zone}.svg" }, { art = "art/marks/{mark}.svg" } },
  },
  thing = {
    overlays = {
      { art = "art/badges/exhausted.svg", where = { exhausted = true, dormant = false } },
      { art = "art/badges/dormant.svg", where = { dormant = true } },
      { art = "art/gems/{gem}.svg" },
    },
    badges = {
      { text = "{counters}", colour = "#c2410c" },
      { text = "{dormant}", colour = "#2c5aa0", corner = "bottom_left" },
    },
  },
  player = {
    variants = {
      { where = { facing = 1 }, title = "Sun" },
      { where = { facing = -1 }, title = "Moon" },
    },
  },
}

local cards = {}

---@param name string
---@param title string
---@param picture string
---@param ... string Its sentences.
local function card(name, title, picture, ...)
  cards[name] = { title = title, art = icon(picture), sentence = ... and { ... } }
end

for _, design in ipairs(roster.designs) do
  entities[design.type] = look_of(design)
  if design.rank == "signature" then
    cards[design.type] = { title = design.title, art = ("art/pieces/%s.svg"):format(design.type) }
  end
end

card("in_hand", "In hand", "spawn")
card("piece_limit", "At most {most} pieces", "forbid")
card("one_ultimate", "One ultimate", "forbid")
card("in_spawn_zone", "In the spawn zone", "spawn")
card("tile_is_empty", "Empty tile", "spawn")
card("own_piece", "Your own piece", "move")
card("not_dormant", "Not dormant", "dormant")
card("not_exhausted", "Not exhausted", "exhausted")
card("not_onto_ally", "Not onto an ally", "forbid")
card("within_shape", "Within its shape", "move")
card("not_guarded", "Not guarded", "capture")
card("can_fortify", "Can fortify", "fortify")
card("spawn", "Spawn", "spawn", "Spawn {created} at {created.location}")
card("move", "Move", "move",
  "{entity} captures {destroyed} on {new}", "Move {entity} to {new}")
card("fortify", "Fortify", "fortify", "Fortify {entity}")
card("end_turn", "End the turn", "exhausted", "{subject} ends the turn")

local CLAIMS = "{subject} claims {owner.entities}"
card("claim", "Claim {n}", "claim", CLAIMS)
card("claim_by_counters", "Claim by counters", "claim", CLAIMS)
card("claim_ahead", "Claim {n} ahead", "claim", CLAIMS)
card("claim_shape", "Claim its shape", "claim", CLAIMS)
card("add_counter", "Counter +{n}", "counter", "{subject}'s counters rise to {counters.new}")
card("refund", "Refund {n}", "mana", "{subject} gives {mana.entity} {n} mana back")
card("mark", "Mark: {mark}", "mark", "{subject} marks {entity} with {mark}")
card("mark_beside", "Mark beside: {mark}", "mark", "{subject} marks {entities} with {mark}")
card("blast", "Blast", "destroy", "{subject} blasts the enemies around it")
card("burn_out", "Burn out", "destroy", "{subject} goes up in flames")
card("destroy", "Destroy", "destroy", "{destroyed} is destroyed")
card("lull", "Lull {turns}", "dormant", "{subject} lulls {dormant.entities} to sleep")
card("sleep", "Sleep {turns}", "dormant", "{subject} goes dormant")
card("ready", "Ready", "awaken", "{subject} is ready to act")

card("is", "Is {kind}", "spawn")
card("is_on_mark", "On {mark}", "mark")
card("clear_mark", "Use up the mark", "mark", "{subject} clears the {mark.old} from {entity}")
card("mark_tile_left", "Leave {mark}", "slipstream", "{subject} leaves a {mark} on {entity}")
card("fuel_and_burner", "Fuel and Burner", "contact")
card("contact", "Contact", "contact", "Contact: {contacts.entities}")
card("spent", "Spent: {which}", "mana")
card("flow", "Flow", "flow", "Flow: {subject}")
card("in_slipstream", "In a slipstream", "slipstream")
card("slipstream", "Slipstream", "slipstream", "Slipstream: {subject}")
card("tremor", "Tremor", "tremor", "Tremor: {subject} shakes the ground")

card("in_aura", "In its aura", "awaken")
card("blessed", "Near a {gem} {signature}", "emerald")
card("prevent", "Prevent", "forbid", "{subject} is not affected")
card("count_as", "Count as {what}", "emerald", "With the emerald, it counts as {what}")
card("sapphire", "Sapphire", "sapphire")
card("undine_ruby", "Undine's ruby", "ruby")
card("gnome_ruby", "Gnome's ruby", "ruby")

card("own_turn", "Own turn", "exhausted")
card("refill", "New turn", "mana",
  "{subject} has {mana.new} mana, and readies {exhausted.entities}",
  "{subject} has {mana.new} mana",
  "{subject} begins the turn")
card("hold", "Hold", "hold", "Hold: {subject}'s rested pieces stand firm")
card("is_dormant", "Is dormant", "dormant")
card("dormant_is_due", "Dormant", "dormant")
card("count_down_dormant", "Stir", "awaken",
  "{subject} sleeps on, with {dormant.new} to go", "{subject} awakens")
card("undecided", "No result yet", "victory")
card("majority", "More than half", "claim")
card("win", "Win", "victory", "{winner} owns more than half of the tiles, and wins")
card("last_turn", "Last turn", "exhausted")
card("break_tie", "Turn limit", "victory",
  "{winner} has more tiles at the turn limit, and wins", "The turn limit ends it in a draw")

---Sun's pieces are in capitals, and Moon's in small letters.
---@param entity Entity
---@return string?
local function symbol(entity)
  if entity.kind == "thing" then
    local letters = entity.type:sub(1, 3)
    return entity.owner.name == "sun" and letters:upper() or letters
  elseif entity.owner or entity.mark then
    return (TILE_SYMBOLS[tostring(entity.owner)] or "") .. (MARK_SYMBOLS[entity.mark] or "")
  end
end

game.look(library.dress {
  board = { style = "tiles", colours = { "#e9e3d6" }, frame = "#2b2540" },
  columns = board.columns,
  y_up = true,
  players = { sun = "#f5b73a", moon = "#7b68dc" },
  entities = entities,
  cards = cards,
  resources = {
    { stat = "mana", limit = "allowance", title = "Mana", art = icon "mana" },
    { stat = "tiles", limit = "tiles_to_win", title = "Tiles", art = icon "claim" },
  },
  moves = {
    spawn = { title = "Spawn", art = icon "spawn", sentence = "Spawn {piece} at {to}" },
    move = { title = "Move", art = icon "move", sentence = "Move {piece} to {to}" },
    fortify = { title = "Fortify", art = icon "fortify", sentence = "Fortify {piece}" },
    ["end"] = { title = "End turn", art = icon "exhausted", sentence = "End the turn" },
  },
  end_turn = "end",
  charts = { "sun.tiles", "moon.tiles" },
  symbol = symbol,
})
