-- Mana: each turn's allowance, what things cost, and what Flow needs to know of spending.
local mana = {}

local GREATEST_ALLOWANCE = 7

---@param player Entity
function mana.refill(player)
  player.allowance = math.min(player.allowance + 1, GREATEST_ALLOWANCE)
  player.mana = player.allowance
  player.has_spent = nil
end

---@param world World
---@param piece Entity
---@return integer
function mana.to_move(world, piece)
  return world:effective(piece, "moves_free") and 0 or 1
end

---@param world World
---@param piece Entity
---@return integer
function mana.to_fortify(world, piece)
  return world:effective(piece, "fortifies_free") and 0 or 1
end

---Notes that a piece has spent mana, which the engine has already taken, and emits `spend`.
---@param world World
---@param piece Entity
---@param amount integer
function mana.note_spending(world, piece, amount)
  local player = piece.owner
  if amount == 0 then
    world:emit("spend", piece, { free = true })
    return
  end
  world:emit("spend", piece, { first = not player.has_spent, last = player.mana == 0 })
  world:count(player, "mana_spent", amount)
  player.has_spent = true
end

---@param world World
---@param player Entity
---@param amount integer
function mana.refund(world, player, amount)
  player.mana = player.mana + amount
  world:count(player, "mana_refunded", amount)
end

return mana
