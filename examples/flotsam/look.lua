-- How the game is drawn, and how its effects are put into words.
local game = require "elsewhen"
local library = require "elsewhen.library"
local designs = require "designs"
local raids = require "raids"

local COIN, PEARL, CRATE, BACK = "art/coin.svg", "art/pearl.svg", "art/crate.svg", "art/back.svg"
local BID, TIDE = "art/bid.svg", "art/tide.svg"

---@param card_type string
---@return string
local function picture(card_type)
  return ("art/cards/%s.svg"):format(card_type)
end

local entities = {
  unknown = { art = BACK, title = "a hidden card" },
  player = { title = "{title}" },
  deck = { title = "{owner}'s deck" },
  hand = { title = "{owner}'s hand" },
  table = { title = "{owner}'s table" },
  discard = { title = "{owner}'s discards" },
  hoard = { title = "{owner}'s hoard" },
  market = { title = "Market" },
  supply = { title = "Supply" },
  wreck = { title = "Wreck" },
  quay = { title = "Quay" },
  ashes = { title = "Ashes" },
}

for _, design in ipairs(designs.cards) do
  local lines = {}
  for index, effect in ipairs(design.effects) do
    lines[index] = game.describe(effect)
  end
  lines[#lines + 1] = raids.TEXTS[design.reaction]
  entities[design.type] = {
    title = design.name,
    art = picture(design.type),
    text = table.concat(lines, "\n"),
    badges = { { text = "{cost}", colour = "#b7791f", corner = "top_left" } },
  }
end

for _, cargo in ipairs(designs.crates) do
  entities[cargo.type] = {
    title = cargo.name,
    art = picture(cargo.type),
    text = cargo.pearls > 0 and "Worth {pearls} pearls." or "Worth nothing.",
    badges = { { text = "{pearls}", colour = "#7048a8", corner = "top_right" } },
  }
end

local cards = {}

---@param name string
---@param title string
---@param art string
---@param ... string Its sentences.
local function card(name, title, art, ...)
  cards[name] = { title = title, art = art, sentence = ... and { ... } }
end

card("in_phase", "In the {name} phase", TIDE)
card("in_hand", "In hand", BACK)
card("play", "Play", BACK, "{subject} plays {location.entity}")
card("draw", "Draw {count}", picture "net",
  "{subject} draws {location.entities}", "{subject}'s deck is empty")
card("reshuffle", "Reshuffle", BACK, "{subject} shuffles the discards into a new deck")
card("draw_the_rest", "Draw the rest", picture "net", "{subject} draws {location.entities}")
card("tidy_up", "Tidy up", BACK, "{subject} discards {location.entities}", "{subject} is done")

card("for_sale", "For sale", COIN)
card("buy", "Buy", COIN, "{subject} buys {location.entity}")
card("restock", "Restock", TIDE, "The market gets {location.entities}")
card("supply_lasts", "Supply lasts", BACK)
card("wash_away", "Wash away", TIDE, "The tide takes {location.entity} from the market")

card("gain", "Gain {coins}", COIN, "{subject} gains {coins.change}, and has {coins.new}")
card("find_pearl", "Find a pearl", PEARL, "{subject} finds a pearl, and has {pearls.new}")
card("spy", "Peek", picture "spyglass",
  "{subject} peeks at {seen_by.entities}", "{subject} peeks at the quay")
card("light_up", "Light up", picture "lantern", "{subject} shows everybody {seen_by.entities}")
card("rake", "Rake", picture "rake",
  "{subject} rakes up {seen_by.entity}, and gains {coins.change}",
  "{subject} rakes up {seen_by.entity}, which is worth nothing",
  "{subject} rakes up the same card, and gains {coins.change}")
card("offer_swap", "Offer a swap", picture "boathook")
card("swap", "Swap", picture "boathook", "{subject} swaps the crate for another")
card("offer_fire", "Offer the fire", picture "bonfire")
card("burn", "Burn", picture "bonfire", "{subject} burns {location.entity}")

card("raid_purses", "Raid for {amount}", picture "gull", "{subject}'s gull swoops")
card("raid_leader", "Raid the leader", picture "otter", "{subject}'s otter dives for a pearl")
card("warn", "Warn", picture "terrier")
card("react", "React", picture "terrier",
  "{subject} uses {location.entity} to {location.entity.reaction} the raider")
card("pinch", "Pinch", picture "crab", "{subject}'s crab pinches {coins.change} from the raider")
card("plunder", "Plunder", picture "gull",
  "{subject} loses {coins.change} from the purse", "{subject} loses a pearl to the raider")

card("land_crate", "Land a crate", CRATE, "A crate washes up on the quay")
card("in_purse", "In the purse", COIN)
card("bid", "Bid", BID, "{subject} bids {bid.new}")
card("highest_bid", "Highest bid", BID)
card("win_auction", "Win the auction", BID, "{subject} wins the auction, and pays {coins.change}")
card("open_crate", "Open the crate", CRATE,
  "{subject} finds {location.entity}, worth {pearls.change} pearls",
  "{subject} finds only {location.entity}")
card("close_auction", "Close the auction", BID,
  "The bids tie, which leaves {unsold.new} on the quay", "The auction closes")
card("last_round", "Last round", TIDE)
card("count_pearls", "Count the pearls", PEARL, "{winner} wins", "The match is a draw")

cards.all_have_chosen = { quiet = true }
for _, asking in ipairs { "warn", "offer_swap", "offer_fire" } do
  cards[asking].quiet = true
end

game.look(library.dress({
  entities = entities,
  cards = cards,
  resources = {
    { stat = "coins", title = "Coins", unit = "coin", art = COIN },
    { stat = "pearls", title = "Pearls", art = PEARL },
  },
  moves = {
    play = { title = "Play", art = BACK, sentence = "Play {card}" },
    buy = { title = "Buy", art = COIN, sentence = "Buy {card}" },
    bid = { title = "Bid", art = BID, sentence = "Bid {coins}" },
    ["end"] = { title = "End turn", art = TIDE, sentence = "End the turn" },
  },
  end_turn = "end",
  charts = { "red.pearls", "blue.pearls" },
}, TIDE))
