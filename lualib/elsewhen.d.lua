---@meta elsewhen

-- The Lua API, as definitions for editors that use the Lua language server. It is never run.
-- docs/lua.md is the manual. The IDE's code panel takes its completions from this file too.

-- Values and entities

---What a stat, a choice or a detail can hold. A table is stored as an immutable list or map.
---@alias Value nil|boolean|integer|number|string|Entity|table<any, any>

---An entity, or the name of one.
---@alias Named Entity|string

---An entity's fields are its stats. There is one object for each name, so `==` works and entities
---serve as table keys. In `..`, `<` and `tostring` an entity stands for its name.
---@class Entity
---@field name string
---@field kind "place"|"portal"|"thing"|"character"|"plan"|"rule"|"world"|nil Nil once destroyed.
---@field type string? What rules and `world:all` pick it by.
---@field location Entity? Of a thing: the place or thing that it is in. A name may be assigned.
---@field origin Entity? Of a portal.
---@field destination Entity? Of a portal.
---@field layer string? Of a portal.
---@field pile Sight? Of a pile.
---@field pack string? Of a pile: bots guess its unseen cards from the piles of the same pack.
---@field spread boolean? Of a pile: the IDE lays its cards side by side.
---@field position integer? Of a card in a pile, counted from the bottom.
---@field seen_by Entity[]|true|nil Of a card in a pile: who has seen it. True is everybody.
---@field masked boolean? True for a stand-in, whose type is "unknown".
---@field [string] any

---A shallow copy that can be changed, and has no metatable. Use it on a list or map from a stat,
---and on a table from the top level of a file.
---@param source table
---@return table
function table.copy(source) end

-- What the world's methods take and give

---@class Decision
---@field move string The name given to `game.move`.
---@field choice any

---@class GridSettings
---@field name? fun(x: integer, y: integer): string Places are called "x,y" without it.
---@field portals? "orthogonal"|"all"|"hex"|"none" Who gets portals. Default: orthogonal.
---@field layer? string
---@field stats? table<string, Value> For every place, beside its `x` and `y`.

---@class Terrain
---@field layer? string Default: "map".
---@field forbidden? Named[]|fun(place: Entity): boolean Places that may not be entered.
---A portal's stat, or a function whose false or nil shuts the portal.
---@field cost? string|fun(portal: Entity): number|false|nil

---@class PathSettings: Terrain
---@field estimate? fun(from: Entity, to: Entity): number For A*: never above the true cost.

---@class ReachSettings: Terrain
---@field within? number The greatest cost.

---@class LayerSettings
---@field layer? string Default: "map".
---@field forbidden? Named[]|fun(place: Entity): boolean Places that are left out.

---@class FlowSettings: LayerSettings
---A portal's stat, or a function of the portal. Default: its `capacity`, or 1.
---@field capacity? string|fun(portal: Entity): number|false|nil

---@class CentralitySettings: Terrain
---@field by? "betweenness"|"closeness"|"degree" Default: betweenness.

---@class Standing
---@field player Named A player, or the name of a team.
---@field rank? integer 1 is a win. Without it, ranks follow the scores.
---@field score? number

---Who sees the names and the order of a pile's cards: everybody, its `owner`, or nobody.
---@alias Sight "open"|"owner"|"closed"

---@class Question
---@field text? string
---@field picture? string
---@field speaker? Named
---@field choices (Value|{ [1]: Value, [2]: string })[] Values, or values with their texts.
---@field card string The action that goes on, as `fn(subject, world, answer, detail)`.
---@field subject? Named For that card. Default: the player who is asked.
---@field detail? Value For that card.
---@field secret? boolean Hides the answer from the others.

---@class WaitingEffect
---@field rule string
---@field subject Entity
---@field event string
---@field detail any

---Values by the subject's stat. An entity as a key holds its own.
---@alias PlannedStats table<string|Entity, Value|table<string, Value>>

---@class PlanStep
---@field turn? integer It must lie ahead.
---@field after? integer In place of `turn`: how many turns from now.
---@field expect? PlannedStats If one differs, the rest is cancelled. False also matches nil.
---@field set? PlannedStats
---@field clear? string[] Stats of the subject.
---@field emit? string An event for the subject.
---@field detail? Value Of that event.

---@class Plan
---@field subject? Named
---@field type? string
---@field title? string
---@field steps PlanStep[]

-- The world

---@class World
---@field turn integer
---@field globals Entity The entity named "world".
---@field options table<string, any>
---@field players Entity[] In seat order.
---@field playing Entity[] The players who have not dropped out.
---@field to_move Entity? The player whose turn it is.
---@field deciding Entity[] Who may decide now: one who is asked, or all with a move to seal.
---@field over boolean Whether the match has a result.
---@field result string? The winning player or team, "draw", or "lost" if all have lost.
local World = {}

-- Entities

---@param name Named
---@return Entity? entity Nil if it does not exist.
function World:get(name) end

---@param type_or_kind string
---@return Entity[]
function World:all(type_or_kind) end

---@param container Named
---@return Entity[] things
function World:contents(container) end

---The first of the contents, for places that hold one thing at most.
---@param container Named
---@return Entity?
function World:at(container) end

---@param name string? Without it, the type and a serial number.
---@param stats table<string, Value>?
---@return Entity
---@overload fun(self: World, stats: table<string, Value>): Entity
function World:place(name, stats) end

---@param name string? Without it, the type and a serial number.
---@param stats table<string, Value>?
---@return Entity
---@overload fun(self: World, stats: table<string, Value>): Entity
function World:thing(name, stats) end

---@param name string? Without it, the type and a serial number.
---@param stats table<string, Value>?
---@return Entity
---@overload fun(self: World, stats: table<string, Value>): Entity
function World:character(name, stats) end

---Makes a one-way portal. The stats may give its `layer` and its `name`.
---@param origin Named
---@param destination Named
---@param stats table<string, Value>?
---@return Entity
function World:portal(origin, destination, stats) end

---Makes a portal each way.
---@param one Named
---@param other Named
---@param stats table<string, Value>?
---@return Entity there
---@return Entity back
function World:connect(one, other, stats) end

---On an imported map it makes nothing, and gives the map's places: see docs/boards.md.
---@param width integer
---@param height integer
---@param settings GridSettings?
---@return Entity[] places Row by row.
function World:grid(width, height, settings) end

---Clears the entity's stats, portals and memberships, and leaves its contents nowhere.
---@param entity Named
function World:destroy(entity) end

---@param entity Named
---@param character Named
function World:join(entity, character) end

---@param entity Named
---@param character Named
function World:leave(entity, character) end

---@param character Named
---@param type_or_kind string? Only the members of that type or kind.
---@return Entity[]
function World:members(character, type_or_kind) end

---@param entity Named
---@return Entity[] characters Those that it belongs to.
function World:characters(entity) end

---@param entity Named
---@param character Named
---@return boolean
function World:is_member(entity, character) end

-- Portals and ways. A layer is "map" by default.

---@param place Named
---@param layer string?
---@return Entity[] places Where its portals lead.
function World:neighbours(place, layer) end

---@param place Named
---@param layer string?
---@return Entity[] portals
function World:exits(place, layer) end

---@param place Named
---@param layer string?
---@return Entity[] portals
function World:entrances(place, layer) end

---@param origin Named
---@param destination Named
---@param layer string?
---@return Entity? portal
function World:portal_between(origin, destination, layer) end

---The cheapest way. Ties go to the fewest steps, and then to the first names.
---@param start Named
---@param goal Named
---@param settings PathSettings?
---@return Entity[]? places From the start to the goal, with both. Nil if there is no way.
---@return number? cost
---@return Entity[]? portals
function World:path(start, goal, settings) end

---@param start Named
---@param settings ReachSettings?
---@return Entity[] places With the start.
function World:reachable(start, settings) end

-- Squares

---@param x integer
---@param y integer
---@return Entity? place
function World:square(x, y) end

---The places after the start, up to the edge of the grid.
---@param start Named A place, or a thing in one.
---@param dx integer
---@param dy integer
---@return Entity[]
function World:ray(start, dx, dy) end

---Goes from square to square until something is in the way, or the grid ends.
---@param start Named A place, or a thing in one.
---@param dx integer
---@param dy integer
---@param stat string? With it, a place is in the way if this stat is true. Without, a piece is.
---@return Entity place The last that it reached.
---@return Entity? blocker
---@return integer steps
function World:slide(start, dx, dy, stat) end

---The length of the longest row, column or diagonal through a piece, of pieces with the same stat.
---@param through Named A piece; or a place, for a line of places.
---@param stat string? `owner` by default.
---@return integer
function World:line(through, stat) end

-- A layer as a whole

---The groups of places that portals join, whichever way they point.
---@param settings Terrain?
---@return Entity[][]
function World:components(settings) end

---The cheapest portals that join each component, whichever way they point.
---@param settings Terrain?
---@return Entity[] portals
---@return number cost
function World:spanning_tree(settings) end

---@param source Named
---@param sink Named
---@param settings FlowSettings?
---@return number amount The most that can flow.
---@return table<Entity, number> carried By portal.
---@return Entity[] cut The portals of the narrowest cut.
function World:max_flow(source, sink, settings) end

---@param settings CentralitySettings?
---@return table<Entity, number> by_place
function World:centrality(settings) end

---The ends of the layer's portals, with each origin before its destination.
---@param settings LayerSettings?
---@return Entity[]? order Nil if there is a cycle.
---@return Entity[]? cycle
function World:topological_order(settings) end

-- Dice

---A whole number from `low` to `high`; from 1 with one number; a fraction below 1 with none.
---@param low integer
---@param high integer
---@param stream string? A named stream, whose order survives extra moves.
---@return integer
---@overload fun(self: World, high: integer, stream: string?): integer
---@overload fun(self: World, stream: string?): number
function World:random(low, high, stream) end

---@param probability number
---@param stream string?
---@return boolean
function World:chance(probability, stream) end

---@generic T
---@param list T[] Must not be empty.
---@param stream string?
---@return T
function World:choose(list, stream) end

---A pile is shuffled where it lies, and everybody forgets its cards.
---@generic T
---@param list T[]
---@param stream string?
---@return T[] shuffled A new list.
---@overload fun(self: World, pile: Named, stream: string?)
function World:shuffle(list, stream) end

-- Events and modifiers

---@param event string
---@param subject Named? Without it, each waiting rule runs on all its subjects.
---@param detail Value?
function World:emit(event, subject, detail) end

---In a rule for a before-event: gives all later rules this detail.
---@param detail Value
function World:alter(detail) end

---In a rule for a before-event, or the card that goes on from its question: stops all later rules.
---In the card that goes on from any other question: drops all that waits.
function World:cancel() end

---A stat, passed through all its modifiers.
---@param entity Named
---@param stat string
---@return any
function World:effective(entity, stat) end

-- Players, moves and results

---What a move would cost, whether or not it can be paid.
---@param move Decision|string
---@param player Named? Default: the player to move.
---@return Cost? cost Nil for a notation that is refused for anything but its cost.
---@return string? reason
---@return string? refused_by The prereq's name.
function World:cost(move, player) end

---@param notation string
---@param player Named? Default: the player to move.
---@return Decision? move Nil if it is not legal.
---@return string? reason
---@return string? refused_by The prereq's name, or "cost".
function World:judge(notation, player) end

---Whether two players are the same, or in one team. False if either is nil.
---@param one Named?
---@param other Named?
---@return boolean
function World:allied(one, other) end

---Takes players out of the match. Those of one call tie.
---@param players Named|Named[]
function World:drop_out(players) end

---@param player Named In a simulation, `world.globals`.
---@param figure string
---@param amount number? Default: 1.
function World:count(player, figure, amount) end

---@param player Named
---@param figure string
---@return number
function World:figure(player, figure) end

---@param next_player Named? Default: the next seat.
function World:end_turn(next_player) end

---Gives the next move of this same turn to a player.
---@param player Named
function World:give_move(player) end

---@param winner Named A player, who wins with their team, or the name of a team.
function World:win(winner) end

---Finishes the match with the result "lost": the game itself has beaten all the players.
function World:lose() end

---Finishes the match. Players who are left out come last. With no standings it is a draw between
---the sides that are left, or a win for an only one.
---It also takes the players in the order they came, or scores by player.
---@param standings? Standing[]|Named[]|table<Named, number|{ rank?: integer, score?: number }>
function World:finish(standings) end

---@param player Named? Default: the player to move.
---@return Decision[]
function World:moves(player) end

---@param player Named? Default: the player to move.
---@return boolean
function World:can_move(player) end

---@param decision Decision
---@param player Named?
---@return string
function World:notation(decision, player) end

-- Hypotheticals and facades

---Calls `body`, which may write, play and run, and then undoes all it did.
---@param body fun(world: World): ...
---@return any ... What `body` returned.
function World:imagine(body) end

---Inside `imagine` only.
---@param move Decision|string
function World:play(move) end

---Inside `imagine` only: runs whole turns, stopping where a player must move.
---@param turns integer? Default: 1.
function World:run(turns) end

---Inside `imagine` only: runs the rules that its writes have woken.
function World:settle() end

---A hypothetical, as in `imagine`, that starts from what the viewer believes.
---@param viewer Named
---@param body fun(world: World): ...
---@return any ... What `body` returned.
function World:as(viewer, body) end

---In a facade only: takes entities away with their contents, portals and plans, or clears stats.
---@param entities Named|Named[]
---@param stats string|string[]|nil Such as "hp" or "_figure:gold".
function World:hide(entities, stats) end

---In a facade only: puts a stand-in in the place of each thing.
---@param things Named|Named[]
---@param kept string[]? The stats that it keeps.
function World:mask(things, kept) end

-- Piles

---@param name string
---@param sight Sight
---@param stats table<string, Value>?
---@return Entity
function World:pile(name, sight, stats) end

---@param pile Named
---@return Entity[] cards From the top down.
function World:cards(pile) end

---@param pile Named
---@return Entity? card Nil if the pile is empty.
function World:top(pile) end

---Moves cards from the top of a pile, one by one. Too few is an error.
---@param pile Named
---@param to Named? Without it, they are left nowhere.
---@param count integer? Default: 1.
---@return Entity ... Each card.
function World:draw(pile, to, count) end

---@param card Named
---@param pile Named
---@param depth integer|"bottom"|nil Under how many cards. Default: none.
function World:put(card, pile, depth) end

---@param pile Named
---@param count integer? Default: 1.
---@param viewer Named? Sees them from now on.
---@return Entity[] cards From the top down; fewer if the pile has fewer.
function World:peek(pile, count, viewer) end

---@param cards Named|Named[]
---@param viewer Named? Default: everybody.
function World:reveal(cards, viewer) end

-- Questions and sealed moves

---Stops play when this rule has finished, until the player has answered.
---@param player Named
---@param question Question
function World:ask(player, question) end

---In the card that goes on from a question: the effects that have not run yet.
---@return WaitingEffect[]
function World:waiting() end

---The next moves are made at once, and sealed until all are in. The event `revealed` follows.
---@param players Named[]? Default: all who are playing.
function World:together(players) end

-- Plans and other times

---Schedules changes for later turns. `destroy` calls it off.
---@param plan Plan
---@return Entity plan
function World:plan(plan) end

---@param subject Named
---@return Entity[] plans
function World:plans(subject) end

---Plans a journey along the cheapest path, in place of any earlier one. No path is an error.
---@param thing Named
---@param goal Named
---@param settings PathSettings? A portal's cost is its turns. Default: its `length`, or 1.
---@return Entity plan
---@return integer arrival The turn.
function World:travel(thing, goal, settings) end

---A stat at another time. With a moment alone: its turn, or nil if there is no such moment.
---@param moment integer|string The end of a turn of this line of play, or such as "alt@12".
---@param entity Named
---@param stat string
---@return any
---@overload fun(self: World, moment: string): integer?
function World:read(moment, entity, stat) end

---Lets players go back to the end of this turn, under `game.rewinding("checkpoints")`.
function World:checkpoint() end

-- Cards, rules and moves

---The arguments of a card with parameters, as in "heal(amount, limit=10)", follow the detail.
---@alias Card fun(subject: Entity, world: World, detail: any, ...: any): any

---A type or kind, a list of them, entities by name, or the members of characters.
---@alias Subjects string|string[]|{ name?: string|string[], members?: string|string[] }

---@class Decks
---@field on? Subjects
---@field priority? integer Higher goes first.
---@field enabled? boolean
---@field triggers? string[]
---@field prereqs? string[]
---@field actions? string[]

---@class Rule: Decks
---@field when? string|string[] Events. Default: "turn", which is once each turn.
---@field watch? Watch It has its go on a subject only after one of these has changed.

---Stats: the subject's, as "energy", or another entity's, as "world.weather".
---@class Watch
---@field [integer] string
---@field within? integer It also wakes when it moves, or for these stats of anything this near.
---@field layer? string Of the portals that `within` counts.

---@class FacadeRule
---@field on? Subjects Its viewers.
---@field priority? integer Higher goes first.
---@field enabled? boolean
---@field triggers? string[]
---@field prereqs? string[]

---@class Modifier
---@field on? Subjects Its sources.
---@field stat string
---The new value, or nil to leave it.
---@field value fun(source: Entity, world: World, target: Entity, value: any): any
---@field priority? integer Higher goes first.
---@field enabled? boolean
---@field triggers? string[] Called with the source, the world and the target.
---@field prereqs? string[]

---Amounts by the player's stat. An entity as a key holds those that it pays.
---@alias Cost table<string|Entity, number|table<string, number>>

---@alias Price Cost|fun(player: Entity, world: World, choice: any): Cost?

---A number of picks, or the least and the most.
---@alias Count integer|integer[]

---@class Step
---@field name string Its key in the move's choice.
---@field text? string What to choose, as a sentence.
---Nil skips the step, and an empty list means that the move cannot go on.
---@field choices Value[]|fun(player: Entity, world: World, chosen: table): Value[]?
---@field count? Count|fun(player: Entity, world: World, chosen: table): Count Makes it a list.
---@field prereqs? string[] Asked as soon as this pick is made.
---@field explain? string[] Prereqs that are asked only to say why a pick is not a choice.
---@field cost? Price What this pick adds.
---@field word? string Written before the pick.
---@field label? fun(player: Entity, world: World, pick: any): string

---@class Move: Decks
---@field choices? Value[]|fun(player: Entity, world: World): Value[]
---@field steps? Step[] In place of `choices`.
---@field cost? Price
---@field notation? string|fun(player: Entity, world: World, choice: any): string
---The choices that a text may mean, or why it means none.
---@field parse? fun(player: Entity, world: World, text: string): Value[]?, string?
---@field listed? boolean False: it can be made by its notation, but is offered to nobody.
---@field secret? boolean The other players' logs show only "?".

-- The look

---@alias Colour string "#rrggbb", "#rgb", or a plain name such as "red".

---@class BoardLook
---@field style? "tiles"|"checkered"|"hexagons"|"lines"|"graph"
---@field colours? Colour[] Of the places. If checkered, the first is where x + y is even.
---@field frame? Colour Around and between them.
---@field wires? table<string, Wire> By layer. A final "*" stands for any ending.

---@class Wire
---@field style? "solid"|"dashed"|"arrow"
---@field colour? Colour

---@class Diagram
---@field grid "square"|"hex"
---@field cells integer[][] Offsets from the piece. On hexagons they are axial.

---The stats that an entity must have. True matches all but false, 0 and nil, and false those.
---@alias Where table<string, Value>

---@class Overlay
---@field art string|string[]
---@field where? Where

---@class Badge
---@field text? string
---@field art? string|string[]
---@field colour? Colour
---@field corner? "top_left"|"top_right"|"bottom_left"|"bottom_right"
---@field where? Where

---Its texts may hold the entity's stats, as in "art/{owner}-{type}.svg".
---@class Guise
---@field art? string|string[] A picture, or layers from the bottom up.
---@field label? string A few characters to write on it.
---@field title? string What sentences call it.
---@field colour? Colour
---@field text? string The rules on its card.
---@field shape? Diagram
---@field base? "none"|"disc"|"ring"|"square" What a thing stands on, in its colour.
---@field tint? number From 0 to 1: how strongly a place takes on its colour.
---@field faded? boolean
---@field hidden? boolean
---@field overlays? Overlay[]
---@field badges? Badge[]

---@class Variant: Guise
---@field where Where

---@class EntityLook: Guise
---@field variants? Variant[]

---@class CardLook
---@field title? string
---@field art? string
---@field colour? Colour
---@field shape? Diagram
---@field sentence? string|string[] Of several, the first whose blanks can all be filled.
---@field quiet? boolean Keeps it out of the action review. What it sets off still shows.

---@class PlanLook
---@field sentence? string|string[] Of a step. {subject} is the plan's subject, and {plan} the plan.
---@field cancelled? string|string[] It has the blank {reason} too.
---@field quiet? boolean Keeps its steps out of the action review.

---@class MoveLook
---@field title? string
---@field art? string
---@field sentence? string|string[] Its blanks are player, choice, and the keys of the choice.

---@class Resource
---@field stat string Of every player.
---@field unit? string What a sentence calls one of it.
---@field limit? number|string A number, or a stat of the player or else of the world.
---@field title? string
---@field art? string

---@class PieceGesture
---@field piece string The type of thing that makes the move.
---@field steps? table<Value, integer[]> For each choice, how far it goes in x and y.

---@class Look
---@field board? BoardLook
---@field plans? table<string, PlanLook> By type.
---@field players? table<string, Colour>
---@field entities? table<string, EntityLook> By type or kind.
---@field cards? table<string, CardLook> By card or modifier.
---@field moves? table<string, MoveLook>
---@field resources? Resource[]
---@field end_turn? string The move that the end-turn button makes.
---@field gestures? table<string, "column"|"row"|"button"|PieceGesture> By move.
---@field charts? string[] Stats such as "world.share".
---How a thing, or an empty place, is drawn in a terminal.
---@field symbol? fun(entity: Entity, world: World): string|false|nil
---@field columns? string[] Labels for x = 1, 2, ...
---@field rows? string[] Labels for y = 1, 2, ...
---@field y_up? boolean Whether y = 1 is the bottom row.

-- Declaring a game

---@class Format
---The options for an imported record. Its tags are text, but for the counts that SGF adds.
---@field options? fun(tags: table<string, any>): table<string, Value>
---The tags that a record needs to start from this world.
---@field tags? fun(world: World): table<string, string|number>
---How the next move is numbered, and whether it is the second of its pair.
---@field numbering? fun(world: World): { number: integer, second: boolean }
---For SGF: the place of each point, such as "aa".
---@field places? fun(world: World): table<string, Entity>
---@field notation? fun(world: World, place: Entity): string For SGF: the move that plays there.
---For SGF: carries out a node's AB, AW and AE.
---@field arrange? fun(world: World, tags: table<string, string>)
---@field write? fun(world: World): string The world as text.

---@alias Seats (string|{ name: string, team: string })[]

---@class Game
local game = {}

---@param name string
---@param default Value Its type is the option's type.
---@param description string?
function game.option(name, default, description) end

---@param seats Seats|fun(options: table<string, any>): Seats
function game.players(seats) end

---@param set_up fun(world: World, options: table<string, any>)
function game.setup(set_up) end

---@param name string
---@param description string
---@param card Card
function game.trigger(name, description, card) end

---@param name string
---@param description string
---@param card Card
function game.prereq(name, description, card) end

---@param name string
---@param description string
---@param card Card
function game.action(name, description, card) end

---@param name string
---@param rule Rule
function game.rule(name, rule) end

---A card's description with its arguments filled in, while the game loads.
---@param card string Such as "heal(2)".
---@return string
function game.describe(card) end

---@param name string
---@param move Move
function game.move(name, move) end

---@param name string
---@param description string
---@param modifier Modifier
function game.modifier(name, description, modifier) end

---Declares an action, and its rule, that turns a scratch world into what a viewer sees.
---@param name string
---@param description string
---@param card fun(viewer: Entity, world: World)
---@param rule FacadeRule?
function game.facade(name, description, card, rule) end

---Limits where a player may move in the past. The designer's tools stay free.
---@param limit "free"|"checkpoints"|"after_end"
function game.rewinding(limit) end

---Declares a number to keep of each match, for `world:count`.
---@param name string
---@param description string?
function game.figure(name, description) end

---@class AchievementGoal
---@field figure string One of the game's figures, or "wins" or "matches".
---@field at_least? number By default 1.
---@field in_one_match? boolean Whether it must be reached in one match, and not summed over all.

---Declares what a player's profile earns by a figure.
---@param name string
---@param description string
---@param goal AchievementGoal
function game.achievement(name, description, goal) end

---@param seconds integer A turn's time, where players choose to use a clock.
---@param move? string Made when the time runs out, with no choice. Without it the player forfeits.
function game.clock(seconds, move) end

---"text", "integer", "number", "boolean" or "list", with "?" if it may be empty; or its words.
---@alias ColumnType string|{ [integer]: string, optional?: boolean }

---Reads a .csv, .tsv or .json file of the game's folder, while the game loads.
---@param path string
---@param columns? table<string, ColumnType>|"grid"
---@return any data A sheet's rows, a grid as `grid[y][x]`, or what the JSON holds.
function game.data(path, columns) end

---Stops the game from loading, with an error that names a row of a sheet.
---@param row table
---@param reason string
---@param column? string|integer A key, or a grid's x.
function game.reject(row, reason, column) end

---@param row table
---@return string place Such as "roster.csv:3".
function game.where(row) end

---@param look Look
function game.look(look) end

---@param name string Such as "pgn", "sgf" or "fen".
---@param format Format
function game.format(name, format) end

---Says when two worlds are the same position. Without it, all their stats must be equal.
---@param key fun(world: World): any Equal for the same position, and only then.
function game.position(key) end

---Tells bots how well a player stands. Only the lead over the other sides counts, and a lead of 1
---should win about three matches in four.
---@param worth fun(player: Entity, world: World): number It can only read.
function game.evaluate(worth) end

---Fills in what a bot's seat cannot see. It runs on what the seat sees, after the unseen cards of
---the piles have been dealt anew, and may write and draw dice.
---@param fill_in fun(viewer: Entity, world: World)
function game.guess(fill_in) end

---The sets, such as decks or factions, that `elsewhen balance` deals to the players in turn. It
---gives each theirs in the option `PLAYER_set`, and counts wins by the player's stat `set`.
---@param names string[]
function game.sets(names) end

return game
