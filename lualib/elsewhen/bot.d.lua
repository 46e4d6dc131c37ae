---@meta elsewhen.bot

-- What a script bot can call, as definitions for editors that use the Lua language server. It is
-- never run. docs/script-bots.md is the manual.

local bot = {}

---Declares how the bot plays. The function is called when its player is to decide, and again for
---as long as they still are. It must make at least one move each time.
---@param take_turn fun(me: Entity, world: World) `world` is what `me` sees, and cannot be changed.
function bot.turn(take_turn) end

---Makes a move, and waits until the player is to decide again. By then `world` shows the result.
---Once the turn has passed, another call ends the function, which then starts on the new turn.
---@param move string|Decision A notation, or an item of `world:moves()`.
---@return boolean worked If not, nothing has changed.
---@return string? reason
---@return string? prereq The card that forbids it, or "cost".
function bot.play(move) end

---The question that the player must answer first, as in `bot.play("answer yes")`.
---@return { text: string, choices: Value[] }?
function bot.question() end

return bot
