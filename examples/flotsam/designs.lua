-- Reads the two sheets: the cards of the decks, and the crates of the wreck.
local game = require "elsewhen"

---@class Design
---@field name string
---@field type string The name as one word in small letters.
---@field cost integer
---@field starting integer Copies in each player's first deck.
---@field supply integer Copies for the market.
---@field effects string[] The action cards that playing it runs.
---@field reaction? "block"|"pinch"

---@class Cargo
---@field name string
---@field type string
---@field pearls integer
---@field copies integer

local designs = {
  ---@type Design[]
  cards = game.data("cards.csv", {
    name = "text",
    cost = "integer",
    starting = "integer",
    supply = "integer",
    effects = "list",
    reaction = { "block", "pinch", optional = true },
  }),
  ---@type Cargo[]
  crates = game.data("crates.csv", { name = "text", pearls = "integer", copies = "integer" }),
  ---@type table<string, Design|Cargo>
  by_type = {},
}

for _, sheet in ipairs { designs.cards, designs.crates } do
  for _, row in ipairs(sheet) do
    row.type = row.name:lower():gsub("'", ""):gsub("%W+", "_")
    if designs.by_type[row.type] then
      game.reject(row, "another card or crate has this name", "name")
    end
    for _, column in ipairs { "cost", "starting", "supply", "pearls", "copies" } do
      if (row[column] or 0) < 0 then
        game.reject(row, "it cannot be less than 0", column)
      end
    end
    designs.by_type[row.type] = row
  end
end

return designs
