#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "elsewhen/board.h"
#include "elsewhen/bundle.h"
#include "elsewhen/check.h"
#include "elsewhen/players.h"
#include "elsewhen/replay.h"

#include "name_of_game.h"
#include "support/files.h"
#include "support/sql.h"

/// What every bundled game must pass.

namespace elsewhen::test {
namespace {

using testing::IsEmpty;

class Example : public testing::TestWithParam<std::string> {
protected:
  std::shared_ptr<const Rulebook> game = load_game(GetParam());
  ScratchFolder folder;
};

TEST_P(Example, SurvivesRandomPlayWithRewindsForksAndReopenings) {
  const CheckReport report = check_game(game, {.matches = 3, .turns = 80, .changes = 10'000});
  for (const Finding& finding : report.findings) {
    ADD_FAILURE() << "seed " << finding.seed << ": " << finding.message;
  }
  // A hand of poker is over in two or three turns.
  EXPECT_TRUE(report.turns > 10 || report.finished == report.matches) << report.turns;
}

TEST_P(Example, RunsInPiecesAsItDoesWholeAndReplaysWithoutADifference) {
  const auto hashes = [&](const char* name, const std::vector<int>& pieces) {
    Match::create(folder / name).start(game, {.seed = 5});
    for (const int turns : pieces) {
      Match match = Match::open(folder / name, Access::write);
      match.run(match.find("main"), {turns, random_player()});
    }
    return sql(folder / name, "SELECT hash FROM turns ORDER BY turn");
  };
  EXPECT_EQ(hashes("pieces.db", {1, 2, 9}), hashes("whole.db", {12}));

  Match match = Match::open(folder / "whole.db", Access::write);
  const ReplayReport report = replay(match, {.source = match.find_branch("main")});
  EXPECT_FALSE(report.divergence);
  EXPECT_THAT(report.illegal, IsEmpty());
}

TEST_P(Example, HasABoardOrPilesARulebookAndADescriptionOnEveryCard) {
  Match match = Match::create(folder / "match.db");
  const Moment end = match.run(match.start(game, {}), {2, random_player()}).end;
  if (const auto board = text_board(match, end)) {
    EXPECT_THAT(board->cells, testing::Each(testing::Each(testing::Not(testing::HasSubstr("?")))));
  } else {
    EXPECT_TRUE(match.world_at(end).all(kinds::place).empty()) << "its places make no grid";
    EXPECT_TRUE(match.world_at(end).has_piles());
  }
  EXPECT_THAT(bytes_of(find_game(GetParam()).replace_filename("README.md")),
              testing::StartsWith("# "));
  for (const Card* card : game->cards()) {
    EXPECT_TRUE(card->kind == CardKind::hook || card->description.ends_with('.')) << card->name;
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, Example, testing::ValuesIn(example_names()), name_of_game);

class Showpiece : public testing::TestWithParam<std::string> {};

TEST_P(Showpiece, EndsWithAResultAndHasNoCardThatNeverRuns) {
  const auto game = load_game(GetParam());
  const CheckReport report = check_game(game, {.matches = 1, .further_matches = 200});
  EXPECT_EQ(report.finished, 1);
  EXPECT_TRUE(report.findings.empty()) << report.findings.front().message;
  for (const Card* card : report.never_ran) {
    ADD_FAILURE() << card->name << " never ran";
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, Showpiece,
                         testing::Values("elements", "powerlines", "flotsam", "levee"),
                         name_of_game);

}  // namespace
}  // namespace elsewhen::test
