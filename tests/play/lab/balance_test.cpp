#include "elsewhen/balance.h"

#include <map>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "elsewhen/balance_report.h"

#include "support/errors.h"
#include "support/files.h"
#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// The first to move wins with a chance of `edge` in 100, and 30 more with the stronger set.
constexpr const char* duel = R"(
game.option("edge", 50)
game.option("colour", "red")
game.option("a_set", "rock")
game.option("b_set", "rock")
game.sets { "rock", "straw", "wood" }
game.players { "a", "b" }
game.setup(function(world, options)
  for _, player in ipairs(world.players) do player.set = options[player.name .. "_set"] end
  world:place("field")
end)
game.action("strike", "", function(player, world)
  local other = world:get("b")
  world:thing { type = player.set, owner = player, location = "field" }
  local edge = world.options.edge + (player.set == "rock" and 30 or 0) - (other.set == "rock" and 30 or 0)
  world:win(world:random(1, 100) <= edge and player or other)
end)
game.move("strike", { actions = { "strike" } })
)";

class Balance : public testing::Test {
protected:
  static StudyRequest request_for(const std::shared_ptr<const Rulebook>& game,
                                  std::int64_t matches) {
    return {.rules = {{"game", game->source()}}, .matches = matches};
  }

  BalanceReport run(const StudyRequest& request, const char* name = "r.db",
                    std::size_t threads = 2) const {
    ResultsFile results(folder / name, plan_study(request), true);
    EXPECT_TRUE(run_study(results, {.threads = threads}));
    return report_on(results);
  }

  std::vector<std::string> rows(const std::string& query, const char* name = "r.db") const {
    return sql(folder / name, query);
  }

  std::vector<std::vector<std::string>> everything(const char* name) const {
    std::vector<std::vector<std::string>> all;
    for (const char* view :
         {"study", "variants", "matches", "failures", "seats", "uses", "stats", "moves"}) {
      all.push_back(rows(std::string("SELECT * FROM ") + view, name));
    }
    return all;
  }

  /// Opens each match of `r.db`, which plays it by Match::run().
  void expect_faithful_matches() const {
    const ResultsFile results(folder / "r.db", Access::read);
    for (const std::int64_t number : results.numbers()) {
      const OpenedMatch opened = open_studied_match(results, number, folder / "m.db", true);
      EXPECT_TRUE(opened.is_faithful && !opened.failure) << "match " << number;
    }
  }

  ScratchFolder folder;
};

/// Within the interval, stretched to 3.3 standard errors.
void expect_near(const Estimate& estimate, double truth) {
  EXPECT_NEAR(estimate.value, truth, (estimate.high - estimate.low) * 0.84);
}

TEST_F(Balance, RandomTicTacToeHasTheExactOdds) {
  const VariantReport report = run(request_for(load_game("tic-tac-toe"), 3000)).variants.at(0);
  expect_near(report.seats.at(0).estimate, 737.0 / 1260);
  expect_near(report.seats.at(1).estimate, 121.0 / 420);
  expect_near(report.draws.estimate, 8.0 / 63);
  EXPECT_LT(report.seats.at(0).estimate.high - report.seats.at(0).estimate.low, 0.04);
  EXPECT_THAT(rows("SELECT count(*) FROM matches WHERE winning_seat IS NULL"),
              ElementsAre(std::to_string(report.draws.hits)));
  EXPECT_THAT(rows("SELECT DISTINCT winning_seat, turns % 2 FROM matches ORDER BY 1"),
              ElementsAre("|1", "1|1", "2|0"));
}

// The odds are those of two million matches by another program.
TEST_F(Balance, RandomConnectFourHasTheKnownOdds) {
  const VariantReport report = run(request_for(load_game("connect-four"), 1500)).variants.at(0);
  expect_near(report.seats.at(0).estimate, 0.556197);
  expect_near(report.seats.at(1).estimate, 0.441211);
  expect_near(report.draws.estimate, 0.002593);
  expect_near(report.lengths.mean, 21.3183);
}

TEST_F(Balance, IntervalsOfPairedMatchesCoverTheTruthInAboutNineteenStudiesOfTwenty) {
  StudyRequest request = request_for(lua_game(duel), 120);
  constexpr int studies = 120;
  int covered = 0;
  for (request.seed = 1; request.seed <= studies; ++request.seed) {
    const VariantReport report = run(request, "r.db", 1).variants.at(0);
    covered += report.seats.at(0).estimate.covers(0.5) ? 1 : 0;
    covered += report.sets.at(0).estimate.covers(0.8) ? 1 : 0;
  }
  EXPECT_NEAR(covered / (2.0 * studies), 0.955, 0.04);
}

/// Eighty rounds of four trials with chances of 0.3, and of 0.55 on the same dice. `dependence` is
/// how often a trial takes its round's dice rather than its own.
std::pair<Tally, Tally> paired_trials(std::mt19937_64& dice, double dependence) {
  const auto fraction = [&dice] { return static_cast<double>(dice() >> 11U) * 0x1p-53; };
  std::pair<Tally, Tally> tallies;
  for (int round = 1; round <= 80; ++round) {
    const double shared = fraction();
    for (int trial = 0; trial < 4; ++trial) {
      const double luck = fraction() < dependence ? shared : fraction();
      tallies.first.add(round, luck < 0.3 ? 1 : 0);
      tallies.second.add(round, luck < 0.55 ? 1 : 0);
    }
  }
  return tallies;
}

TEST(Tally, CoversTheTruthHoweverMuchTheMatchesOfARoundDependOnEachOther) {
  std::mt19937_64 dice(1);
  for (const double dependence : {0.0, 0.5, 1.0}) {
    constexpr double studies = 2000;
    std::array<double, 3> covered{};
    for (int study = 0; study < studies; ++study) {
      const auto [before, after] = paired_trials(dice, dependence);
      covered[0] += before.rate().covers(0.3) ? 1 : 0;
      covered[1] += after.mean().covers(0.55) ? 1 : 0;
      covered[2] += after.rate_above(before).covers(0.25) ? 1 : 0;
    }
    for (const double count : covered) {
      EXPECT_NEAR(count / studies, 0.955, 0.025) << "with a dependence of " << dependence;
    }
  }
}

TEST(Tally, GivesWilsonsIntervalForIndependentTrials) {
  Tally tally;
  for (int trial = 0; trial < 263; ++trial) {
    tally.add(trial, trial < 81 ? 1 : 0);
  }
  EXPECT_NEAR(tally.rate().low, 0.2553, 0.0001);
  EXPECT_NEAR(tally.rate().high, 0.3662, 0.0001);
}

TEST_F(Balance, EachSeedSeatsEveryBotWithEverySetOfItsRoundInEverySeat) {
  StudyRequest request = request_for(lua_game(duel), 24);
  request.players = {"random", "mcts:iterations=2"};
  run(request);
  EXPECT_THAT(rows("SELECT DISTINCT count(*), count(DISTINCT seat || bot || set_name) "
                   "FROM matches JOIN seats USING (match) GROUP BY seed"),
              ElementsAre("8|8"));
  EXPECT_THAT(rows("SELECT DISTINCT count(*) FROM seats a JOIN seats b USING (match) "
                   "WHERE a.seat < b.seat GROUP BY a.set_name, b.set_name"),
              ElementsAre("4"));
  EXPECT_THAT(rows("SELECT count(*) FROM uses JOIN seats USING (match, seat) "
                   "WHERE kind = 'piece' AND seat = 1 AND name = set_name AND times = 1"),
              ElementsAre("24"));

  request.settings = {{"a_set", "wood"}};
  run(request);
  EXPECT_THAT(rows("SELECT seat, count(DISTINCT set_name) FROM seats GROUP BY seat"),
              ElementsAre("1|1", "2|3"));
}

TEST_F(Balance, ThreadsShardsAndStopsChangeNothing) {
  StudyRequest request = request_for(lua_game(duel), 45);
  request.sweep = {"edge", {"50", "60"}};
  request.keep = {"rock"};
  run(request, "one.db", 1);
  run(request, "five.db", 5);
  EXPECT_EQ(everything("five.db"), everything("one.db"));

  std::vector<std::filesystem::path> shards;
  for (const std::int64_t number : {3, 1, 4, 2}) {
    request.shard = {number, 4};
    shards.push_back(run(request, (std::to_string(number) + ".db").c_str()).file);
  }
  merge_shards(shards, folder / "merged.db", false);
  EXPECT_EQ(everything("merged.db"), everything("one.db"));

  request.shard = {};
  request.matches = 7;
  run(request, "grown.db");
  ResultsFile grown(folder / "grown.db", Access::write);
  grown.set_matches(45);
  run_study(grown);
  EXPECT_EQ(everything("grown.db"), everything("one.db"));
}

TEST_F(Balance, TellsARealDifferenceFromNoise) {
  StudyRequest request = request_for(lua_game(duel), 300);
  request.sweep = {"edge", {"50", "58"}};
  const PairedDifference real = run(request).differences.at(0);
  EXPECT_EQ(real.name, "a");
  EXPECT_FALSE(real.is_within_noise());
  expect_near(real.change, 0.08);
  // Two studies of this size with seeds of their own could not tell.
  EXPECT_LT(real.change.high - real.change.low, 0.1);

  request.sweep = {"colour", {"red", "blue"}};
  const std::vector<PairedDifference> none = run(request).differences;
  EXPECT_EQ(none.size(), 7U);
  EXPECT_THAT(none, testing::Each(testing::Property(&PairedDifference::is_within_noise, true)));
}

TEST_F(Balance, EveryMatchGoesAsARecordedOneWould) {
  for (const char* game : {"elements", "flotsam", "kuhn-poker", "academy"}) {
    SCOPED_TRACE(game);
    StudyRequest request = request_for(load_game(game), 3);
    request.turns = 12;
    EXPECT_THAT(run(request).failures, testing::IsEmpty());
    expect_faithful_matches();
  }
}

TEST_F(Balance, CardsCanReadEarlierTurnsAndASimulationHasASpreadForEachTurn) {
  StudyRequest request = request_for(lua_game(R"(
game.setup(function(world) world:thing("pot", { type = "jar", coins = world:random(1, 3) }) end)
game.action("save", "", function(pot, world) pot.coins = pot.coins + world:read(0, pot, "coins") end)
game.rule("save", { on = "jar", actions = { "save" } }))"),
                                     30);
  request.turns = 5;
  const BalanceReport report = run(request);
  ASSERT_THAT(report.failures, testing::IsEmpty()) << report.failures.at(0).error;
  const StatSpread& coins = report.variants.at(0).stats.at(1);
  EXPECT_EQ(coins.name, "jar.coins");
  ASSERT_EQ(coins.turns.size(), 6U);
  EXPECT_EQ(coins.turns[5].spread.least, 6);
  EXPECT_EQ(coins.turns[5].spread.median, 12);
  EXPECT_EQ(coins.turns[5].spread.most, 18);
}

TEST_F(Balance, PlaysOutFromAPositionWithTheOddsThere) {
  StudyRequest request = request_for(lua_game(nim), 400);
  {
    Match match = Match::create(folder / "nim.db");
    match.play(match.start(lua_game(nim), {}), {"take 3", "take 3", "take 1", "take 3"});
    request.position = position_at(match, match.find("main@3"));
    EXPECT_THAT(message_from([&] { position_at(match, match.find("main")); }),
                HasSubstr("has finished"));
  }
  std::filesystem::remove(folder / "nim.db");
  // Of three stones the second player takes all, or one and then gets the last in half the cases.
  const VariantReport report = run(request).variants.at(0);
  expect_near(report.seats.at(1).estimate, 0.5);
  EXPECT_EQ(report.lengths.spread.least, 4);
  EXPECT_EQ(report.lengths.spread.most, 6);
  request.matches = 5;
  run(request);
  expect_faithful_matches();
}

TEST_F(Balance, NeitherAFailedNorAnEndlessMatchLooksLikeADraw) {
  StudyRequest request = request_for(lua_game(R"(
game.players { { name = "a", team = "x" }, { name = "b", team = "y" }, { name = "c", team = "y" } }
game.setup(function(world) world.globals.fate = world:random(1, 4) end)
game.action("go", "", function(_, world)
  local fate = world.globals.fate
  if fate == 1 then error("jammed") elseif fate == 2 then world:finish()
  elseif fate == 3 then world:win("y") else world:end_turn() end
end)
game.move("go", { actions = { "go" } }))"),
                                     40);
  request.turns = 9;
  const BalanceReport report = run(request);
  EXPECT_THAT(rows("SELECT DISTINCT outcome, winning_seat, winner, turns FROM matches ORDER BY 1"),
              ElementsAre("cut_off|0||9", "draw|||1", "win|2|y|1"));
  EXPECT_THAT(rows("SELECT (SELECT count(*) FROM matches) + count(*) FROM failures"),
              ElementsAre("40"));
  EXPECT_THAT(report.failures.at(0).error, HasSubstr("jammed"));
  EXPECT_EQ(report.variants.at(0).seats.at(1).hits, report.variants.at(0).seats.at(2).hits);
  EXPECT_THAT(caveats(report), ElementsAre(HasSubstr("failed"), HasSubstr("cut off")));
}

TEST_F(Balance, NamesStayTextInCsvAndHtml) {
  StudyRequest request = request_for(lua_game(R"lua(
game.players { "=1+1", "<script>alert(1)</script>" }
game.action("win", "", function(player, world) player.set = '@"x",<b>' world:win(player) end)
game.move("win", { actions = { "win" } }))lua"),
                                     2);
  request.rules.at(0).source.name = "</title><img src=x>";
  const std::string html = report_as_html(run(request));
  for (const char* markup : {"<script", "<img", "<b>"}) {
    EXPECT_THAT(html, Not(HasSubstr(markup)));
  }
  EXPECT_THAT(html, HasSubstr("&#60;script&#62;"));
  const std::string csv = results_as_csv(ResultsFile(folder / "r.db", Access::read));
  EXPECT_THAT(csv, HasSubstr(",win,'=1+1,"));
  EXPECT_THAT(csv, HasSubstr(R"(,"'@""x"",<b>",)"));
}

TEST(ShardOfTask, FollowsTheLaunchersVariables) {
  const auto shard = [](std::map<std::string, std::string> variables) {
    return shard_of_task([&variables](const char* name) { return variables[name]; });
  };
  const auto array = [&](const char* id, const char* first, const char* last, const char* step) {
    return shard({{"SLURM_ARRAY_TASK_ID", id},
                  {"SLURM_ARRAY_TASK_MIN", first},
                  {"SLURM_ARRAY_TASK_MAX", last},
                  {"SLURM_ARRAY_TASK_STEP", step},
                  {"SLURM_ARRAY_TASK_COUNT", "4"}});
  };
  EXPECT_EQ(shard({{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "8"}}), (Shard{1, 1}));
  EXPECT_EQ(shard({{"SLURM_PROCID", "2"}, {"SLURM_STEP_NUM_TASKS", "8"}}), (Shard{3, 8}));
  EXPECT_EQ(shard({{"PMI_RANK", "0"}, {"PMI_SIZE", "2"}}), (Shard{1, 2}));
  EXPECT_EQ(array("0", "0", "3", "1"), (Shard{1, 4}));
  EXPECT_EQ(array("4", "1", "4", "1"), (Shard{4, 4}));
  EXPECT_EQ(array("20", "10", "40", "10"), (Shard{2, 4}));
  EXPECT_THAT(message_from([&] { array("2", "1", "9", "1"); }), HasSubstr("--shard K/N"));
}

}  // namespace
}  // namespace elsewhen::test
