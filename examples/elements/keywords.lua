-- When abilities fire: a rule for each ability in the roster, and the four sets' own keywords.
local game = require "elsewhen"
local marks = require "elsewhen.marks"
local roster = require "roster"

game.prereq("is(kind)", "It is a {kind} piece.", function(piece, _, _, kind)
  local design = roster.by_type[piece.type]
  return design ~= nil and (design.set == kind or design.rank == kind)
end)

for _, design in ipairs(roster.designs) do
  for _, ability in ipairs(design.abilities) do
    for _, card in ipairs(ability.cards) do
      if not pcall(game.describe, card) then
        game.reject(ability.row, ("no card of effects.lua fits '%s'"):format(card), ability.column)
      end
    end
    local keyword = roster.KEYWORDS[ability.keyword]
    game.rule(design.type .. "_" .. ability.keyword:lower():gsub(" ", "_"), {
      on = design.type,
      when = keyword.event,
      triggers = { keyword.trigger },
      actions = ability.cards,
    })
  end
end

game.action("prevent", "It does not happen.", function(_, world)
  world:cancel()
end)

game.rule("sleeps_through", {
  when = { "before contact", "before tremor" }, prereqs = { "is_dormant" }, actions = { "prevent" },
})

-- Destroy is an event of its own, so that a rule can come before it and prevent it.

game.action("destroy", "Remove the piece.", function(piece, world)
  world:destroy(piece)
end)

game.rule("destroy", { when = "strike", actions = { "destroy" } })

-- Marks

marks.cards { "is_on_mark", "mark_tile_left" }

game.action("clear_mark", "The mark under it is used up.", function(piece)
  marks.clear(piece.location)
end)

game.rule("flames", {
  when = "land", prereqs = { "is_on_mark(flames, enemy)" }, actions = { "clear_mark", "burn_out" },
})
game.rule("spring", {
  when = "land", prereqs = { "is_on_mark(spring, own)" }, actions = { "clear_mark", "refund(1)" },
})
game.rule("stone", {
  when = "land", prereqs = { "is_on_mark(stone, enemy)" }, actions = { "clear_mark" },
})

-- Fire

game.trigger("fuel_and_burner", "One is a Fuel and the other a Burner.", function(piece, _, other)
  if not other.location then
    return false -- An earlier Contact has destroyed it.
  end
  local mine, theirs = roster.by_type[piece.type].trait, roster.by_type[other.type].trait
  return mine and theirs and mine ~= theirs and other
end)

game.action("contact", "Contact fires for both pieces.", function(piece, world, other)
  for _, each in ipairs { piece, other } do
    each.contacts = (each.contacts or 0) + 1
    world:emit("contact", each)
  end
end)

game.rule("contact", { when = "meet", triggers = { "fuel_and_burner" }, actions = { "contact" } })

-- Water

game.trigger("spent(which)", "The mana that it spent was: {which}.", function(_, _, spending, which)
  return spending[which]
end)

game.action("flow", "Flow fires, if it spent the turn's first mana, the last, or none.",
  function(piece, world, spending)
    world:emit("flow", piece, spending)
  end)

game.rule("flow", { when = "spend", prereqs = { "is(water)" }, actions = { "flow" } })

-- Wind

game.prereq("in_slipstream", "It has landed in a slipstream.", function(piece, world)
  return marks.has(piece.location, "slipstream") or world:effective(piece, "tailwind") == true
end)

game.action("slipstream", "Slipstream fires.", function(piece, world)
  world:emit("slipstream", piece)
end)

game.rule("wake", {
  when = "moved", prereqs = { "is(wind)" }, actions = { "mark_tile_left(slipstream)" },
})
game.rule("slipstream", {
  when = "land", prereqs = { "is(wind)", "in_slipstream" }, actions = { "slipstream" },
})

-- Earth

game.action("tremor", "Tremor fires for each ally in its row or column.",
  function(piece, world, fortifying)
    local here = piece.location
    for _, ally in ipairs(world:members(piece.owner)) do
      local in_line = ally.location.x == here.x or ally.location.y == here.y
      if ally ~= piece and (in_line or fortifying.everywhere) then
        world:emit("tremor", ally)
      end
    end
  end)

game.rule("tremor", { when = "fortify", prereqs = { "is(earth)" }, actions = { "tremor" } })
