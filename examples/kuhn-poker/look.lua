-- How the game is drawn, and how its effects are put into words.
local game = require "elsewhen"
local library = require "elsewhen.library"

local CHIP, BACK, SHOW = "art/chip.svg", "art/back.svg", "art/show.svg"

game.look(library.dress({
  players = { first = "#d9480f", second = "#1971c2" },
  entities = {
    card = {
      art = "art/{name}.svg",
      variants = {
        { where = { rank = 1 }, title = "Jack", text = "Loses every showdown." },
        { where = { rank = 2 }, title = "Queen", text = "Beats the Jack, and loses to the King." },
        { where = { rank = 3 }, title = "King", text = "Wins every showdown." },
      },
    },
    unknown = { art = BACK, title = "a hidden card" },
    deck = { title = "Deck" },
    hand = { title = "{owner}'s hand" },
  },
  resources = {
    { stat = "chips", title = "Chips won", art = CHIP },
    { stat = "stake", title = "In the pot", art = "art/pot.svg" },
  },
  moves = {
    check = { title = "Check", art = "art/check.svg", sentence = "Check" },
    bet = { title = "Bet", art = CHIP, sentence = "Bet" },
    call = { title = "Call", art = SHOW, sentence = "Call" },
    fold = { title = "Fold", art = BACK, sentence = "Fold" },
  },
  cards = {
    poker_face = { title = "Poker face", art = BACK },
    no_bet = { title = "No bet", art = "art/check.svg" },
    facing_bet = { title = "Facing a bet", art = CHIP },
    higher_card = { title = "Higher card", art = "art/king.svg" },
    last_hand = { title = "Last hand", art = BACK },
    start_round = { sentence = "Hand {round.new} starts" },
    start_phase = { sentence = "{subject.lead} opens the betting" },
    close_phase = { sentence = "The betting is over" },
    close_round = { sentence = "Hand {subject.round} ends" },
    shuffle = { title = "Shuffle", art = BACK, sentence = "The cards are shuffled" },
    ante = { title = "Ante", art = CHIP, sentence = "{subject} antes 1 chip" },
    deal = { title = "Deal", art = BACK, sentence = "{subject} is dealt {location.entity}" },
    check = { title = "Check", art = "art/check.svg", sentence = "{subject} checks" },
    bet = { title = "Bet", art = CHIP, sentence = "{subject} bets 1 chip" },
    call = { title = "Call", art = CHIP, sentence = "{subject} calls with 1 chip" },
    fold = { title = "Fold", art = BACK, sentence = "{subject} folds" },
    show = { title = "Show", art = SHOW, sentence = "{subject} shows the {seen_by.entity}" },
    take_pot = {
      title = "Take the pot",
      art = "art/pot.svg",
      sentence = "{subject} takes the pot of {chips.change} chips",
    },
    settle = {
      title = "Settle up",
      art = "art/pot.svg",
      sentence = { "{winner} has won more chips", "The players break even" },
    },
  },
  charts = { "first.chips" },
}, BACK))
