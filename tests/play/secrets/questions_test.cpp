#include "elsewhen/standings.h"

#include "secrets_fixture.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A bolt does 3 damage twice. Blue may block each one, or mirror it.
constexpr const char* bolts = R"(
  game.players { "red", "blue" }
  game.setup(function(world) for _, player in ipairs(world.players) do player.hp = 10 end end)
  game.action("cast", "", function(_, world)
    world:emit("bolt", "blue", 3); world:emit("bolt", "blue", 3); world:end_turn()
  end)
  game.move("cast", { actions = { "cast" } })
  game.action("burn", "", function(self, _, damage) self.hp = self.hp - damage end)
  game.rule("burn", { when = { "bolt", "spark" }, actions = { "burn" } })
  game.action("offer", "", function(self, world, damage)
    world:ask(self, { text = "Block?", choices = { { "block", "Raise the shield" }, "mirror" }, card = "react", detail = damage })
  end)
  game.action("react", "", function(self, world, answer, damage)
    self.waiting = #world:waiting()
    if answer == "block" then world:cancel() else world:alter(1); world:emit("spark", "red", damage) end
  end)
  game.rule("offer", { when = "before bolt", actions = { "offer" } })
)";

TEST_F(Secrets, AQuestionStopsPlayOutOfTurnAndSurvivesClosingAndForking) {
  start(bolts);
  play("cast");
  reopen();
  const Match::Offer offer = match->moves(at("main"));
  EXPECT_EQ(offer.player, blue);
  EXPECT_EQ(offer.question.value().choices.front().text, "Raise the shield");
  EXPECT_THAT(moves("main"), ElementsAre("answer block", "answer mirror"));
  EXPECT_THAT(message_from([&] { play("answer block", red); }),
              HasSubstr("the question is for blue"));
  EXPECT_EQ(open_question(world_as(*match, at("main"), red)), Question{blue});

  match->fork(at("main"), "alt");
  match->play(at("alt"), {"answer block", "answer block"});
  play("answer mirror");
  EXPECT_EQ(get("main", "blue", "waiting"), Value(3));
  reopen();
  play("answer block");
  EXPECT_EQ(get("alt", "blue", "hp"), Value(10));
  EXPECT_EQ(get("main", "blue", "hp"), Value(9));
  EXPECT_EQ(get("main", "red", "hp"), Value(7));
  EXPECT_EQ(name({.end = at("main")}), "main@1");
  EXPECT_THAT(moves("main"), ElementsAre("cast"));
  EXPECT_THAT(flaws(), IsEmpty());
  log_as(red);
}

TEST_F(Secrets, ATurnGoesOnFromWhereAQuestionStoppedIt) {
  start(R"(
    game.players { "red", "blue" }
    game.action("poll", "", function(self, world) world:ask(self, { choices = { 1, 2 }, card = "vote" }) end)
    game.action("vote", "", function(_, world, n) world.globals.log = (world.globals.log or "") .. n end)
    game.action("mark", "", function(self) self.log = self.log .. "." end)
    for _, occasion in ipairs { "turn_start", "turn", "turn_end" } do
      game.rule("poll " .. occasion, { on = "player", when = occasion, actions = { "poll" } })
      game.rule("mark " .. occasion, { when = occasion, actions = { "mark" } })
    end
    game.rule("veto", { when = "before move", actions = { "poll" } })
    game.action("pass", "", function(_, world) world.globals.log = world.globals.log .. "p"; world:end_turn() end)
    game.move("pass", { actions = { "pass" } }))");
  for (const char* move : {"answer 1", "answer 2", "answer 2", "answer 1", "pass", "answer 1",
                           "answer 2", "answer 2"}) {
    play(move);
    reopen();
  }
  EXPECT_EQ(get("main", "world", "log"), Value("12.21.1p22."));
  EXPECT_EQ(player_in_turn(match->world_at(at("main"))), blue);
  run("main", 3);
  EXPECT_THAT(flaws(), IsEmpty());
}

}  // namespace
}  // namespace elsewhen::test
