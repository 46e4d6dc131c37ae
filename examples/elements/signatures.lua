-- The signature pieces' passives, and how gems alter them.
local game = require "elsewhen"
local board = require "board"

local signatures = { GEMS = { "ruby", "sapphire", "emerald" } }

local WIDER = "The aura reaches 2 tiles."

-- What each one's card says.
signatures.texts = {
  salamander = {
    passive = "Allies in its aura claim 1 more.",
    ruby = "They claim 2 more.",
    sapphire = WIDER,
    emerald = "They cannot be destroyed, only captured.",
  },
  undine = {
    passive = "Allies in its aura move for free.",
    ruby = "They fortify for free too.",
    sapphire = WIDER,
    emerald = "Whatever they spend also counts as the last mana.",
  },
  sylph = {
    passive = "Allies that land in its aura land in a slipstream.",
    ruby = "Moving there refunds 1 mana.",
    sapphire = WIDER,
    emerald = "Those that spawn there are not exhausted.",
  },
  gnome = {
    passive = "The enemy cannot claim your tiles in its aura.",
    ruby = "Allies there cannot be captured.",
    sapphire = WIDER,
    emerald = "When one fortifies there, Tremor fires for all your other pieces.",
  },
}

---@param world World
---@param signature Entity
---@param target Entity A piece or a tile.
---@return boolean
local function in_aura(world, signature, target)
  return target ~= signature and target.owner == signature.owner
    and board.grid:distance(signature, target) <= world:effective(signature, "aura")
end

game.prereq("in_aura", "The target is its owner's, and within its aura.",
  function(signature, world, target)
    return in_aura(world, signature, target)
  end)

game.prereq("blessed(signature, gem)", "It is in the aura of its {signature}, whose gem is {gem}.",
  function(piece, world, _, signature_type, gem)
    local signature = piece.owner and piece.owner.signature
    return signature ~= nil and signature.type == signature_type and signature.gem == gem
      and in_aura(world, signature, piece)
  end)

game.action("count_as(what)", "It counts as: {what}.", function(_, world, detail, what)
  local altered = table.copy(detail)
  altered[what] = true
  world:alter(altered)
end)

game.rule("signature_endures", {
  when = "before strike", prereqs = { "is(signature)" }, actions = { "prevent" },
})

game.modifier("sapphire", "With a sapphire, the aura reaches 1 tile further.", {
  on = { "salamander", "undine", "sylph", "gnome" },
  stat = "aura",
  value = function(signature, _, target, aura)
    if target == signature and signature.gem == "sapphire" then return aura + 1 end
  end,
})

-- Salamander

game.modifier("salamander", "Allies in its aura claim 1 more, or with a ruby 2 more.", {
  on = "salamander",
  stat = "claim_bonus",
  prereqs = { "in_aura" },
  value = function(salamander, _, _, bonus)
    return (bonus or 0) + (salamander.gem == "ruby" and 2 or 1)
  end,
})

game.rule("salamander_emerald", {
  when = "before strike", prereqs = { "blessed(salamander, emerald)" }, actions = { "prevent" },
})

-- Undine

game.modifier("undine", "Allies in its aura move for free.", {
  on = "undine",
  stat = "moves_free",
  prereqs = { "in_aura" },
  value = function() return true end,
})

game.modifier("undine_ruby", "With a ruby, allies in its aura fortify for free.", {
  on = "undine",
  stat = "fortifies_free",
  prereqs = { "in_aura" },
  value = function(undine) return undine.gem == "ruby" or nil end,
})

game.rule("undine_emerald", {
  when = "before spend", prereqs = { "blessed(undine, emerald)" }, actions = { "count_as(last)" },
})

-- Sylph

game.modifier("sylph", "Allies that land in its aura land in a slipstream.", {
  on = "sylph",
  stat = "tailwind",
  prereqs = { "in_aura" },
  value = function() return true end,
})

game.rule("sylph_ruby", {
  when = "advance", prereqs = { "blessed(sylph, ruby)" }, actions = { "refund(1)" },
})

game.rule("sylph_emerald", {
  when = "spawn", prereqs = { "blessed(sylph, emerald)" }, actions = { "ready" },
})

-- Gnome

game.modifier("gnome", "The enemy cannot claim your tiles in its aura.", {
  on = "gnome",
  stat = "shielded",
  prereqs = { "in_aura" },
  value = function() return true end,
})

game.modifier("gnome_ruby", "With a ruby, allies in its aura cannot be captured.", {
  on = "gnome",
  stat = "guarded",
  prereqs = { "in_aura" },
  value = function(gnome) return gnome.gem == "ruby" or nil end,
})

game.rule("gnome_emerald", {
  when = "before fortify", prereqs = { "blessed(gnome, emerald)" },
  actions = { "count_as(everywhere)" },
})

return signatures
