-- The words and consequences of every question. {who} and {other} stand for those it is about.
local campus = require "campus"
local cast = require "cast"
local clock = require "clock"
local friends = require "friends"
local memory = require "memory"

---@class Cue
---@field story string
---@field who Entity?
---@field other Entity?

---@class Scene
---@field world World
---@field head Entity
---@field who Entity?
---@field other Entity?

---@alias Words string|fun(scene: Scene): string

---@class Answer
---@field name string As in the move: "answer purse".
---@field text Words
---@field price? integer In gold. An answer that the Head cannot afford is not offered.
---@field outcome Words
---@field effect? fun(scene: Scene)

---@class Story
---@field speaker? string Default: `who`.
---@field picture? string Of art/scenes. Default: the story's name.
---@field text Words
---@field answers Answer[]

local add = cast.add
local INSPECTOR = "Inspector Vesper"

---@type table<string, Story>
local story = {}

---@param scene Scene
---@param stat string
---@param amount integer
local function give_all(scene, stat, amount)
  for _, student in ipairs(scene.world:all("student")) do
    add(student, stat, amount)
  end
end

story.welcome = {
  speaker = INSPECTOR, picture = "inspector",
  text = function(scene)
    return ("So you are the new Head. The last one went downstairs to see about a noise. The "
      .. "Ministry wants %d renown by the end of term %d, or this becomes a cheese cellar. "
      .. "Teach the children, fetch up some relics, enrol whatever can hold a pen. I am allowed "
      .. "to leave you one present."):format(scene.head.charter, scene.world.options.terms)
  end,
  answers = {
    { name = "purse",
      text = "The purse. (+15 gold)",
      outcome = "The Inspector counts out 15 gold, twice",
      effect = function(scene) add(scene.head, "gold", 15) end },
    { name = "map",
      text = "The last Head's map. (Learn of every cave.)",
      outcome = "The map is scorched at one edge, but it shows every cave",
      effect = function(scene) memory.hear_of(scene.head, scene.world:all("cave")) end },
    { name = "books",
      text = "The crate of textbooks. (+1 lore for every student)",
      outcome = "The textbooks are only a century out of date",
      effect = function(scene) give_all(scene, "lore", 1) end },
  },
}

local PLEAS = {
  blip = "I have been soaking up your lessons through the drain. I can do the alphabet as far as "
    .. "the wet part. May I come in and do the rest?",
  nib = "I have read every label on every crate in this dungeon, and I should like to know how "
    .. "the story ends. I have brought my own candle.",
  gnash = "One of your small ones beat me with a word. One word! I have had this club for eleven "
    .. "years. I want to know the word.",
}

---@param house string
---@return fun(scene: Scene)
local function enrol_in(house)
  return function(scene)
    local world, pupil = scene.world, scene.who
    campus.halt(world, pupil)
    world:leave(pupil, "deep")
    cast.make_student(world, pupil, house,
      { lore = (pupil.might or 0) // 3, diligence = 14, greed = 1, curiosity = 0, hunger = 4 })
    for _, stat in ipairs { "might", "keen", "would_enrol", "lair", "sated", "cowed" } do
      pupil[stat] = nil
    end
    memory.tell(pupil, scene.head, memory.of_the_dungeon(world, pupil))
    add(scene.head, "renown", 3)
    world:count(scene.head, "enrolled")
  end
end

story.application = {
  text = function(scene) return PLEAS[scene.who.name] or "Please, I should like to be taught." end,
  answers = {
    { name = "moth", price = 5,
      text = "Welcome to Moth House. (5 gold for a gown, +3 renown)",
      outcome = "{who} joins Moth House, and tells you all about the dungeon",
      effect = enrol_in("moth") },
    { name = "newt", price = 5,
      text = "Welcome to Newt House. (5 gold for a gown, +3 renown)",
      outcome = "{who} joins Newt House, and tells you all about the dungeon",
      effect = enrol_in("newt") },
    { name = "later",
      text = "Come back another day.",
      outcome = "{who} nods bravely, and backs out",
      effect = function(scene) scene.who.cowed = scene.world.turn + clock.BELLS end },
    { name = "never",
      text = "This is no place for monsters. (The Deep will hear of it.)",
      outcome = "{who} leaves without a word, and closes the door very gently",
      effect = function(scene)
        scene.who.keen, scene.who.would_enrol = nil, nil
        add(scene.world:get("deep"), "unrest", 2)
      end },
  },
}

story.truant = {
  speaker = "Professor Quill",
  text = "I called the name of {who} three times, Head. The third time something else answered. "
    .. "I do not ask for much, but I do ask for a pupil at the other end of the lesson.",
  answers = {
    { name = "detention",
      text = "Detention. (More diligent, less curious)",
      outcome = "{who} is set four hundred lines, and will think twice in future",
      effect = function(scene)
        add(scene.who, "diligence", 6)
        add(scene.who, "curiosity", -6)
      end },
    { name = "fieldwork",
      text = "Call it fieldwork. (+1 renown, more curious, less diligent)",
      outcome = "The prospectus now mentions fieldwork, and {who} is delighted",
      effect = function(scene)
        add(scene.head, "renown", 1)
        add(scene.who, "diligence", -3)
        add(scene.who, "curiosity", 4)
      end },
  },
}

story.complaint = {
  speaker = "A smoking letter",
  text = "Dear Head. Things keep leaving my dungeon in the pockets of children. I have been asleep "
    .. "for ninety years and had hoped to make it a round hundred. Ground rent is twelve gold. "
    .. "Yours, in some warmth, the Wyrm.",
  answers = {
    { name = "pay", price = 12,
      text = "Pay the rent. (12 gold)",
      outcome = "A receipt comes back, and far below something turns over and snores" },
    { name = "defy",
      text = "Correct its spelling and send it back. (+3 renown, and the Wyrm wakes)",
      outcome = "The school cheers. Then the floor grows slightly warm",
      effect = function(scene)
        add(scene.head, "renown", 3)
        for _, monster in ipairs(scene.world:all("monster")) do
          monster.torpid = nil
        end
      end },
  },
}

story.duel = {
  text = "{other} says my fireball looks like a poached egg. I have demanded satisfaction, and we "
    .. "need a grown-up to hold the coats.",
  answers = {
    { name = "allow",
      text = "Ten paces, no curses. (+2 lore each, but the challenger is hurt)",
      outcome = "It does look like a poached egg. {who} is carried off, wiser",
      effect = function(scene)
        add(scene.who, "lore", 2)
        add(scene.other, "lore", 2)
        scene.who.hurt, scene.who.hurt_by = true, scene.other
      end },
    { name = "tea", price = 2,
      text = "You will both sit down and have tea. (2 gold, and they are friends)",
      outcome = "By the third bun, {who} and {other} are inseparable",
      effect = function(scene) friends.bind(scene.world, scene.who, scene.other) end },
  },
}

story.cauldron = {
  text = "Head, you know how the recipe says a pinch? And you know how my hand is bigger than a "
    .. "pinch? Anyway, the cauldron is on the ceiling and it has started to sing.",
  answers = {
    { name = "mend", price = 6,
      text = "Send for a tinker. (6 gold, +2 lore for the culprit)",
      outcome = "{who} holds the ladder, and learns a great deal",
      effect = function(scene) add(scene.who, "lore", 2) end },
    { name = "tickets",
      text = "Sell tickets. (+8 gold, -2 renown)",
      outcome = "The cauldron gives two recitals. The reviews are unkind",
      effect = function(scene)
        add(scene.head, "gold", 8)
        add(scene.head, "renown", -2)
      end },
    { name = "ignore",
      text = "Let it sing. (Nobody gets any rest.)",
      outcome = "It knows only one song",
      effect = function(scene) give_all(scene, "fatigue", 5) end },
  },
}

story.ghost = {
  speaker = "The late Head",
  text = "Do not get up. It was not a noise, as it turns out, so much as a mouth. I have a minute "
    .. "before I fade, and I should like to be useful for once. What shall it be?",
  answers = {
    { name = "caves",
      text = "Tell me what lies below. (See every cave's relic.)",
      outcome = "The ghost lists every cave and its relic, and forgets to mention the monsters",
      effect = function(scene)
        local known = memory.of(scene.head)
        for _, cave in ipairs(scene.world:all("cave")) do
          known[cave.name] = { turn = scene.world.turn, relic = cave.relic, worth = cave.worth }
        end
        scene.head.memory = known
      end },
    { name = "lecture",
      text = "Give one last lecture. (+1 lore for every student)",
      outcome = "The lecture is on the importance of not going to see about noises",
      effect = function(scene) give_all(scene, "lore", 1) end },
  },
}

story.pedlar = {
  speaker = "A pedlar with too many pockets",
  text = "Wands, your worship! Hardly used. The last owner waved this one only the once. Or I buy, "
    .. "if you are short: I hear that the school has a very fine motto.",
  answers = {
    { name = "wand", price = 10,
      text = "A wand for {who}. (10 gold, +5 lore)",
      outcome = "{who} waves the wand, and it is briefly Thursday",
      effect = function(scene) add(scene.who, "lore", 5) end },
    { name = "motto",
      text = "Sell the motto. (+14 gold, -3 renown)",
      outcome = "The arch over the door now says only 'And'",
      effect = function(scene)
        add(scene.head, "gold", 14)
        add(scene.head, "renown", -3)
      end },
    { name = "leave",
      text = "Not today.",
      outcome = "The pedlar climbs into a pocket and is gone" },
  },
}

story.homesick = {
  text = "It is nothing, Head. It is only that at home there is a window, and things go past it. "
    .. "Weather, and so on. I had not thought that I would miss the weather.",
  answers = {
    { name = "window", price = 8,
      text = "Conjure a window. (8 gold, +3 renown)",
      outcome = "It rains in the new window all evening, and the whole school comes to watch",
      effect = function(scene) add(scene.head, "renown", 3) end },
    { name = "company",
      text = "Ask {other} to sit with you. (They are friends.)",
      outcome = "{other} does a passable impression of drizzle, and {who} laughs",
      effect = function(scene) friends.bind(scene.world, scene.who, scene.other) end },
  },
}

story.union = {
  speaker = "Grum the Porter",
  text = "GRUM HAS BEEN READING. GRUM HAS LEARNED THE WORD 'OVERTIME'. GRUM HAS STOOD IN THIS "
    .. "SCHOOL FOR THREE HUNDRED YEARS AND WOULD LIKE TO DISCUSS IT.",
  answers = {
    { name = "raise",
      text = "A rise for all. (Wages +3 a day, +3 renown)",
      outcome = "Grum smiles. It takes some time, and a little gravel falls",
      effect = function(scene)
        add(scene.world:get("faculty"), "wages", 3)
        add(scene.head, "renown", 3)
      end },
    { name = "refuse",
      text = "Out of the question. (The staff strike until morning.)",
      outcome = "Grum sits down. The others sit down on Grum",
      effect = function(scene) scene.world:get("faculty").on_strike = true end },
  },
}

story.report = {
  speaker = INSPECTOR, picture = "inspector",
  text = function(scene)
    local head, world = scene.head, scene.world
    local on_course = head.renown * world.options.terms >= head.charter * clock.term(world)
    return ("That was term %d. You have %d renown, of the %d that you need. %s There is a little "
      .. "left in my budget."):format(clock.term(world), head.renown, head.charter,
      on_course and "I am in danger of being impressed." or "I have begun to price cheeses.")
  end,
  answers = {
    { name = "grant",
      text = "A grant, please. (+8 gold)",
      outcome = "The grant comes with nine forms",
      effect = function(scene) add(scene.head, "gold", 8) end },
    { name = "mention",
      text = "A kind word at the Ministry. (+2 renown)",
      outcome = "The Inspector describes the school as 'still there'",
      effect = function(scene) add(scene.head, "renown", 2) end },
  },
}

---@param scene Scene
---@return boolean
local function has_passed(scene)
  return scene.head.renown >= scene.head.charter
end

story.verdict = {
  speaker = INSPECTOR, picture = "inspector",
  text = function(scene)
    return ("%d renown, and the Ministry asked for %d. %s"):format(
      scene.head.renown, scene.head.charter, has_passed(scene)
        and "I have been dripped on, sung at and bitten, and I have never seen children learn so "
          .. "much. Here is your charter. Do not let anything eat it."
        or "I am sorry, Head. I had grown almost fond of the place. The first of the cheeses "
          .. "arrives on Monday.")
  end,
  answers = {
    { name = "bow",
      text = "Thank you, Inspector.",
      outcome = function(scene)
        return has_passed(scene) and "The academy has its charter"
          or "The academy closes, and becomes a well-regarded cheese cellar"
      end,
      effect = function(scene)
        local rank = has_passed(scene) and 1 or 2
        scene.world:finish { { player = scene.head, rank = rank, score = scene.head.renown } }
      end },
  },
}

return { by_name = story, CHANCE = { "duel", "cauldron", "ghost", "pedlar", "homesick", "union" } }
