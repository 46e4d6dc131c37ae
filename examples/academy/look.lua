-- How the game is drawn, and how its effects are put into words.
local game = require "elsewhen"

---@param name string
---@return string
local function icon(name)
  return ("art/cards/%s.svg"):format(name)
end

local cards = {}

---@param name string
---@param title string
---@param picture string
---@param ... string Its sentences.
local function card(name, title, picture, ...)
  cards[name] = { title = title, art = icon(picture), sentence = ... and { ... } }
end

card("ring_bell", "The bell", "bell", "{hour.new}", "The bell rings")
card("at_bell", "At bell {n}", "bell")
card("lights_out", "Lights out", "sleep")
card("close_day", "Nightfall", "sleep", "Night falls on day {days_done.new}: a checkpoint")
card("in", "In the {room}", "door")
card("with", "With the {role}", "order")
card("is", "Is: {state}", "eye")
card("is_not", "Is not: {state}", "eye")

card("look_around", "Look around", "eye")
card("take_note", "First meeting", "eye",
  "{subject} meets {met.new} for the first time", "{subject} meets a stranger")
card("back_from_below", "Back from below", "door")
card("debrief", "Report", "talk", "{subject} tells the Head what lies below")
card("own_affairs", "Own affairs", "eye")
card("last_seen", "Last seen", "eye")
card("known_map", "Known map", "eye")
card("other_minds", "Other minds", "think")
card("make_friends", "Make friends", "heart",
  "{subject} and {new_friend.new} become friends", "{subject} makes a friend")
card("has_news", "Has news", "think")
card("gossip", "Gossip", "talk", "{subject} tells {said.new}", "{subject} passes on some gossip")

card("peckish", "Peckish", "meal")
card("eat", "Eat", "meal", "{subject} has a meal")
card("drowsy", "Drowsy", "sleep")
card("sleep", "Sleep", "sleep",
  "{subject} sleeps off the encounter with {hurt_by.old}", "{subject} has a good sleep")
card("in_need", "In need", "hurt")
card("in_funds", "In funds", "gold")
card("take_tonic", "Tonic", "heart", "{subject} swallows the matron's tonic, and is as good as new")
card("post_timetable", "Timetable", "book",
  "{subject} is due in {today.new}", "{subject} is due in {subject.today}")
card("learn", "Lesson", "book", "{subject} gains {lore.change} lore in {subject.location}",
  "{subject} has a lesson")
card("timetable_broken", "Timetable broken", "book")
card("mark_absent", "Absent", "book",
  "{subject} is marked absent from {class.old}", "{subject} is marked absent")
card("read_late", "Read in bed", "book", "{subject} reads under the blankets, and gains 1 lore")
card("newts_fight_dirty", "Newts fight dirty", "wand")

local SETS_OFF = {
  "{subject} sets off for {heading.new} {errand.new}", "{subject} sets off for {heading.new}",
  "{subject} gives up on {heading.old}", "{subject} looks for another way",
}
card("own_master", "Own master", "think")
card("at_large", "At large", "claw")
card("choose_errand", "Decide", "think", table.unpack(SETS_OFF))
card("prowl", "Prowl", "claw", table.unpack(SETS_OFF))

card("take_fright", "Take fright", "claw", "{subject} sees the porter, and loses heart")
card("menaced", "Menaced", "claw")
card("fight", "Fight", "wand", "{subject} is trounced by {hurt_by.new}",
  "{hurt.entity} is trounced", "{subject} sends {cowed.entity} packing", "{subject} is in a fight")
card("thievish", "Thievish", "gold")
card("pilfer", "Pilfer", "gold", "{subject} takes {gold.change} gold from the strongbox",
  "{subject} rummages in the strongbox")
card("sees_scholar", "Sees a scholar", "eye")
card("aspire", "Aspire", "star", "{subject} sees a real scholar, and longs to be one")
card("unrest", "Unrest {level}", "claw")
card("stir", "The Deep stirs", "claw", "The Deep has had enough")

card("new_notices", "New notices", "notice")
card("read_notices", "Read the notices", "notice", "The notices are read by {notices.entities}",
  "The notices are read")
card("on_the_spot", "On the spot", "notice")
card("search", "Search", "relic", "{subject} finds {carrying.new} in {subject.location}",
  "{subject} searches {report.new}, and finds nothing", "{subject} searches the cave")
card("hand_in", "Hand in", "relic",
  "{subject} hands in {carrying.old}, for {gold.change} gold and {renown.change} renown",
  "{subject} hands in a relic")
card("claim_bounty", "Claim the bounty", "gold",
  "{subject} claims the {bounty.old} gold on {bounty.entity}",
  "{subject} finds the bounty already claimed")

card("at_work", "Not on strike", "order")
card("new_post", "A new post", "order")
card("known_way", "A known way", "door")
card("send", "Send", "order")
card("post_bounty", "Post a bounty", "notice", "The bounty on {entity} is now {new} gold")
card("feast", "Feast", "meal", "Pies fly to every room of the school")
card("end_turn", "End the turn", "bell")
card("do_accounts", "Payday", "gold",
  "After fees and wages, the strongbox holds {gold.new} gold", "Fees come in, and wages are due")
card("term_ends", "End of term", "bell")
card("award_cup", "House cup", "star", "{cups.entity} wins the cup", "The houses share the cup")
card("examine", "Examinations", "book", "The examinations bring {renown.change} renown")
card("call_inspector", "Inspection", "star", "The term is over")

card("stories_on", "Stories are on", "talk")
card("untold", "Untold: {story}", "talk")
card("cue", "Story: {story}", "door")
card("draw_story", "Visiting hour", "door")
card("knock", "A question", "talk")
card("reply", "The answer", "talk", "{outcome.new}", "The Head gives an answer")

for _, name in ipairs { "look_around", "end_turn", "send", "cue", "draw_story", "knock" } do
  cards[name].quiet = true
end

local PORTRAIT = "art/people/{name}.svg"
local STAFF_TEXTS = {
  professor = "Lessons in his room give 1 more lore. Gentle monsters who meet him want to enrol.",
  matron = "Cures any student in her room who is hungry, tired or hurt, for 1 gold.",
  porter = "Frightens away any monster in his room, even one that came to enrol.",
}
local roles = {}
for role, text in pairs(STAFF_TEXTS) do
  roles[#roles + 1] = { where = { role = role }, text = text }
end

local entities = {
  place = { title = "{title}", art = "art/rooms/{name}.svg" },
  room = { colour = "#e9d8b4" },
  cave = {
    colour = "#4a4463",
    text = "Holds {relic}, worth {worth} gold.",
    badges = {
      { text = "{bounty}", colour = "#a16207", corner = "top_right" },
      { art = icon "relic", corner = "top_left", where = { relic = true } },
    },
    variants = {
      { where = { unexplored = true }, art = "art/rooms/unexplored.svg", text = "Unexplored." },
    },
  },
  thing = {
    title = "{title}", art = PORTRAIT, base = "disc",
    variants = { { where = { last_seen = true }, faded = true } },
  },
  student = {
    colour = "#8b6fd6",
    text = "A student of {house.title}, with {lore} lore.",
    variants = { { where = { house = "newt" }, colour = "#2f9e77" } },
    badges = {
      { text = "{lore}", colour = "#2c5aa0" },
      { art = icon "hurt", corner = "top_left", where = { hurt = true } },
      { art = icon "meal", corner = "top_left", where = { hungry = true, hurt = false } },
      { art = icon "sleep", corner = "bottom_left", where = { tired = true } },
      { art = icon "relic", corner = "top_right", where = { carrying = true } },
    },
  },
  staff = { colour = "#d9a441", variants = roles },
  monster = {
    colour = "#b5493f",
    text = "A gentle monster.",
    variants = { { where = { might = true }, text = "It takes {might} lore to beat it." } },
    badges = {
      { text = "{might}", colour = "#b91c1c" },
      { art = icon "star", corner = "top_right", where = { keen = true } },
      { art = icon "hurt", corner = "top_left", where = { cowed = true } },
    },
  },
  character = { title = "{title}" },
}

---A person's initial, in lower case for a monster, or a sign for what an empty place holds.
---@param entity Entity
---@return string
local function symbol(entity)
  if entity.kind == "place" then
    return entity.unexplored and "??" or entity.bounty and "$" or entity.relic and "*" or "."
  end
  local initial = entity.name:sub(1, 1)
  return entity.type == "monster" and initial or initial:upper()
end

game.look {
  board = { style = "graph" },
  players = { head = "#d9a441" },
  entities = entities,
  cards = cards,
  plans = {
    journey = {
      sentence = { "{subject} walks to {location.new}", "{subject} walks out of sight" },
    },
    timetable = {
      quiet = true,
      cancelled = { "{subject} misses a lesson: {reason}", "{subject} misses a lesson" },
    },
  },
  resources = {
    { stat = "renown", limit = "charter", title = "Renown", art = icon "star" },
    { stat = "gold", title = "Gold", art = icon "gold" },
    { stat = "orders", limit = 2, title = "Orders", unit = "order", art = icon "order" },
  },
  moves = {
    send = { title = "Send staff", art = icon "order", sentence = "Send {who} to {to}" },
    bounty = { title = "Bounty", art = icon "notice", sentence = "Post {gold} gold on {cave}" },
    feast = { title = "Feast", art = icon "meal", sentence = "Hold a feast" },
    ["end"] = { title = "Next bell", art = icon "bell", sentence = "Wait for the next bell" },
  },
  end_turn = "end",
  charts = { "head.renown", "head.gold", "moth.points", "newt.points" },
  symbol = symbol,
}
