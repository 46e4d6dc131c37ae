-- The people, and the characters that they belong to: two houses, the faculty and the Deep.
local campus = require "campus"

local cast = { ORDERS = 2, TYPES = { "student", "staff", "monster" } }

-- Diligence, greed and curiosity are what lessons, gold and unexplored caves are worth to them.
local STUDENTS = {
  { name = "wren", title = "Wren", house = "moth",
    lore = 4, diligence = 11, greed = 1, curiosity = 9, hunger = 3 },
  { name = "isolde", title = "Isolde", house = "moth",
    lore = 5, diligence = 16, greed = 0.5, curiosity = 0, hunger = 0 },
  { name = "odo", title = "Odo", house = "newt",
    lore = 2, diligence = 10, greed = 2, curiosity = 0, hunger = 6 },
  { name = "tamsin", title = "Tamsin", house = "newt",
    lore = 3, diligence = 12, greed = 1.5, curiosity = 6, hunger = 1 },
}

local STAFF = {
  { name = "quill", title = "Professor Quill", role = "professor", post = "library" },
  { name = "sorrel", title = "Matron Sorrel", role = "matron", post = "study" },
  { name = "grum", title = "Grum the Porter", role = "porter", post = "stairwell" },
}

-- A monster without might is gentle.
local MONSTERS = {
  { name = "blip", title = "Blip the Slime", lair = "garden", would_enrol = true },
  { name = "nib", title = "Nib the Kobold", lair = "grotto", would_enrol = true },
  { name = "gnash", title = "Gnash the Goblin", lair = "warren", might = 12, would_enrol = true },
  { name = "rattle", title = "Old Rattle", lair = "ossuary", might = 17 },
  { name = "wyrm", title = "the Wyrm", lair = "vault", might = 30, torpid = true },
}

---Gives a person all that a student has.
---@param world World
---@param person Entity
---@param house Named
---@param nature table<string, number>
function cast.make_student(world, person, house, nature)
  person.type = "student"
  for _, stat in ipairs { "lore", "diligence", "greed", "curiosity", "hunger" } do
    person[stat] = nature[stat]
  end
  person.fatigue, person.purse = 0, 0
  person.house = world:get(house)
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
    local student = world:thing(row.name, { title = row.title, location = "dormitory" })
    cast.make_student(world, student, row.house, row)
  end
  for _, row in ipairs(STAFF) do
    local stats = { type = "staff", title = row.title, role = row.role, location = row.post }
    world:join(world:thing(row.name, stats), "faculty")
  end
  for _, row in ipairs(MONSTERS) do
    world:join(world:thing(row.name, {
      type = "monster", title = row.title, location = row.lair, lair = world:get(row.lair),
      might = row.might, would_enrol = row.would_enrol, torpid = row.torpid,
    }), "deep")
  end
end

---@param world World
---@return Entity[]
function cast.everybody(world)
  local people = {}
  for _, type_name in ipairs(cast.TYPES) do
    for _, person in ipairs(world:all(type_name)) do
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
