# shellcheck shell=bash
# What each page of the manual leaves to its reader: the files that its commands assume, and the
# games around its pieces of Lua. The helpers are those of manual_test.

# Makes the snippets that follow a game of one player, who can wait, with a tile and a piece on it.
# The set-up ends with `arrange`, and each turn with `each_turn`. `idle` declares cards that do nothing.
stage='
local arrange, each_turn = function() end, function() end
local function idle(...)
  for _, name in ipairs { ... } do game.action(name, "Nothing.", function() end) end
end
game.players { "red" }
game.setup(function(world)
  world:grid(6, 6, { name = function(x, y) return string.char(96 + x) .. y end })
  arrange(world, world:get("red"))
end)
game.action("wait", "Wait.", function(player, world) each_turn(world, player); world:end_turn() end)
game.move("wait", { actions = { "wait" } })'

staged() {
  game "$1" <<<"$stage"$'\n'"$(cat)"
}

# The game at the top of lua.md, which other pages refer to.
nim() {
  awk '/^```lua/ { inside = 1; next } inside && /^```/ { exit } inside' "${root:?}/docs/lua.md"
}

page_first_game() {
  game river <<'LUA'
@ game.setup
@ game.move
@ game.rule
LUA
}

page_cookbook() {
  commands
  query duel.db 'FROM reviews'
  queries match.db
  snippet 'import sqlite3' | python3 - | grep "'type': 'town'"
}

page_balance() {
  game sets <<<'@ game.sets
game.action("end", "End.", function(_, world) world:finish() end)
game.move("end", { actions = { "end" } })'
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  export OMPI_MCA_rmaps_base_oversubscribe=1
  # Stands in for Slurm. The page offers it instead of mpirun, whose shards it clears away.
  # shellcheck disable=SC2317  # The page calls it.
  sbatch() {
    rm e.*-of-8.db
    for task in {1..8}; do
      env SLURM_ARRAY_TASK_ID="$task" SLURM_ARRAY_TASK_{MIN=1,MAX=8,COUNT=8} "${@:2}"
    done
  }
  commands
  queries sets.db
}

page_boards() {
  elsewhen run walkers -o grid.db --turns 0
  elsewhen export grid.db --format graphml -o town.graphml
}

page_bots() {
  staged bots <<'LUA'
arrange = function(world, red)
  red.tiles = 1
  world:thing("ship", { type = "ship", location = world:get("a1") })
end
@ game.evaluate
@ game.guess
LUA
  elsewhen run bots -o bots.db --turns 2 --players mcts:iterations=5
}

page_data() {
  mkdir sheet
  snippet 'Name,Cost' >sheet/roster.csv
  game sheet <<'LUA'
@ game.data
assert(roster[1].keywords[2] == "swift" and roster[2].flying)
LUA
}

page_durability() {
  elsewhen run chess -o broken.db --turns 40
}

page_lua_library() {
  staged library <<'LUA'
idle("stretch", "blast", "bid", "collect")
@ require "elsewhen.shapes"
@ require "elsewhen.statuses"
@ require("elsewhen.counters")
@ require "elsewhen.timers"
@ require("elsewhen.library")
arrange = function(world, red)
  local cannon = world:thing("cannon", { type = "tower", owner = red, location = world:get("a1") })
  local aim = world:thing("aim", { type = "piece", location = world:get("d1") })
  dormant:give(aim)
  assert(#destinations(red, world, { piece = cannon }) == 5)
@ board:with
  assert(target == aim)
end
game.move("charge", { choices = { "d1" }, actions = { "charge", "wait" } })
LUA
  game rounds <<'LUA'
game.players { "red", "blue" }
game.action("collect", "Nothing.", function() end)
game.action("bid", "Nothing.", function() end)
game.action("pass", "Pass.", function(_, world) world:end_turn() end)
@ require "elsewhen.phases"
game.move("pass", { prereqs = { "in_phase(market)" }, actions = { "pass" } })
LUA
}

page_living_worlds() {
  staged school <<'LUA'
idle("faint", "pounce")
game.trigger("worn_out", "No energy.", function(self) return self.energy == 0 end)
arrange = function(world)
  local lab = world:get("a1")
  local mara = world:thing("mara", { type = "student", location = lab, energy = 0 })
  local cauldron = world:thing("cauldron", { type = "spider", location = lab })
@ world:plan
end
each_turn = function(world) assert(world.turn < 8 or world:get("cauldron").full) end
@ watch =
LUA
}

page_look() {
  staged first <<<'idle("move_piece")
@ game.look'
  staged second <<'LUA'
game.move("spawn", { actions = { "wait" } })
game.look {
  entities = {
@ place = {
@ creature = {
  },
@ resources =
  ,
@ moves =
  ,
@ plans =
}
LUA
}

page_lua() {
  game nim <<<'@ game.setup'
  staged knights <<'LUA'
@ heal(amount
@ before hit
@ game.modifier
@ world:imagine
game.move("brave", { choices = { 1, 99 }, prereqs = { "survives" }, actions = { "wait" } })
arrange = function(world, red)
  red.hp = 5
  local self = world:thing("hero", { type = "hero", hp = 1, bag = { "map" } })
@ table.copy
  world:thing("knight", { type = "knight", hp = 50, owner = red, strength = 1 })
  world:thing("banner", { type = "banner", owner = red })
end
each_turn = function(world, red)
  if world.turn == 1 then return world:emit("hit", world:get("knight"), 3) end
  assert(world:get("hero").bag[2] == "key" and world:get("hero").hp > 1)
  assert(world:get("knight").hp == 48 and world:effective("knight", "strength") == 2)
  assert(world:judge("brave 1", red) and not world:judge("brave 99", red))
end
LUA
}

page_moves() {
  staged spawning <<'LUA'
idle("spawn")
game.prereq("in_hand", "It is nowhere.", function(_, _, chosen) return not chosen.piece.location end)
game.prereq("empty", "It is empty.", function(_, world, chosen) return not world:at(chosen.to) end)
@ game.move("spawn"
@ game.figure
game.move("capture", { choices = function(_, world) return world:all("thing") end, actions = { "capture" } })
arrange = function(world, red)
  red.mana, red.zone = 2, { world:get("c2") }
  world:join(world:thing("ember", { cost = 2 }), red)
end
LUA
  elsewhen run spawning -o match.db --turns 0
  elsewhen play match.db "spawn ember at c2" "capture ember"
}

page_profiles() {
  staged hunting <<<'@ game.achievement'
  commands
  queries "$ELSEWHEN_LIBRARY"
}

page_records() {
  cat examples/chess/opera.pgn{,} >games.pgn
  cp examples/go/lesson.sgf .
}

page_sandbox() {
  if staged state <<'LUA' >refusal 2>&1; then fail "the card that keeps state has passed"; fi
@ local sizes
each_turn = example
LUA
  grep -F 'sizes[1]' refusal
}

page_script_bots() {
  nim >nim.lua
  snippet 'bot.turn' >my-bot.lua
  {
    echo 'local bot = require "elsewhen.bot"; require "elsewhen.ailib"; bot.turn(function(_, world)'
    snippet 'ailib.path'
    echo 'print("a way of", #way, cost); bot.play("end") end)'
  } >scout.lua
  elsewhen run powerlines -o scout.db --turns 1 --players scout.lua 2>scouting
  grep 'a way of' scouting || fail "$(<scouting)"
}

page_secrets() {
  staged secrets <<'LUA'
@ game.facade
@ offer_block
arrange = function(world)
  world:thing("mara", { type = "hero", location = world:get("a1") })
  world:thing("tom", { type = "hero", location = world:get("b1") })
  world:thing("key", { type = "monster", location = world:get("a1"), hp = 1 })
@ world:pile
  assert(#world:cards(hand) == 5)
end
each_turn = function(world, red)
  local mara, tom = world:get("mara"), world:get("tom")
@ world:as
  assert(she_thinks_he_knows == false)
  world:emit("bolt", red)
end
LUA
}

page_testing() {
  elsewhen init my-game
  elsewhen run my-game -o match.db --turns 4
  mkdir -p nim/tests
  nim |
    sed 's/^game.players.*/game.option("players", 2, "How many."); game.players(function(options) return { table.unpack({ "first", "second", "third" }, 1, options.players) } end)/' >nim/game.lua
  snippet 'local scenario' >nim/tests/heap.lua
  elsewhen test nim
  cp -r examples/elements/ elements
  {
    echo 'local test = require "elsewhen.test"; local expect = test.expect'
    echo 'test.scenario("from the manual", { options = { sun_set = "fire" } }, function(world)'
    echo 'world:play("spawn kindling at b2", "end", "end")'
    snippet 'expect.review'
    echo 'end)'
  } >elements/tests/manual.lua
  elsewhen test ./elements "from the manual"
}

page_tuning() {
  cp -r examples/elements/ draft
}
