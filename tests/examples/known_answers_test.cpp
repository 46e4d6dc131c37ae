#include <map>

#include <gmock/gmock.h>

#include "elsewhen/perft.h"
#include "elsewhen/players.h"
#include "elsewhen/standings.h"

#include "support/games.h"

/// The examples against figures from exhaustive counts and from textbooks.

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

std::vector<std::uint64_t> counts(const char* name, int deepest) {
  const auto game = load_game(name);
  std::vector<std::uint64_t> found;
  for (int depth = 0; depth <= deepest; ++depth) {
    found.push_back(perft(*game, depth).value());
  }
  return found;
}

void tally_endings(Referee& referee, std::map<std::string, int>& endings) {
  if (!referee.open()) {
    ++endings[to_label(referee.world().get(world_entity, keys::result))];
  }
  const Referee::Checkpoint here = referee.checkpoint();
  for (const Decision& move : referee.legal_moves()) {
    referee.play(move);
    tally_endings(referee, endings);
    referee.rewind(here);
  }
}

TEST(TicTacToe, HasTheKnownNumberOfMoveSequences) {
  EXPECT_THAT(counts("tic-tac-toe", 7), ElementsAre(1, 9, 72, 504, 3024, 15120, 54720, 148176));
}

TEST(TicTacToe, HasTheKnownNumberOfGamesWithEachResult) {
  Table table(load_game("tic-tac-toe"));
  std::map<std::string, int> endings;
  tally_endings(table.referee, endings);
  EXPECT_THAT(endings, ElementsAre(Pair("draw", 46080), Pair("o", 77904), Pair("x", 131184)));
}

TEST(ConnectFour, HasTheKnownNumberOfMoveSequences) {
  EXPECT_THAT(counts("connect-four", 7), ElementsAre(1, 7, 49, 343, 2401, 16807, 117649, 823536));
}

TEST(ConnectFour, HasTheKnownOddsAndLengthBetweenRandomPlayers) {
  constexpr int matches = 2000;
  const auto game = load_game("connect-four");
  double first_wins = 0;
  double plies = 0;
  for (int seed = 1; seed <= matches; ++seed) {
    Table table(game, seed);
    while (table.referee.open()) {
      table.referee.play(random_player()(table.referee).value());
    }
    first_wins += table.global("_result") == Value("red") ? 1 : 0;
    plies += static_cast<double>(table.referee.turn().number);
  }
  // Three standard errors either way.
  EXPECT_NEAR(first_wins / matches, 0.556197, 0.034);
  EXPECT_NEAR(plies / matches, 21.3183, 0.5);
}

TEST(Walkers, EachMakeTwoChangesATurn) {
  Table table(load_game("walkers"));
  table.run(3);
  EXPECT_EQ(table.journal.present().effects.size(), 1000);
  EXPECT_EQ(table.journal.present().changes.size(), 2000);
  EXPECT_EQ(table.get("w1000", "energy"), Value(3));
}

/// s / (s + t), where malaria kills s = 0.3 of those with no sickle allele, and anaemia t = 1 of
/// those with two.
constexpr double textbook_equilibrium = 0.3 / (0.3 + 1.0);

/// The mean share of the sickle allele over the next turns.
double mean_share(Table& table, int turns) {
  double sum = 0;
  for (int turn = 0; turn < turns; ++turn) {
    table.run();
    table.journal.forget_past();
    sum += table.global("share").as_real();
  }
  return sum / turns;
}

TEST(Sickle, SettlesOverManySeedsWithinTheStatedIntervalOfTheTextbookEquilibrium) {
  constexpr int seeds = 20;
  const auto game = load_game("sickle");
  double sum = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    Table table(game, seed);
    mean_share(table, 80);
    const double share = mean_share(table, 120);
    EXPECT_NEAR(share, textbook_equilibrium, 0.04) << "seed " << seed;
    sum += share;
  }
  EXPECT_NEAR(sum / seeds, textbook_equilibrium, 0.01);
}

TEST(Sickle, SettlesNearItsEquilibriumWithMalariaAndFadesWithout) {
  Table table(load_game("sickle"));
  mean_share(table, 100);
  EXPECT_NEAR(mean_share(table, 300), textbook_equilibrium, 0.03);
  EXPECT_NEAR(table.global("population").as_real(), 300, 100);

  table.referee.edit({{EntityId("rule:malaria"), keys::enabled, false}});
  mean_share(table, 150);
  EXPECT_LT(mean_share(table, 50), 0.06);
}

}  // namespace
}  // namespace elsewhen::test
