-- Friendships, which are portals between students in the layer "friends", and gossip along them.
local game = require "elsewhen"
local campus = require "campus"
local memory = require "memory"

local friends = {}

local LAYER = "friends"

---@param world World
---@param one Entity
---@param other Entity
---@return boolean
function friends.are(world, one, other)
  return world:portal_between(one, other, LAYER) ~= nil
end

---@param world World
---@param one Entity
---@param other Entity
function friends.bind(world, one, other)
  if one ~= other and not friends.are(world, one, other) then
    world:connect(one, other, { layer = LAYER, type = "friendship" })
  end
end

---@param world World
---@param student Entity
---@return Entity[]
function friends.of(world, student)
  return world:neighbours(student, LAYER)
end

---@param world World
---@param student Entity
---@return Entity[]
function friends.present(world, student)
  local present = {}
  for _, friend in ipairs(friends.of(world, student)) do
    if friend.location and friend.location == student.location then
      present[#present + 1] = friend
    end
  end
  return present
end

game.action("make_friends(chance)", "With a chance of {chance}, befriend somebody who is here.",
  function(self, world, _, chance)
    for _, other in ipairs(campus.company(world, self, "student")) do
      if not friends.are(world, self, other) and world:chance(chance) then
        friends.bind(world, self, other)
        self.new_friend = other
        return
      end
    end
  end)

game.rule("table_talk", { on = "student", when = "dined", actions = { "make_friends(0.3)" } })
game.rule("comrades", { on = "student", when = "won", actions = { "make_friends(1)" } })

---What somebody would say of a cave or a monster, in the world as it stands.
---@param world World
---@param name string
---@return string?
local function account_of(world, name)
  local entity = world:get(name)
  if entity and entity.type == "monster" and entity.location then
    return ("%s was in %s"):format(entity.title or name, entity.location.title or "a cave")
  elseif entity and entity.type == "cave" and not entity.unexplored then
    return ("%s lies in %s"):format(entity.relic or "nothing more", entity.title or name)
  end
end

---Where her picture of the dungeon differs from what she thinks his is.
---@param world World
---@param her Entity
---@param him Entity
---@param names string[]
---@return string[] names, string? headline
local function news_for(world, her, him, names)
  return world:as(her, function()
    local his = world:as(him, function()
      local accounts = {}
      for _, name in ipairs(names) do
        accounts[name] = account_of(world, name)
      end
      return accounts
    end)
    local news, headline = {}, nil
    for _, name in ipairs(names) do
      local hers = account_of(world, name)
      if hers and hers ~= his[name] then
        news[#news + 1] = name
        headline = (world:get(name).type == "monster" or not headline) and hers or headline
      end
    end
    return news, headline
  end)
end

game.trigger("has_news", "She thinks that a friend who is here does not know what she does.",
  function(self, world)
    for _, friend in ipairs(friends.present(world, self)) do
      -- Imagining two minds is dear, so first see whether there is anything that he may not know.
      local unshared = {}
      for _, name in ipairs(memory.of_the_dungeon(world, self)) do
        local entry = self.memory[name]
        if (entry.at or entry.relic) and not (entry.shared and entry.shared[friend.name]) then
          unshared[#unshared + 1] = name
        end
      end
      if #unshared > 0 then
        local names, headline = news_for(world, self, friend, unshared)
        if headline then
          return { to = friend, names = names, headline = headline }
        end
      end
    end
  end)

game.action("gossip", "Tell the friend, who may know better.", function(self, _, news)
  memory.tell(self, news.to, news.names)
  memory.tell(news.to, self, news.names)
  self.said = ("%s that %s"):format(news.to.title or news.to.name, news.headline)
end)

game.rule("gossip", {
  on = "student", priority = 30, watch = { "location", within = 0 },
  triggers = { "has_news" }, actions = { "gossip" },
})

return friends
