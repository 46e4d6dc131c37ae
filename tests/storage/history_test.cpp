#include <gmock/gmock.h>

#include "outsider.h"
#include "sample_history.h"
#include "support/errors.h"
#include "support/files.h"

namespace elsewhen::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const SqlCell null;

class StoredHistory : public testing::Test {
protected:
  StoredHistory() {
    write_walkers(file, 2, 3);
    history = open_match_file(file, Access::write);
  }

  Rows committed_rows(const std::string& sql) const {
    history->commit();
    return Outsider(file).rows(sql);
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
  std::unique_ptr<History> history;
};

TEST_F(StoredHistory, ARefusedWriteDropsAllSinceTheCommitAndWritingGoesOn) {
  history->append(main_branch, TurnBuilder(4).set("w1", "lost", nil, EntityId("gone")).end(), 0);
  const Error error = error_from([&] { history->append(main_branch, walk(9, 2), 0); });
  EXPECT_EQ(error.kind(), ErrorKind::bad_request);
  EXPECT_THAT(error.what(), HasSubstr("does not go on from the tip"));
  EXPECT_EQ(history->branch(main_branch).tip.turn, Turn(3));

  const TurnRecord kept = TurnBuilder(4).set("w1", "kept", nil, EntityId("gone")).end();
  history->append(main_branch, kept, 0);
  history->commit();
  EXPECT_EQ(open_match_file(file, Access::read)->turn(main_branch, Turn(4)), kept);
  EXPECT_THAT(history->audit(), IsEmpty());
}

TEST_F(StoredHistory, ARecordWhoseNumbersDoNotFitIsRefused) {
  const std::vector<void (*)(TurnRecord&)> faults{
      [](TurnRecord& record) { record.moves.clear(); },
      [](TurnRecord& record) { record.moves[0].last_tick = Tick(3); },
      [](TurnRecord& record) { record.moves[0].last_effect = 1; },
      [](TurnRecord& record) { record.moves[0].kind = MoveKind::decision; },
      [](TurnRecord& record) { record.effects[0].parent = 2; },
      [](TurnRecord& record) { record.changes[1].effect = 0; },
      [](TurnRecord& record) { record.changes[0].new_value = 3; },
      [](TurnRecord& record) { record.changes.push_back(record.changes.back()); },
  };
  for (const auto fault : faults) {
    TurnRecord record = walk(4, 2);
    fault(record);
    EXPECT_EQ(error_from([&] { history->append(main_branch, record, 0); }).kind(),
              ErrorKind::bad_request);
  }
}

TEST_F(StoredHistory, BranchesAndTurnsThatDoNotExistAreNamed) {
  EXPECT_THAT(message_from([&] { history->turn(main_branch, Turn(4)); }),
              HasSubstr("'main' has no turn 4. Its turns are 0 to 3."));
  EXPECT_THAT(message_from([&] {
                stats_at(*history, {main_branch, Turn(-1), Tick(0)});
              }),
              HasSubstr("no turn -1"));
  EXPECT_THAT(message_from([&] { history->branch(BranchId(2)); }), HasSubstr("no branch number 2"));
  EXPECT_EQ(history->find_branch("Main"), std::nullopt);
}

TEST_F(StoredHistory, AForkMustLieOnItsParentAndHaveANameOfItsOwn) {
  const auto refusal = [&](const std::string& name, const ForkPoint& point) {
    return message_from([&] { history->add_branch({.name = name}, MadeBy::edit, point); });
  };
  ForkPoint point = end_of(*history, main_branch, 2);
  EXPECT_THAT(refusal("main", point), HasSubstr("already a branch 'main'"));
  point.tick = Tick(3);
  EXPECT_THAT(refusal("alt", point), HasSubstr("2.3 is not on the branch 'main'"));

  const BranchId alt =
      history->add_branch({.name = "alt"}, MadeBy::edit, end_of(*history, main_branch, 2));
  EXPECT_THAT(refusal("earlier", end_of(*history, alt, 1)), HasSubstr("not on the branch 'alt'"));
}

TEST_F(StoredHistory, ARootCannotBeCommittedWithoutItsSetUp) {
  history->add_branch({.name = "bare"}, MadeBy::import, std::nullopt);
  EXPECT_THAT(message_from([&] { history->commit(); }), HasSubstr("'bare' has no set-up"));
  EXPECT_EQ(history->branches().size(), 1U);
}

TEST_F(StoredHistory, AStatReaderMayReadButNotWrite) {
  int stats = 0;
  history->read_state({main_branch, Turn(3), Tick(2)}, [&](const auto&, const auto&, const auto&) {
    ++stats;
    EXPECT_EQ(stats_at(*history, {main_branch, Turn(0), Tick(3)}).size(), 3U);
    EXPECT_THAT(message_from([&] { history->append(main_branch, walk(4, 2), 0); }),
                HasSubstr("inside a read"));
  });
  EXPECT_EQ(stats, 4);
}

TEST_F(StoredHistory, MoreStatsThanTheCachesHoldComeBackWhole) {
  constexpr int keys = 110'000;
  TurnBuilder many(4);
  for (int i = 0; i < keys; ++i) {
    many.set("w1", std::to_string(i), nil, i);
  }
  const TurnRecord record = many.end();
  history->append(main_branch, record, 0);
  history->append(main_branch, TurnBuilder(5).set("w1", "0", 0, "again").end(), 0);
  EXPECT_TRUE(history->turn(main_branch, Turn(4)) == record);
  const Stats stats = stats_at(*history, {main_branch, Turn(5), Tick(1)});
  EXPECT_EQ(stats.size(), keys + 4U);
  EXPECT_EQ(stats.at({"w1", "0"}), Value("again"));
  EXPECT_THAT(history->audit(), IsEmpty());
}

TEST_F(StoredHistory, NotesComeByTimeAndStayEditable) {
  Note late{.moment = {main_branch, Turn(3), Tick(2)}, .kind = "comment", .text = "late"};
  Note tag{.moment = {main_branch, Turn(0), Tick(4)}, .kind = "tag", .key = "Round", .text = "01"};
  late.id = history->add_note(late);
  tag.id = history->add_note(tag);
  EXPECT_THAT(history->notes(main_branch), ElementsAre(tag, late));

  history->rewrite_note(late.id, "better");
  history->remove_note(tag.id);
  EXPECT_EQ(history->add_note(tag), NoteId(3)) << "an id is never given twice";
  EXPECT_EQ(committed_rows("SELECT * FROM notes ORDER BY note"),
            (Rows{{1, "main", 3, 2, "comment", null, "better"},
                  {3, "main", 0, 4, "tag", "Round", "01"}}));
  EXPECT_THAT(message_from([&] { history->remove_note(tag.id); }), HasSubstr("no note number 2"));
  late.moment.turn = Turn(4);
  EXPECT_THAT(message_from([&] { history->add_note(late); }), HasSubstr("has no turn 4"));
}

TEST_F(StoredHistory, RuleFilesAreStoredOnceAndAsTextWhereTheyAreText) {
  const RuleSource first{.name = "heap",
                         .entry = "game.lua",
                         .files = {{"game.lua", "-- é"}, {"art.png", "\x89PNG\0"s}, {"empty", ""}},
                         .native_cards = {"take"}};
  RuleSource second = first;
  second.files["game.lua"] = "-- changed";
  for (const RuleSource& source : {first, second, first}) {
    history->add_rules(source);
  }
  EXPECT_EQ(history->rules(first.version()), first);
  EXPECT_EQ(history->rules(second.version()), second);
  EXPECT_EQ(history->rules("0123456789abcdef"), std::nullopt);
  EXPECT_EQ(committed_rows("SELECT count(*) FROM contents"), Rows{{4}});
  EXPECT_EQ(committed_rows("SELECT game, path, content, native_card FROM rule_versions "
                           "WHERE version = '" +
                           first.version() + "' ORDER BY path"),
            (Rows{{"heap", null, null, "take"},
                  {"heap", "art.png", SqlBlob{"\x89PNG\0"s}, null},
                  {"heap", "empty", "", null},
                  {"heap", "game.lua", "-- é", null}}));

  Outsider(file).tamper("UPDATE contents SET content = 'other' WHERE content = '-- changed'");
  EXPECT_EQ(error_from([&] { history->rules(second.version()); }).kind(), ErrorKind::damaged);
  EXPECT_EQ(history->audit().size(), 1U);
}

TEST_F(StoredHistory, BranchesAndResultsShowTheStatsAtEachTip) {
  history->append(main_branch,
                  TurnBuilder(4)
                      .set("world", "kind", nil, "world")
                      .set("world", "_seed", nil, 7)
                      .set("world", "_rules", nil, "0012")
                      .set("world", "_options", nil, Value::map({{"size", 3}}))
                      .set("w1", "team", nil, "red")
                      .set("w1", "_rank", nil, 1)
                      .end(),
                  0);
  const BranchId open =
      history->add_branch({.name = "open"}, MadeBy::edit, end_of(*history, main_branch, 4));
  history->append(open, TurnBuilder(5).set("world", "_seed", 7, 8).end(), 0);
  history->append(main_branch,
                  TurnBuilder(5)
                      .set("w2", "_rank", nil, 2)
                      .set("w1", "_score", nil, 0.5)
                      .set("world", "_result", nil, "red")
                      .set("world", "_over", nil, true)
                      .end(),
                  0);
  history->add_branch({.name = "same"}, MadeBy::review, end_of(*history, main_branch, 5));

  EXPECT_EQ(committed_rows("SELECT branch, result, seed, options, rules_version FROM branches "
                           "ORDER BY branch"),
            (Rows{{"main", "red", 7, R"({"size":3})", "0012"},
                  {"open", null, 8, R"({"size":3})", "0012"},
                  {"same", "red", 7, R"({"size":3})", "0012"}}));
  EXPECT_EQ(committed_rows("SELECT * FROM results ORDER BY branch, rank"),
            (Rows{{"main", "w1", "red", 1, 0.5},
                  {"main", "w2", null, 2, null},
                  {"same", "w1", "red", 1, 0.5},
                  {"same", "w2", null, 2, null}}));
}

}  // namespace
}  // namespace elsewhen::test
