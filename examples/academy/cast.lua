-- The people, and the characters that they belong to: two houses, the faculty and the Deep.
local campus = require "campus"

local cast = { ORDERS = 2, TYPES = { "student", "staff", "monster" } }

-- Diligence, greed and curiosity are what lessons, gold and unexplored caves are worth to them.
local STUDENTS = {
  { "wren", "Wren", "moth", lore = 4, diligence = 11, greed = 1, curiosity = 9, hunger = 3 },
  { "isolde", "Isolde", "moth", lore = 5, diligence = 16, greed = 0.5, curiosity = 0, hunger = 0 },
  { "odo", "Odo", "newt", lore = 2, diligence = 10, greed = 2, curiosity = 0, hunger = 6 },
  { "tamsin", "Tamsin", "newt", lore = 3, diligence = 12, greed = 1.5, curiosity = 6, hunger = 1 },
}

local STAFF = {
  { "quill", "Professor Quill", "professor", "library" },
  { "sorrel", "Matron Sorrel", "matron", "study" },
  { "grum", "Grum the Porter", "porter", "stairwell" },
}

-- A monster without might is gentle.
local MONSTERS = {
  { "blip", "Blip the Slime", "garden", would_enrol = true },
  { "nib", "Nib the Kobold", "grotto", would_enrol = true },
  { "gnash", "Gnash the Goblin", "warren", might = 12, would_enrol = true },
  { "rattle", "Old Rattle", "ossuary", might = 17 },
  { "wyrm", "the Wyrm", "vault", might = 30, torpid = true },
}

---Gives a person all that a student has.
---@param world World
---@param person Entity
---@param house Entity|string
---@param nature table<string, number>
function cast.matriculate(world, person, house, nature)
  person.type = "student"
  for _, stat in ipairs { "lore", "diligence", "greed", "curiosity", "hunger" } do
    person[stat] = nature[stat]
  end
  person.fatigue, person.purse = 0, 0
  person.house = world:get(tostring(house))
  world:join(person, house)
end

---@param world World
function cast.assemble(world)
  world:character("moth", { type = "house", title = "Moth House", points = 0,
    classroom = world:get("library") })
  world:character("newt", { type = "house", title = "Newt House", points = 0,
    classroom = world:get("laboratory") })
  world:character("faculty", { title = "the faculty", wages = 6 })
  world:character("deep", { title = "the Deep", unrest = 0 })
  for _, row in ipairs(STUDENTS) do
    local student = world:thing(row[1], { title = row[2], location = "dormitory" })
    cast.matriculate(world, student, row[3], row)
  end
  for _, row in ipairs(STAFF) do
    local stats = { type = "staff", title = row[2], role = row[3], location = row[4] }
    world:join(world:thing(row[1], stats), "faculty")
  end
  for _, row in ipairs(MONSTERS) do
    world:join(world:thing(row[1], {
      type = "monster", title = row[2], location = row[3], lair = world:get(row[3]),
      might = row.might, would_enrol = row.would_enrol, torpid = row.torpid,
    }), "deep")
  end
end

---@param world World
---@return Entity[]
function cast.everybody(world)
  local people = {}
  for _, type in ipairs(cast.TYPES) do
    for _, person in ipairs(world:all(type)) do
      people[#people + 1] = person
    end
  end
  return people
end

---The member of staff with that role, if they are at work where the person is.
---@param world World
---@param person Entity
---@param role "professor"|"matron"|"porter"
---@return Entity?
function cast.at_hand(world, person, role)
  for _, member in ipairs(campus.company(world, person, "staff")) do
    if member.role == role and not world:get("faculty").on_strike then
      return member
    end
  end
end

---Adds to a number, which may be missing, and keeps it from going below 0.
---@param entity Entity?
---@param stat string
---@param amount number
function cast.add(entity, stat, amount)
  if entity then
    entity[stat] = math.max(0, (entity[stat] or 0) + amount)
  end
end

return cast
