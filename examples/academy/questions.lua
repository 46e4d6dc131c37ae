-- When the stories are told, and how they are put to the player.
local game = require "elsewhen"
local campus = require "campus"
local clock = require "clock"
local stories = require "stories"

---@param text Words
---@param scene Scene
---@return string
local function fill_in(text, scene)
  if type(text) == "function" then
    return text(scene)
  end
  return (text:gsub("{(%a+)}", function(role) return scene[role].title or scene[role].name end))
end

---@param world World
---@param cue Cue
---@return Scene
local function scene_of(world, cue)
  return { world = world, head = world:get("head"), who = cue.who, other = cue.other }
end

game.action("knock", "Put the story to the Head, with the answers that it can afford.",
  function(head, world, cue)
    local story, scene, choices = stories.by_name[cue.story], scene_of(world, cue), {}
    for _, answer in ipairs(story.answers) do
      if (answer.price or 0) <= head.gold then
        choices[#choices + 1] = { answer.name, fill_in(answer.text, scene) }
      end
    end
    local told = table.copy(head.told or {})
    told[cue.story] = world.turn
    head.told, head.outcome = told, nil
    world:ask(head, {
      speaker = story.speaker or cue.who,
      picture = ("art/scenes/%s.svg"):format(story.picture or cue.story),
      text = fill_in(story.text, scene),
      choices = choices, card = "reply", detail = cue,
    })
  end)

game.action("reply", "Pay the answer's price, and take its consequences.",
  function(head, world, given, cue)
    local scene = scene_of(world, cue)
    -- A designer may have removed somebody while the question waited.
    for _, person in pairs { who = cue.who, other = cue.other } do
      if not world:get(person.name) then
        head.outcome = "There is nobody at the door after all"
        return
      end
    end
    for _, answer in ipairs(stories.by_name[cue.story].answers) do
      if answer.name == given then
        head.gold = math.max(0, head.gold - (answer.price or 0))
        head.outcome = fill_in(answer.outcome, scene)
        if answer.effect then
          answer.effect(scene)
        end
      end
    end
  end)

game.rule("story", { when = "story", actions = { "knock" } })

game.action("cue(story)", "Tell the story '{story}'.", function(subject, world, _, story)
  world:emit("story", world:get("head"), { story = story, who = subject })
end)

game.prereq("stories_on", "The option `stories` is on.", function(_, world)
  return world.options.stories
end)

game.prereq("untold(story)", "The story '{story}' has not been told.", function(_, world, _, story)
  return not (world:get("head").told or {})[story]
end)

game.rule("welcome", {
  on = { name = "head" }, priority = 85,
  prereqs = { "stories_on", "untold(welcome)" }, actions = { "cue(welcome)" },
})

game.rule("truancy", {
  on = "student", when = "absent",
  prereqs = { "stories_on", "untold(truant)" }, actions = { "cue(truant)" },
})

game.rule("application", {
  on = "monster", priority = 15, watch = { "location", "keen", "cowed" },
  triggers = { "in(study)" }, prereqs = { "is(keen)", "is_not(cowed)" },
  actions = { "cue(application)" },
})

game.rule("complaint", { when = "complaint", actions = { "cue(complaint)" } })

game.action("draw_story", "Tell a chance story that has not been told, about students at school.",
  function(head, world)
    local untold, present = {}, {}
    for _, name in ipairs(stories.CHANCE) do
      if not (head.told or {})[name] then
        untold[#untold + 1] = name
      end
    end
    for _, student in ipairs(world:all("student")) do
      if campus.in_school(student) then
        present[#present + 1] = student
      end
    end
    if #untold > 0 and #present >= 2 then
      local who = table.remove(present, world:random(1, #present))
      world:emit("story", head,
        { story = world:choose(untold), who = who, other = world:choose(present) })
    end
  end)

game.rule("visiting_hour", {
  on = { name = "head" }, priority = 25, triggers = { "at_bell(" .. clock.VISITING_HOUR .. ")" },
  prereqs = { "stories_on" }, actions = { "draw_story" },
})
