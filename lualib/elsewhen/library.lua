-- Declares the library's cards, and gives them titles and sentences in a game's look.
local game = require "elsewhen"
local checks = require "elsewhen.checks"

local library = {}

---@class LibraryCard
---@field kind "trigger"|"prereq"|"action"
---@field name string
---@field parameters? string
---@field text string
---@field run function
---@field sentence? string|string[]

local defaults = { cards = {}, entities = {} }

---Declares a card, and keeps its title and sentence for `dress`.
---@param card LibraryCard
function library.declare(card)
  local signature = card.parameters and ("%s(%s)"):format(card.name, card.parameters) or card.name
  game[card.kind](signature, card.text, card.run)
  local title = card.name:gsub("_", " "):gsub("^%l", string.upper)
  defaults.cards[card.name] = { title = title, sentence = card.sentence }
end

---Declares only the cards that a game asks for, as `elsewhen check` reports any that never run.
---@param offered LibraryCard[]
---@param wanted string[]?
function library.declare_wanted(offered, wanted)
  if wanted ~= nil and type(wanted) ~= "table" then
    checks.refuse("the cards must be a list of names, not %s", checks.show(wanted))
  end
  local names, by_name = {}, {}
  for index, card in ipairs(offered) do
    names[index], by_name[card.name] = card.name, card
  end
  for _, name in ipairs(wanted or {}) do
    library.declare(by_name[checks.one_of("a card", name, names)])
  end
end

---Gives a type of entity a look, for `dress`.
---@param entity_type string
---@param look EntityLook
function library.show(entity_type, look)
  defaults.entities[entity_type] = look
end

---The entity that a card's parameter `of` picks: its subject, or a field of its detail.
---@param subject Entity
---@param detail any
---@param of string
---@return Entity
function library.target(subject, detail, of)
  if of == "subject" then
    return subject
  end
  local target = detail and detail[of]
  if not target then
    checks.refuse("the detail has no field %s", checks.show(of))
  end
  return target
end

---A look, with the library's own entries wherever it has none.
---@param look Look?
---@param art string? A picture for those of the library's cards that the look gives none.
---@return Look
function library.dress(look, art)
  local dressed = table.copy(look or {})
  for section, entries in pairs(defaults) do
    dressed[section] = table.copy(dressed[section] or {})
    for name, default in pairs(entries) do
      local entry = table.copy(default)
      entry.art = entry.art or section == "cards" and art or nil
      for field, value in pairs(dressed[section][name] or {}) do
        entry[field] = value
      end
      dressed[section][name] = entry
    end
  end
  return dressed
end

return library
