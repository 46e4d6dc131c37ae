#include <random>

#include <gmock/gmock.h>

#include "outsider.h"
#include "sample_history.h"
#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// `main` has two walkers and 70 turns. `alt` and `other` fork from it at turn 2. In turn 3 of
/// `alt`, w2 dies and w3 is born.
class Tampering : public testing::Test {
protected:
  Tampering() {
    write_walkers(file, 2, 70);
    {
      const auto history = open_match_file(file, Access::write);
      const ForkPoint point = end_of(*history, main_branch, 2);
      history->append(history->add_branch({.name = "alt"}, MadeBy::edit, point),
                      TurnBuilder(3)
                          .set("w2", "energy", 2, nil)
                          .set("w2", "kind", "thing", nil)
                          .set("w3", "kind", nil, "thing")
                          .end(),
                      0);
      history->add_branch({.name = "other"}, MadeBy::edit, point);
      history->add_note({.moment = {main_branch, Turn(1), Tick(2)}, .kind = "comment"});
      history->add_rules({.name = "walkers", .entry = "a.lua", .files = {{"a.lua", "return"}}});
      history->commit();
    }
    original = bytes_of(file);
  }

  std::unique_ptr<History> after(const std::string& sql) const {
    folder.write("match.db", original);
    Outsider(file).tamper(sql);
    return open_match_file(file, Access::read);
  }

  /// Each flaw as `BRANCH@TURN what`, on a line of its own.
  std::string audit_after(const std::string& sql) const {
    const std::map<std::int64_t, std::string> names{{1, "main"}, {2, "alt"}, {3, "other"}};
    std::string report;
    for (const auto& [what, moment] : after(sql)->audit()) {
      if (moment) {
        report += names.at(moment->branch.number) + "@" + std::to_string(moment->turn.number) + " ";
      }
      report += what + "\n";
    }
    return report;
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
  std::string original;
};

TEST_F(Tampering, TriggersGuardEveryTableButNotesReviewsAndLabels) {
  Outsider sql(file);
  const Rows tables = sql.rows(
      "SELECT name, (SELECT name FROM pragma_table_info(t.name)) FROM sqlite_schema t "
      "WHERE type = 'table' AND name NOT LIKE 'sqlite%' "
      "AND name NOT IN ('note_rows', 'review_rows', 'chance_rows', 'judgement_rows')");
  ASSERT_EQ(tables.size(), 16U);
  const auto expect_refused = [&](const std::string& statement) {
    EXPECT_THAT([&] { sql.exec(statement); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("cannot be altered")))
        << statement;
  };
  for (const SqlRow& row : tables) {
    const auto& table = std::get<std::string>(row[0]);
    expect_refused("DELETE FROM " + table);
    expect_refused(("UPDATE " + table).append(" SET ").append(std::get<std::string>(row[1])) +
                   " = 9");
  }
  expect_refused("UPDATE branch_rows SET fork_tick = 1");
  expect_refused("UPDATE branch_rows SET rowid = 9 WHERE name = 'other'");

  sql.exec(
      "UPDATE branch_rows SET name = 'first', colour = 'red', hidden = 1 WHERE id = 1;"
      "UPDATE note_rows SET text = 'edited'; CREATE VIEW mine AS SELECT 1; ANALYZE; VACUUM");
  const auto history = open_match_file(file, Access::read);
  EXPECT_EQ(history->branch(main_branch).label, (BranchLabel{"first", "red", true}));
  EXPECT_EQ(history->notes(main_branch).at(0).text, "edited");
  EXPECT_THAT(history->audit(), IsEmpty());
}

TEST_F(Tampering, ARowThatMakesNoSenseIsReportedAtItsTurn) {
  const std::string change = " WHERE branch = 1 AND turn = 5 AND tick = 2";
  const std::string move = " WHERE branch = 1 AND turn = 5";
  const std::string effect = " WHERE move = 6";
  const std::vector<std::string> edits{
      "UPDATE change_rows SET types = 64" + change,
      "UPDATE change_rows SET new = 'five'" + change,
      "UPDATE change_rows SET new = old" + change,
      "UPDATE change_rows SET types = 17" + change,
      "UPDATE change_rows SET types = 16" + change,
      "UPDATE change_rows SET types = 19, new = 9e999" + change,
      "UPDATE change_rows SET types = 20, new = CAST(x'ff' AS TEXT)" + change,
      "UPDATE change_rows SET types = 21, new = 999" + change,
      "UPDATE change_rows SET types = 22, new = '[1,'" + change,
      "UPDATE change_rows SET types = 23, new = '[1]'" + change,
      "UPDATE change_rows SET slot = 999" + change,
      "UPDATE change_rows SET effect = 1" + change,
      "UPDATE change_rows SET tick = 1" + change,
      "UPDATE change_rows SET tick = 3" + change,
      "DELETE FROM change_rows" + change,
      "UPDATE move_rows SET kind = 4" + move,
      "UPDATE move_rows SET kind = 2" + move,
      "UPDATE move_rows SET number = 2" + move,
      "UPDATE move_rows SET choice_type = 8" + move,
      "UPDATE move_rows SET last_tick = 1 << 50" + move,
      "UPDATE move_rows SET last_effect = 1 << 50, effects = 1 << 50" + move,
      "UPDATE move_rows SET first_effect = -1" + move,
      "DELETE FROM move_rows" + move,
      "UPDATE effect_rows SET parent = id" + effect,
      "UPDATE effect_rows SET parent = 1" + effect,
      "UPDATE effect_rows SET cause = 999" + effect,
      "UPDATE effect_rows SET subject = 999" + effect,
      "DELETE FROM effect_rows" + effect,
  };
  for (const std::string& edit : edits) {
    SCOPED_TRACE(edit);
    const auto history = after(edit);
    const Error error = error_from([&] { history->turn(main_branch, Turn(5)); });
    EXPECT_EQ(error.kind(), ErrorKind::damaged);
    EXPECT_EQ(error.where(), file.string() + ": main@5");
    EXPECT_EQ(history->turn(main_branch, Turn(4)), walk(4, 2));
  }
}

TEST_F(Tampering, ABrokenTreeIsReportedAndNeverWalkedForEver) {
  for (const char* edit : {"parent = 2", "parent = 3", "fork_moves = 0", "fork_moves = 2",
                           "fork_tick = 9", "fork_effects = 1", "made_by = 9", "parent = NULL"}) {
    SCOPED_TRACE(edit);
    const auto history = after(std::string("UPDATE branch_rows SET ") + edit + " WHERE id = 2");
    const Error error = error_from([&] { history->turn(BranchId(2), Turn(2)); });
    EXPECT_EQ(error.kind(), ErrorKind::damaged);
    EXPECT_THAT(error.where(), HasSubstr("alt@2"));
  }
}

TEST_F(Tampering, AMissingValueIsReportedAndNotTakenForNil) {
  const auto history = after("DELETE FROM change_rows WHERE turn = 5 AND tick = 2");
  EXPECT_THAT(message_from([&] {
                stats_at(*history, {main_branch, Turn(5), Tick(2)});
              }),
              HasSubstr("main@5: a change of w2.energy is missing"));
}

TEST_F(Tampering, StatsThatATurnChangesAreReadWithoutTheirEarlierWindows) {
  const Moment end{main_branch, Turn(5), Tick(2)};
  const Stats stats = stats_at(*after(""), end);
  EXPECT_EQ(stats_at(*after("UPDATE earlier_windows SET mask = -1"), end), stats);
}

TEST_F(Tampering, ACellThatIsRefusedIsNamed) {
  const auto history = after("UPDATE change_rows SET effect = 'x' WHERE turn = 5");
  EXPECT_THAT(message_from([&] { history->turn(main_branch, Turn(5)); }),
              HasSubstr("the column 'effect' cannot hold text"));
}

TEST_F(Tampering, TheAuditFindsWhatPlayingAgainWouldNot) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"DROP TRIGGER change_rows_refuse_update", "trigger change_rows_refuse_update is missing"},
      {"DROP VIEW turns; CREATE VIEW turns AS SELECT 1", "the view turns has been altered"},
      {"CREATE TRIGGER spy AFTER INSERT ON note_rows BEGIN SELECT 1; END", "spy does not belong"},
      {"UPDATE move_rows SET turn_over = 2 WHERE id = 3", "integrity check failed"},
      {"UPDATE branch_rows SET name = '' WHERE id = 3", "integrity check failed"},
      {"DELETE FROM change_rows WHERE turn = 5 AND tick = 1", "main@5 tick 1 is missing"},
      {"DELETE FROM effect_rows WHERE move = 6", "main@5 an effect of move 1 is missing"},
      {"DELETE FROM move_rows WHERE id = 6", "main@5 the turn has no moves"},
      {"INSERT INTO change_rows VALUES (1, 71, 2, 1, 1, 18, 0, 1)",
       "main@71 a change belongs to no"},
      {"INSERT INTO change_rows VALUES (9, 0, 2, 1, 1, 18, 0, 1)", "a change belongs to no move"},
      {"INSERT INTO effect_rows VALUES (999, 6, 1, 1, NULL)",
       "main@5 an effect belongs to no move"},
      {"UPDATE move_rows SET branch = 3 WHERE id = 2", "other@1 a move lies outside its branch"},
      {"UPDATE note_rows SET turn = 71", "main@71 a note is on a moment that does not exist"},
      {"DELETE FROM rule_rows", "a rule file belongs to no version"},
      {"DELETE FROM turn_numbers WHERE turn = 9", "main@9 the list of turn numbers"},
      {"UPDATE branch_rows SET fork_tick = 3 WHERE id = 3", "other@2 the fork point is not on"},
      {"UPDATE branch_rows SET heir = 3 WHERE id = 1", "main@0 the branch is on the wrong strand"},
      {"DELETE FROM lineage WHERE strand = 3 AND ancestor = 1", "other@2 the index of ancestors"},
      {"UPDATE lineage SET last_branch = 2 WHERE next_branch = 3",
       "other@2 the index of ancestors"},
      {"UPDATE earlier_windows SET mask = mask - 128", "main@7 the index of changes"},
      {"UPDATE latest_windows SET mask = 5 WHERE branch = 2", "alt@5 the index of changes"},
      {"UPDATE latest_windows SET strand = 3 WHERE branch = 2", "alt@3 the index of changes"},
      {"INSERT INTO earlier_windows SELECT branch, slot, turn, mask FROM latest_windows;"
       "DELETE FROM latest_windows",
       "main@0 the index of changes"},
      {"DELETE FROM lives WHERE entity = 'w3'", "alt@3 the index of living entities"},
      {"UPDATE lives SET died_turn = 4 WHERE died_turn = 3", "alt@3 the index of living entities"},
      {"UPDATE lives SET lifespan = 1 WHERE entity = 'w3'", "alt@3 the index of living entities"},
      {"DELETE FROM cohorts WHERE branch = 1", "main@0 the index of living entities"},
  };
  EXPECT_EQ(audit_after(""), "");
  EXPECT_TRUE(adds_up(*after("")));
  for (const auto& [edit, finding] : cases) {
    EXPECT_THAT(audit_after(edit), HasSubstr(finding)) << edit;
    EXPECT_FALSE(adds_up(*after(edit))) << edit;
  }
}

void read_everything(const History& history) {
  const bool is_sound = history.audit().empty();
  EXPECT_TRUE(is_sound || !adds_up(history));
  for (const Branch& branch : history.branches()) {
    history.notes(branch.id);
    for (Turn turn; turn <= branch.tip.turn; turn = turn.next()) {
      const TurnRecord record = history.turn(branch.id, turn);
      for (const Change& change : record.changes) {
        ASSERT_LE(record.move_of(change.effect), record.moves.size());
      }
    }
    history.read_state(branch.tip_moment(), [](const auto&, const auto&, const auto&) {});
    history.last_change(branch.tip_moment(), EntityId("w1"), "energy");
  }
}

TEST_F(Tampering, FlippedBitsGiveSoundRecordsOrAnErrorThatNamesTheFile) {
  std::mt19937 dice(1);
  int refused = 0;
  for (int round = 0; round < 150; ++round) {
    std::string bytes = original;
    for (int flips = 0; flips < 3;) {
      // Most of a small file is empty space.
      if (char& byte = bytes[dice() % bytes.size()]; byte > 0 && byte < '\n') {
        byte = static_cast<char>(byte ^ (1 << (dice() % 8)));
        ++flips;
      }
    }
    folder.write("match.db", bytes);
    try {
      read_everything(*open_match_file(file, Access::read));
    } catch (const Error& error) {
      EXPECT_THAT(error.where(), HasSubstr("match.db"));
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace elsewhen::test
