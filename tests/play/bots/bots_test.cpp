#include <atomic>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "elsewhen/assess.h"
#include "elsewhen/knowledge.h"
#include "elsewhen/piles.h"
#include "elsewhen/scene.h"

#include "support/bouts.h"
#include "support/errors.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string move_of(Table& table, const Chooser& bot) {
  table.referee.open();
  return table.referee.notation(bot(table.referee).value());
}

std::string move_of(Table& table, const std::string& bot, const Seating& seating = {}) {
  return move_of(table, player_named(bot, seating));
}

/// A game in which `pick` has those choices, and runs that Lua with `player`, `world` and `choice`.
std::string picking(const std::string& players, const std::string& choices, const std::string& body,
                    const std::string& rest = "") {
  return "game.players " + players + "\ngame.action('pick', '', function(player, world, choice) " +
         body + " end)\ngame.move('pick', { actions = { 'pick' }, choices = " + choices + " })\n" +
         rest;
}

class EitherBot : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Bots, EitherBot, testing::Values("mcts", "search"));

TEST_P(EitherBot, PlaysNimPerfectlyAndLeavesTheTableAsItWas) {
  Table table(nim);
  table.referee.open();
  const Hash before = table.world.hash();
  const Journal::Mark mark = table.journal.mark();
  EXPECT_EQ(move_of(table, GetParam()), "take 2");
  EXPECT_EQ(table.world.hash(), before);
  EXPECT_EQ(table.journal.mark(), mark);
}

TEST_P(EitherBot, FindsAWinThatTakesThreeMovesOfOneTurn) {
  Table table(picking("{ 'a', 'b' }", "{ 1, 2, 3 }", R"(
    player.code = (player.code or '') .. choice
    if player.code == '231' then world:win(player) elseif #player.code == 3 then world:win('b') end)"));
  EXPECT_EQ(play_out(table, {player_named(GetParam()), random_player()}), "a");
}

TEST_P(EitherBot, TakesTheBetterOddsWhateverTheRealDiceWillBe) {
  const auto game = lua_game(picking("{ 'a', 'b' }", "{ 1, 9 }",
                                     "world:win(world:random(1, 10) <= choice and 'a' or 'b')"));
  const Chooser bot = player_named(std::string(GetParam()) + ":iterations=100");
  std::map<std::string, int> results;
  for (int seed = 1; seed <= 40; ++seed) {
    Table table(game, seed);
    EXPECT_EQ(move_of(table, bot), "pick 9");
    ++results[play_out(table, {bot, bot})];
  }
  EXPECT_GT(results["b"], 0);
}

TEST_P(EitherBot, CannotCallACoinThatIsYetToBeTossed) {
  const auto game = lua_game(picking("{ 'a', 'b' }", "{ 1, 2 }",
                                     "world:win(world:random(1, 2) == choice and 'a' or 'b')"));
  const Chooser bot = player_named(std::string(GetParam()) + ":iterations=30");
  int wins = 0;
  for (int seed = 1; seed <= 100; ++seed) {
    Table table(game, seed);
    wins += play_out(table, {bot, bot}) == "a" ? 1 : 0;
  }
  EXPECT_NEAR(wins, 50, 15);
}

TEST_P(EitherBot, TrustsATeamMateAndNotARival) {
  Table table(picking("{ { name = 'a', team = 't' }, { name = 'b' }, { name = 'c', team = 't' } }",
                      "{ 'a', 'b', 'c' }", R"(
    if player.name ~= 'a' then world:win(choice)
    elseif choice == 'a' then world:finish()
    else world:end_turn(choice) end)"));
  EXPECT_EQ(move_of(table, GetParam()), "pick c");
}

TEST(Mcts, ExpectsEachOfThreeToPlayForThemselves) {
  // Given the move, b could ruin a, but does better by sharing the win with a.
  Table table(picking("{ 'a', 'b', 'c' }", "{ 1, 2 }", R"(
    if player.name == 'a' and choice == 1 then world:finish()
    elseif player.name == 'a' then world:end_turn()
    elseif choice == 1 then world:win('c')
    else world:finish { a = 1, b = 1, c = 0 } end)"));
  EXPECT_EQ(move_of(table, "mcts"), "pick 2");
}

TEST_P(EitherBot, PlaysASolitaireForItsScore) {
  Table table(picking("{ 'a' }", "{ 3, 40, 7 }", R"(
    player.sum = (player.sum or 0) + choice
    if world.turn == 3 then world:finish { a = player.sum } else world:end_turn() end)"));
  play_out(table, {player_named(GetParam())});
  EXPECT_EQ(table.get("a", "sum"), Value(120));
}

const std::string rock_paper_scissors =
    picking("{ 'a', 'b' }", "{ 0, 1, 2 }", "player.hand = choice", R"(
  game.action('begin', '', function(_, world) world:together() end)
  game.rule('begin', { when = 'turn_start', actions = { 'begin' } })
  game.action('judge', '', function(_, world)
    local lead = (world:get('a').hand - world:get('b').hand) % 3
    if lead == 0 then world:finish() else world:win(lead == 1 and 'a' or 'b') end
  end)
  game.rule('judge', { when = 'revealed', actions = { 'judge' } }))");

TEST_P(EitherBot, DoesNotReadASealedMove) {
  const auto game = lua_game(rock_paper_scissors);
  const Chooser bot = player_named(std::string(GetParam()) + ":iterations=60");
  std::set<std::string> all;
  for (int seed = 1; seed <= 15; ++seed) {
    std::set<std::string> replies;
    for (const char* sealed : {"pick 0", "pick 1", "pick 2"}) {
      Table table(game, seed);
      table.play(sealed);
      replies.insert(move_of(table, bot));
    }
    EXPECT_EQ(replies.size(), 1U);
    all.merge(replies);
  }
  EXPECT_EQ(all.size(), 3U);
}

std::vector<std::string> names_in(const World& world, const char* pile) {
  std::vector<std::string> names;
  for (const EntityId& card : world.contents(EntityId(pile))) {
    names.push_back(card.str());
  }
  return names;
}

/// Trades the places of two cards behind the rules' back.
void swap_cards(World& world, const std::string& one, const std::string& other) {
  for (const Key& key : {keys::location, position_key}) {
    const Value theirs = world.get(EntityId(other), key);
    world.put(EntityId(other), key, world.put(EntityId(one), key, theirs));
  }
}

TEST_P(EitherBot, MakesTheSameMoveWhereOnlyHiddenCardsDiffer) {
  const auto game = load_game("kuhn-poker");
  const Chooser bot = player_named(std::string(GetParam()) + ":iterations=50");
  for (int seed = 1; seed <= 20; ++seed) {
    Table table(game, seed);
    table.play("check");
    const std::string before = move_of(table, bot);
    swap_cards(table.world, names_in(table.world, "first-hand").at(0),
               names_in(table.world, "deck").at(0));
    EXPECT_EQ(move_of(table, bot), before);
  }
}

TEST(Mcts, JudgesADeckBuilderAlikeWhereOnlyHiddenCardsDiffer) {
  Table table(load_game("flotsam"));
  table.referee.open();
  std::vector<std::string> warnings;
  Assessor assessor({.warn = [&](std::string_view line) { warnings.emplace_back(line); }});
  const Assessment before = assessor.assess(table.referee, EntityId("red"), {.iterations = 16});
  swap_cards(table.world, names_in(table.world, "blue-hand").at(0),
             names_in(table.world, "supply").back());
  swap_cards(table.world, names_in(table.world, "wreck").front(),
             names_in(table.world, "wreck").back());
  const Assessment after = assessor.assess(table.referee, EntityId("red"), {.iterations = 16});
  EXPECT_EQ(after.iterations, 16);
  EXPECT_EQ(after.chances, before.chances);
  EXPECT_EQ(after.line, before.line);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(Guess, DealsUnseenCardsEvenlyWithinTheirPack) {
  Table table(picking("{ 'a', 'b' }", "{ 1 }", "", R"(game.setup(function(world)
    world:pile('mine', 'owner', { owner = 'a' })
    world:pile('theirs', 'owner', { owner = 'b' })
    world:pile('deck', 'closed')
    world:pile('loot', 'closed', { pack = 'loot' })
    for card, pile in pairs { ace = 'mine', king = 'theirs', queen = 'deck', gem = 'loot' } do
      world:thing(card, { location = pile })
    end
  end))"));
  table.referee.open();
  const Knowledge knowledge(table.referee, EntityId("a"));
  Guess guess(*table.rulebook, knowledge);
  int kings = 0;
  for (Hash chance = 0; chance < 200; ++chance) {
    const World& world = guess.deal(chance).world();
    ASSERT_THAT(names_in(world, "mine"), ElementsAre("ace"));
    ASSERT_THAT(names_in(world, "loot"), ElementsAre("gem"));
    kings += names_in(world, "theirs").at(0) == "king" ? 1 : 0;
  }
  EXPECT_NEAR(kings, 100, 25);
}

TEST_P(EitherBot, GoesByTheGamesGuessAndNotByTheSecret) {
  const std::string doors =
      picking("{ 'a', 'b' }", "{ 1, 2, 3 }",
              "world:win(choice + 0 == world.globals.door + 0 and 'a' or 'b')",
              R"(game.setup(function(world) world.globals.door = 1 end)
         game.facade('shut', '', function(_, world) world:hide(world.globals, 'door') end))");
  Table guessing(doors + " game.guess(function(_, world) world.globals.door = 3 end)");
  EXPECT_EQ(move_of(guessing, GetParam()), "pick 3");

  Table at_a_loss(doors);
  std::vector<std::string> warnings;
  EXPECT_THAT(move_of(at_a_loss, GetParam(),
                      {.warn = [&](std::string_view line) { warnings.emplace_back(line); }}),
              testing::StartsWith("pick"));
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("game.guess"), HasSubstr("game.lua:2"))));
}

TEST_P(EitherBot, AnswersAQuestion) {
  Table table(picking("{ 'a', 'b' }", "{ 1 }",
                      "world:ask('b', { choices = { 'a', 'b', 'none' }, card = 'crown' })", R"(
    game.action('crown', '', function(_, world, answer)
      if answer == 'none' then world:finish() else world:win(answer) end
    end))"));
  EXPECT_EQ(play_out(table, {random_player(), player_named(GetParam())}), "b");
}

TEST_P(EitherBot, PlaysTheSameMatchOnAnyNumberOfThreads) {
  const auto game = load_game("connect-four");
  std::set<Hash> ends;
  for (const std::size_t threads : {1U, 2U, 5U}) {
    Table table(game, 7);
    const Chooser bot =
        player_named(std::string(GetParam()) + ":iterations=120", {.threads = threads});
    play_out(table, {bot, bot});
    ends.insert(table.world.hash());
  }
  EXPECT_EQ(ends.size(), 1U);
}

TEST_P(EitherBot, AnswersWithinATimeBudgetAndStopsWhenAsked) {
  Table table(load_game("connect-four"));
  EXPECT_THAT(move_of(table, std::string(GetParam()) + ":time=0.02"), testing::StartsWith("drop"));

  std::atomic<int> asked = 0;
  const Seating impatient{.host = {.should_stop = [&asked] { return ++asked > 500; }}};
  const Error error =
      error_from([&] { move_of(table, std::string(GetParam()) + ":time=200", impatient); });
  EXPECT_EQ(error.kind(), ErrorKind::stopped);
}

TEST_P(EitherBot, PlaysByCardsInCppThatItWasNotBrought) {
  const auto game = std::make_shared<Rulebook>();
  game->players({{"a"}, {"b"}});
  game->action("pick", "", [](const EntityId&, Scene& scene, const Value& choice) {
    scene.finish({{EntityId(choice == Value(2) ? "a" : "b"), 1}});
  });
  game->move({.name = "pick", .actions = {"pick"}},
             {.choices = [](const EntityId&, Scene&, const Value&) {
               return std::vector<Value>{1, 2, 3};
             }});
  Table table(game);
  EXPECT_EQ(move_of(table, GetParam()), "pick 2");
}

TEST_P(EitherBot, PassesOnAFailureOfTheFileInPlayThatItImagines) {
  const auto game = std::make_shared<Rulebook>();
  game->players({{"a"}, {"b"}});
  game->action("pick", "", [](const EntityId&, Scene&, const Value&) {
    throw Error(ErrorKind::storage, "the disk has failed");
  });
  game->move({.name = "pick", .actions = {"pick"}},
             {.choices = [](const EntityId&, Scene&, const Value&) {
               return std::vector<Value>{1, 2};
             }});
  Table table(game);
  EXPECT_EQ(error_from([&] { move_of(table, GetParam()); }).kind(), ErrorKind::storage);
}

/// How many matches the bot loses, of all that any opponent can bring about.
int losses(Table& table, const Chooser& bot, const EntityId& side) {
  Referee& referee = table.referee;
  if (!referee.open()) {
    return table.world.get(side, keys::rank) == Value(1) ? 0 : 1;
  }
  int lost = 0;
  const Referee::Checkpoint here = referee.checkpoint();
  for (const Decision& move :
       referee.mover() == side ? std::vector{bot(referee).value()} : referee.legal_moves()) {
    referee.play(move);
    lost += losses(table, bot, side);
    referee.rewind(here);
  }
  return lost;
}

TEST(Search, NeverLosesTicTacToeToAnyOpponent) {
  Table table(load_game("tic-tac-toe"));
  EXPECT_GT(losses(table, player_named("search:depth=1"), EntityId("o")), 0);
  Table fresh(table.rulebook);
  const Chooser bot = player_named("search");
  const Referee::Checkpoint start = fresh.referee.checkpoint();
  EXPECT_EQ(losses(fresh, bot, EntityId("x")), 0);
  fresh.referee.rewind(start);
  EXPECT_EQ(losses(fresh, bot, EntityId("o")), 0);
}

TEST(Search, FindsMatesInTwoThatBeginWithASacrifice) {
  const auto chess = load_game("chess");
  for (const auto& [fen, key] : std::map<std::string, std::string>{
           {"4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 1 16", "Qb8+"},
           {"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "Ra6"},
           {"5r1k/6pp/7N/3Q4/8/8/8/K7 w - - 0 1", "Qg8+"},
           {"r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10", "Nf6+"}}) {
    Table table(chess, 1, {{"fen", fen}});
    EXPECT_EQ(move_of(table, "search"), key) << fen;
  }
}

TEST(Search, EvaluatesAfterTheEffectsOfTheTurnsEnd) {
  Table table(picking("{ 'a', 'b' }", "{ 'cash', 'bond' }",
                      "player.gold = choice == 'cash' and 1 or 0; player.bond = choice == 'bond'",
                      R"(
    game.action('end', '', function(_, world) world:end_turn() end)
    game.move('end', { actions = { 'end' } })
    game.action('mature', '', function(player) if player.bond then player.gold = 5 end end)
    game.rule('mature', { on = 'player', when = 'turn_end', actions = { 'mature' } })
    game.evaluate(function(player) return player.gold or 0 end))"));
  EXPECT_EQ(move_of(table, "search:depth=1"), "pick bond");
}

TEST(Mcts, BeatsRandomAtConnectFour) {
  const Record record =
      duel(load_game("connect-four"), player_named("mcts:iterations=200"), random_player(), 6);
  EXPECT_EQ(record.wins, 6);
}

TEST(Levels, GrowStrongerAndAdaptToARating) {
  const auto game = load_game("connect-four");
  EXPECT_GT(duel(game, player_named("level:3"), player_named("level:1"), 12).score(), 0.75);
  EXPECT_GT(duel(game, player_named("rating:1000"), player_named("rating:420"), 12).score(), 0.75);
}

TEST(Players, TakeTheSeatsThatTheirStatsName) {
  Table table(nim);
  table.world.put(EntityId("first"), bot_key, "search");
  const Chooser seated = seat_players({}, 2);
  for (int round = 0; round < 2; ++round) {
    table.play(move_of(table, seated));
    EXPECT_EQ(table.get("heap", "stones").as_integer() % 4, 0);
    table.play(move_of(table, seated));
  }
}

TEST(Players, SayWhatIsWrongWithAName) {
  for (const auto& [name, cause] : std::map<std::string, std::string>{
           {"mtcs", "mcts"},
           {"mcts:depth=2", "no setting 'depth'"},
           {"mcts:2000", "no setting '2000'"},
           {"mcts:time=soon", "time must be a number of seconds"},
           {"mcts:time=", "time must be a number of seconds"},
           {"mcts:time=1:time=2", "time is given twice"},
           {"search:iterations=0", "iterations must be a whole number"},
           {"random:time=1", "no setting 'time'"},
           {"level", "level must be a whole number from 1 to 6"},
           {"level:7", "level must be a whole number from 1 to 6"}}) {
    EXPECT_THAT(message_from([&name = name] { player_named(name); }), HasSubstr(cause)) << name;
  }
  EXPECT_THAT(split_players("mcts:time=1,threads=2, my bot.lua ,level:2"),
              ElementsAre("mcts:time=1:threads=2", "my bot.lua", "level:2"));
}

}  // namespace
}  // namespace elsewhen::test
