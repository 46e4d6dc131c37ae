local test = require "elsewhen.test"
local heads = require "tests.support.heads"
local scene = require "tests.support.scene"
local stories = require "stories"
local expect = test.expect

test.scenario("The match opens with a question, whose answers are the only moves", function(world)
  expect.equal(test.moves(), { "answer purse", "answer map", "answer books" })
  expect.refused("end")
  world:play("answer map")
  expect.legal("bounty on vault of 5")
end)

for name, story in pairs(stories.by_name) do
  for _, answer in ipairs(story.answers) do
    scene.of(("The answer '%s' to '%s' has consequences"):format(answer.name, name),
      "wren hall, isolde hall, blip warren, wyrm vault", function(world, the)
        local who = name == "application" and the.blip or the.wren
        test.act(function()
          world:emit("story", the.head, { story = name, who = who, other = the.isolde })
        end)
        local gold = the.head.gold
        world:play("answer " .. answer.name)
        expect.review { (the.head.outcome:gsub("^%l", string.upper)) }
        expect.falsy(the.head.outcome:find("{"))
        if answer.price then
          expect.equal(the.head.gold, gold - answer.price)
        end
      end)
  end
end

scene.of("Examinations count the lore gained this term", "odo hall", function(world, the)
  scene.ground(world)
  the.odo.lore, the.newt.points = 2 + 9, 50
  scene.wait(world, 19)
  expect.review { "Newt House wins the cup", "The examinations bring 2 renown" }
  world:play("answer grant")
  scene.wait(world, 20)
  expect.equal(the.head.renown, 2, "nothing more was learnt")
end)

test.scenario("The length is an option", { options = { terms = 1, days = 1 } }, function(world)
  heads.play(world, heads.idle)
  expect.equal(world.turn, 10)
end)

test.scenario("A Head who only answers the door loses the school", function(world)
  heads.play(world, heads.idle)
  expect.review { "The academy closes, and becomes a well-regarded cheese cellar" }
end)

test.scenario("A Head who posts bounties wins the charter", function(world)
  heads.play(world, heads.diligent)
  expect.equal(world.result, "head")
end)
