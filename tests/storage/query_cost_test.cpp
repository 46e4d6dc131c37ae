#include <gmock/gmock.h>

#include "outsider.h"
#include "sample_history.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

/// The step counts of queries, in a small file and in one that is large in some way.
class Cost : public testing::Test {
protected:
  static constexpr int walkers = 40;

  Cost() {
    write_walkers(small, walkers, 100);
    write_walkers(large, walkers, 100);
    history = open_match_file(large, Access::write);
  }

  /// Compares with the same query on the small file's `main`, before and after a real ANALYZE.
  void expect_within(std::int64_t times, const std::string& branch, std::int64_t turn) const {
    history->commit();
    const std::string here = " WHERE branch = '" + branch + "' AND turn = " + std::to_string(turn);
    const std::string there = " WHERE branch = 'main' AND turn = 90";
    Outsider sql(large);
    for (const char* preparation : {"", "ANALYZE"}) {
      sql.exec(preparation);
      for (const std::string filter : {"", " AND key = 'energy'", " AND entity = 'w7'"}) {
        const std::string all = "SELECT * FROM state";
        EXPECT_LE(sql.steps((all + here).append(filter)),
                  times * Outsider(small).steps((all + there).append(filter)))
            << preparation << filter;
      }
    }
  }

  BranchId fork(BranchId parent, std::int64_t turn, const std::string& name) const {
    const BranchId child =
        history->add_branch({.name = name}, MadeBy::play, end_of(*history, parent, turn));
    history->append(child, walk(turn + 1, 1), 0);
    return child;
  }

  ScratchFolder folder;
  std::filesystem::path small = folder / "small.db";
  std::filesystem::path large = folder / "large.db";
  std::unique_ptr<History> history;
};

TEST_F(Cost, OfAStateIgnoresWhatTheParentDidAfterTheFork) {
  for (int turn = 101; turn <= 2000; ++turn) {
    history->append(main_branch, walk(turn, walkers), 0);
  }
  const BranchId early = fork(main_branch, 10, "early");
  for (int turn = 12; turn <= 2000; ++turn) {
    history->append(early, walk(turn, 0), 0);
  }
  expect_within(2, "main", 1000);
  expect_within(2, "early", 2000);
}

TEST_F(Cost, OfAStateIgnoresALongChainAndManySiblings) {
  BranchId tip = main_branch;
  for (int i = 0; i < 300; ++i) {
    tip = fork(tip, 100 + i, "link" + std::to_string(i));
    fork(main_branch, 50, "sibling" + std::to_string(i));
  }
  expect_within(2, "link299", 400);
  expect_within(2, "link299", 250);
  expect_within(2, "sibling299", 51);
}

TEST_F(Cost, OfAStatsHistoryIgnoresTheTurnsThatAreNotAskedFor) {
  for (int i = 0; i < 300; ++i) {
    fork(main_branch, 50, "sibling" + std::to_string(i));
  }
  history->commit();
  const std::string query =
      "SELECT turn, new FROM history WHERE branch = 'main' AND entity = 'w1' AND key = 'energy'";
  const std::int64_t alone = Outsider(small).steps(query);
  EXPECT_LT(Outsider(large).steps(query), alone * 3 / 2);
  EXPECT_LT(Outsider(large).steps(query + " AND turn < 10"), alone / 5);
}

TEST_F(Cost, OfAStateIgnoresTheDead) {
  for (int turn = 101; turn <= 3000; ++turn) {
    TurnBuilder builder(turn);
    builder.set("mayfly" + std::to_string(turn), "kind", nil, "thing");
    if (turn > 103) {
      builder.set("mayfly" + std::to_string(turn - 3), "kind", "thing", nil);
    }
    history->append(main_branch, builder.end(), 0);
  }
  expect_within(2, "main", 2900);
}

TEST_F(Cost, OfAFilterOrAJoinFollowsItsAnswer) {
  Outsider sql(small);
  const std::int64_t scan = sql.steps("SELECT old FROM changes");
  for (const char* query : {
           "SELECT old FROM history WHERE branch = 'main' AND entity = 'w7' AND key = 'energy'",
           "SELECT old FROM history WHERE branch = 'main' AND turn BETWEEN 5 AND 7",
           "SELECT old FROM changes WHERE entity = 'w7'",
           "SELECT old FROM changes WHERE effect = 900",
           "SELECT * FROM effects WHERE move = 9",
           "SELECT * FROM turns WHERE branch = 'main' AND turn = 9",
           "SELECT * FROM branches",
       }) {
    EXPECT_LT(sql.steps(query), scan / 10) << query;
  }
  for (const char* query : {
           "SELECT old FROM effects JOIN changes USING (effect) WHERE card = 'step'",
           "SELECT old FROM changes JOIN effects USING (effect) JOIN moves USING (move)",
           "SELECT old FROM moves JOIN effects USING (move) JOIN changes USING (effect)",
           "SELECT old FROM line l JOIN effects USING (move) JOIN changes USING (effect) "
           "WHERE l.branch = 'main' AND kind = 'world'",
       }) {
    EXPECT_LT(sql.steps(query), scan * 4) << query;
  }
}

}  // namespace
}  // namespace elsewhen::test
