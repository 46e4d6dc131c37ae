-- Arranges piles, and reads them back as lists of types.
local designs = require "designs"

local scene = {}

-- Those that hold secrets here. `pairs` leaves them out.
local ENGINE_STATS = { "_questions", "_waiting", "_sealed", "_together" }

---Replaces a pile's cards with new ones of these types, given from the top down.
function scene.fill(world, pile, types)
  for _, card in ipairs(world:cards(pile)) do
    world:destroy(card)
  end
  local cards = {}
  for index = #types, 1, -1 do
    local design = designs.by_type[types[index]]
    cards[index] = world:thing {
      type = design.type, cost = design.cost, reaction = design.reaction, pearls = design.pearls,
      location = pile,
    }
  end
  return table.unpack(cards)
end

function scene.types(world, pile)
  local types = {}
  for index, card in ipairs(world:cards(pile)) do
    types[index] = card.type
  end
  return types
end

---The types in a pile, as that player sees them.
function scene.seen(world, viewer, pile)
  return world:as(viewer, function() return scene.types(world, pile) end)
end

---Every stat that the viewer can see, as lines of text.
function scene.picture(world, viewer)
  local function text(value)
    local is_list, entries = pcall(table.copy, value)
    if type(value) == "string" or not is_list or entries.kind then
      return tostring(value)
    end
    local parts = {}
    for key, entry in pairs(entries) do
      parts[#parts + 1] = tostring(key) .. "=" .. text(entry)
    end
    return "{" .. table.concat(parts, " ") .. "}"
  end
  return world:as(viewer, function()
    local lines = {}
    for _, kind in ipairs { "world", "character", "thing" } do
      for _, entity in ipairs(world:all(kind)) do
        local stats = {}
        for _, key in ipairs(ENGINE_STATS) do
          stats[key] = entity[key]
        end
        for key, value in pairs(entity) do
          stats[key] = value
        end
        for key, value in pairs(stats) do
          lines[#lines + 1] = ("%s.%s=%s"):format(entity.name, key, text(value))
        end
      end
    end
    return lines
  end)
end

---Red plays a card of that type, from a hand that holds it and the others given.
function scene.play(world, card_type, ...)
  local card = scene.fill(world, "red-hand", { card_type, ... })
  world:play("play " .. card)
  return card
end

---Everybody ends their turn, so that the auction is next.
function scene.to_auction(world)
  while world.globals.phase == "beach" do
    world:play("end")
  end
end

return scene
