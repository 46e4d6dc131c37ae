#include "elsewhen/script_player.h"

#include <atomic>
#include <thread>

#include "elsewhen/bundle.h"
#include "elsewhen/scene.h"
#include "elsewhen/standings.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// Each of three players may take several steps a turn, up to 3 in all, and asks the next to cheer.
constexpr const char* race = R"(
game.players { "red", "green", "blue" }
game.setup(function(world)
  for _, player in ipairs(world.players) do player.steps, player.secret = 0, world:random(1e9) end
end)
game.facade("secrets", "", function(viewer, world)
  for _, other in ipairs(world.players) do
    if other ~= viewer then world:hide(other, "secret") end
  end
end)
game.prereq("fresh", "Three steps a turn.", function(player, _, count)
  return (player.tired or 0) + count <= 3
end)
game.action("step", "", function(player, world, count)
  player.steps, player.tired = player.steps + count, (player.tired or 0) + count
  if player.steps >= 12 then world:win(player) end
end)
game.action("rest", "", function(player, world) player.tired = nil world:end_turn() end)
game.action("roll", "", function(player, world) player.rolled = world:random(1e9) end)
game.action("poll", "", function(_, world)
  world:ask("green", { text = "Go on?", choices = { "yes", "no" }, card = "note" })
end)
game.action("note", "", function(player, _, answer) player.said = answer end)
game.move("step", { choices = { 1, 2, 3 }, prereqs = { "fresh" }, actions = { "step" } })
game.move("rest", { actions = { "rest" } })
game.move("roll", { actions = { "roll" }, listed = false })
game.move("poll", { actions = { "poll" }, listed = false })
)";

constexpr const char* at_random = "bot.play(world:choose(world:moves()))";

class ScriptBot : public InAFile {
protected:
  ScriptBot() {
    seating.host.budgets = {.instructions = 5'000'000, .memory = 16U << 20U};
    seating.host.print = [this](std::string_view line) { printed.emplace_back(line); };
    seating.warn = [this](std::string_view line) { warnings.emplace_back(line); };
  }

  /// The body of its function is on line 3, and `top` on line 1.
  std::string script(const std::string& body, const std::string& top = "") {
    const std::string text =
        "local bot = require 'elsewhen.bot' " + top + "\nbot.turn(function(me, world)\n" + body;
    return folder.write("bot " + std::to_string(++scripts) + ".lua", text + "\nend)\n").string();
  }

  Chooser bot(const std::string& body, const std::string& top = "") {
    return script_player(script(body, top), seating);
  }

  Outcome play(const Chooser& players, std::optional<std::int64_t> turns = std::nullopt,
               std::string_view from = "main") {
    return match->run(at(from), {turns, players});
  }

  std::vector<std::string> notations(const std::string& more = "") const {
    return query("SELECT notation FROM line WHERE branch = 'main' AND kind = 'decision' " + more +
                 " ORDER BY turn, number");
  }

  Seating seating;
  std::vector<std::string> printed;
  std::vector<std::string> warnings;
  int scripts = 0;
};

TEST_F(ScriptBot, LearnsWhetherEachMoveWorkedAndSeesWhatItDid) {
  start(race);
  play(bot(R"(print(bot.play("step 2"), me.steps)
              print(bot.play("step 2"))
              print((bot.play("fly")), (bot.play { move = "step", choice = -4 }), me.steps)
              print(bot.play(world:moves()[1]), me.steps)
              bot.play("rest"))"),
       1);

  EXPECT_THAT(printed, ElementsAre("true\t2", AllOf(HasSubstr("false\t"), HasSubstr("\tfresh")),
                                   "false\tfalse\t2", "true\t3"));
  EXPECT_THAT(notations(), ElementsAre("step 2", "step 1", "rest"));
}

TEST_F(ScriptBot, CarriesNoMoveOverIntoItsNextTurn) {
  start(nim);
  play(bot("bot.play('take 1') print('after', world.turn) bot.play('take 3') print('never')"), 4);
  EXPECT_THAT(notations(), AllOf(SizeIs(4), Each("take 1")));
  EXPECT_THAT(printed, ElementsAre("after\t3", "after\t4"));
}

TEST_F(ScriptBot, AnswersAQuestionOutOfTurn) {
  start(race);
  play(bot(R"(local asked = bot.question()
              if asked then print(me, asked.text) return bot.play("answer " .. asked.choices[2]) end
              bot.play("poll") print(world:get("green").said) bot.play("rest"))"),
       1);
  EXPECT_THAT(printed, ElementsAre("green\tGo on?", "no"));
}

TEST_F(ScriptBot, SeesNeitherSecretsNorTheSeedNorTheRealDice) {
  start(race);
  play(bot(R"(local green = world:get("green")
              print(me.secret ~= nil, green.secret, world.globals._seed)
              print(world:as(green, function() return green.secret end))
              print((pcall(world.read, world, 0, "world", "_seed")))
              local foreseen = world:imagine(function() world:play("roll") return me.rolled end)
              bot.play("roll") print(foreseen == me.rolled) bot.play("rest"))"),
       1);
  EXPECT_THAT(printed, ElementsAre("true\tnil\tnil", "nil", "false", "false"));
}

TEST_F(ScriptBot, ForfeitsWithFileAndLineAndLeavesTheOthersToPlayOn) {
  const std::vector<std::pair<const char*, const char*>> faults{
      {"while true do end", ":3: the script ran past its budget"},
      {"while true do pcall(world.moves, world) end", ":3: the script ran past its budget"},
      {"while not bot.play('fly') do end", ":3: the script ran past its budget"},
      {"local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) end", ":3: the script needs more"},
      {"local function f() return 1 + f() end f()", ":3: "},
      {"error('oh\\ndear')", ":3: oh dear"},
      {"me.steps = 99", ":3: only actions"},
      {"world:imagine(function() me.steps = 99 error('halfway') end)", ":3: halfway"},
      {"world:imagine(function() bot.play('rest') end)", ":3: a bot cannot move from inside"},
      {"os.exit(1)", ":3: 'os' is not available"},
      {"bot.play()", ":3: the move must be"},
      {"if if", ":3: unexpected symbol"},
      {"bot.play('step 9')", ":2: the bot returned without making a move, and its last try"}};
  for (const auto& [body, message] : faults) {
    start(race);
    warnings.clear();
    const std::string faulty = script(body);
    const std::string sound = script("bot.play('step 3') bot.play('rest')");
    play(seat_players({faulty, sound, sound}, 3, seating));

    EXPECT_THAT(warnings, ElementsAre(HasSubstr("red forfeits in turn 1: " + faulty + message)));
    EXPECT_THAT(notations("AND player = 'red'"), ElementsAre(HasSubstr(faulty + message)));
    EXPECT_EQ(get("main", "red", "steps"), Value(0));
    EXPECT_THAT(query("SELECT player FROM results ORDER BY rank"),
                ElementsAre("green", "blue", "red"));
    EXPECT_THAT(flaws(), IsEmpty());
  }
}

TEST_F(ScriptBot, ForfeitsIfItsTurnNeverEnds) {
  Table table(race);
  const Chooser endless = bot("bot.play('roll')");
  while (table.referee.open() && table.referee.turn() == Turn(1)) {
    table.referee.play(endless(table.referee).value());
  }
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(":3: the bot has made 1000 moves")));
}

TEST_F(ScriptBot, PlaysEveryBundledGameThatHasPlayers) {
  seating.host.budgets = {};
  for (const std::string& name : example_names()) {
    Table table(load_game(name));
    const Chooser player = bot(at_random);
    for (int moves = 0; moves < 20 && table.referee.open(); ++moves) {
      table.referee.play(ask_for_move(table.referee, player).decision);
    }
    EXPECT_THAT(warnings, IsEmpty()) << name;
  }
}

TEST_F(ScriptBot, ForfeitsIfItLoopsOverCardsThatAreSlow) {
  start(std::string(nim) +
        "game.move('x', { choices = function() for _ = 1, 1e6 do end return {} end })");
  seating.host.budgets.seconds = 1;
  play(bot("while true do world:moves() end"));
  EXPECT_THAT(
      warnings,
      ElementsAre(HasSubstr(":3: the script ran past its budget of 1 s of processor time")));
}

TEST_F(ScriptBot, IsNotBlamedForAGameThatCannotListItsMoves) {
  start(std::string(nim) + "game.move('x', { choices = function() error('broken') end })");
  EXPECT_THAT(message_from([&] { play(bot(at_random)); }), HasSubstr("broken"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(ScriptBot, IsNotBlamedForAFailureOfTheFile) {
  const auto game = std::make_shared<Rulebook>();
  game->players({{"a"}, {"b"}});
  game->action("read", "", [](const EntityId&, Scene&, const Value&) {
    throw Error(ErrorKind::storage, "the disk has failed", {.where = "match.db"});
  });
  game->move({.name = "read", .actions = {"read"}}, {});
  Table table(game);
  table.referee.open();
  const Chooser player = bot("world:imagine(function() world:play('read') end)");
  EXPECT_EQ(error_from([&] { player(table.referee); }).kind(), ErrorKind::storage);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(ScriptBot, RemembersForOneSeatUntilPlayGoesBack) {
  start(nim);
  const Chooser counting =
      bot("calls = calls + 1 print(me .. calls) bot.play('take 1')", "calls = 0");
  play(counting, 4);
  play(counting, 1, "main@2");
  EXPECT_THAT(printed, ElementsAre("first1", "second1", "first2", "second2", "first1"));
}

TEST_F(ScriptBot, StartsAfreshIfItsMoveWasNotTheOneThatWasMade) {
  Table table(race);
  const Chooser player =
      bot("print('begins') pcall(bot.play, 'step 1') print(me.steps) bot.play('rest')");
  table.referee.open();
  player(table.referee);
  table.play("step 2");
  EXPECT_EQ(player(table.referee), (Decision{"step", 1}));
  EXPECT_THAT(printed, ElementsAre("begins", "begins"));
}

TEST_F(ScriptBot, PlaysAlikeForOneSeedBeItWholeOrInPieces) {
  const std::string path = script(at_random);
  const auto moves_of = [&](std::int64_t seed, const std::vector<int>& pieces) {
    start(lua_game(race), {.seed = seed});
    for (const int turns : pieces) {
      reopen();
      play(script_player(path, seating), turns);
    }
    return notations();
  };
  EXPECT_EQ(moves_of(1, {9}), moves_of(1, {2, 3, 4}));
  EXPECT_NE(moves_of(1, {9}), moves_of(2, {9}));
}

TEST_F(ScriptBot, RunsOnItsOwnThreadAndStopsWithoutForfeiting) {
  start(nim);
  std::atomic<bool> stop = false;
  seating.host.should_stop = [&stop] { return stop.load(); };
  seating.host.print = [&stop, caller = std::this_thread::get_id()](std::string_view) {
    stop = std::this_thread::get_id() != caller;
  };
  const Chooser player =
      bot("if world.turn == 2 then print() while true do end end bot.play('take 1')");

  EXPECT_TRUE(play(player).stopped);
  EXPECT_THAT(notations(), ElementsAre("take 1"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(ScriptBot, IsFoundWithItsModulesInAMatchWhoseGameIsGone) {
  folder.write("nim/game.lua", "local game = require 'elsewhen' " + std::string(nim));
  folder.write("nim/bots/parts/count.lua", "return 2");
  folder.write("nim/bots/two.lua",
               "\xEF\xBB\xBFlocal bot, count = require 'elsewhen.bot', require 'parts.count'\r\n"
               "bot.turn(function() bot.play('take ' .. count) end) -- caf\xE9\r\n");
  start(load_game(folder / "nim"));
  std::filesystem::remove_all(folder / "nim");
  reopen();

  play(script_player("bots/two.lua", seating), 2);
  EXPECT_THAT(notations(), ElementsAre("take 2", "take 2"));
  EXPECT_THAT(message_from([&] { play(script_player("bots/three.lua", seating)); }),
              HasSubstr("The game has bots/two.lua."));
}

}  // namespace
}  // namespace elsewhen::test
