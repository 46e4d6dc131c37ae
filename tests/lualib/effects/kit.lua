local counters = require "elsewhen.counters"
local marks = require "elsewhen.marks"
local statuses = require "elsewhen.statuses"
local timers = require "elsewhen.timers"

timers.use()
marks.cards { "mark_tile_left", "is_on_mark" }

return {
  dormant = statuses.define("dormant", {
    on = { "piece", "player" },
    ends = "awaken",
    unless = { "exhausted" },
    cards = { "not_dormant", "make_dormant" },
  }),
  exhausted = statuses.define("exhausted", { on = "piece", ends = "awaken", unless = "dormant" }),
  burning = statuses.define("burning", {
    on = "piece",
    turns = "all",
    at = "turn_end",
    stacks = true,
  }),
  charge = counters.define("charge", {
    most = 3,
    cards = { "has_charge", "add_charge", "spend_charge", "clear_charge" },
  }),
}
