#include "elsewhen/recover.h"

#include <SQLiteCpp/Database.h>

#include "support/errors.h"
#include "support/games.h"
#include "support/process.h"
#include "support/sql.h"
#include "trial.h"

namespace elsewhen::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each turn of the ant game has three moves: the world's, and two decisions.
class Recovering : public Trial {
protected:
  Recovering() {
    write_ants(file);
    whole = lines_in(file);
  }

  std::vector<std::string> losses(const Recover& request = {}) const {
    Match target = Match::create(saved, true);
    const Recovery report = recover(Salvage(file), target, request);
    EXPECT_TRUE(is_sound(saved));
    return losses_in(report, target);
  }

  /// Each branch with the turn and the number of its last move.
  std::vector<std::string> tips() const {
    EXPECT_TRUE(is_start_of(lines_in(saved), whole));
    std::vector<std::string> found;
    for (const auto& [branch, moves] : lines_in(saved)) {
      found.push_back(branch + " " + moves.back().substr(0, moves.back().find(' ')));
    }
    return found;
  }

  static std::string last_change_of(int branch, int turn, int number) {
    return " WHERE (branch, turn, tick) = (SELECT branch, turn, last_tick FROM move_rows WHERE "
           "(branch, turn, number) = (" +
           std::to_string(branch) + ", " + std::to_string(turn) + ", " + std::to_string(number) +
           "))";
  }

  fs::path saved = folder / "saved.db";
  Lines whole;
};

TEST_F(Recovering, ASoundFileGivesAllOfItWithLabelsAndReviews) {
  {
    Match match = Match::open(file, Access::write);
    match.relabel(match.find_branch("alt"), {"alt", "red", true});
    put_review(match.history(), {.moment = match.find("alt@12"),
                                 .number = 3,
                                 .effort = "usual",
                                 .chances = {{EntityId("red"), 0.25}}});
    match.commit();
  }
  EXPECT_THAT(losses(), IsEmpty());
  for (const char* view : {"branches", "changes", "effects", "notes", "chances", "rule_versions"}) {
    const std::string query = std::string("SELECT * FROM ") + view;
    EXPECT_THAT(sql(saved, query), testing::UnorderedElementsAreArray(sql(file, query))) << view;
  }
}

TEST_F(Recovering, EachBranchEndsJustBeforeItsOwnFirstBadMove) {
  edit_by_hand(file, "UPDATE change_rows SET types = 10, new = 7" + last_change_of(1, 30, 3) +
                         "; DELETE FROM change_rows" + last_change_of(2, 17, 2));
  EXPECT_THAT(losses(),
              ElementsAre(HasSubstr("main went on to turn 40, and is saved up to main@30"),
                          AllOf(HasSubstr("alt went on to turn 20"), HasSubstr("is missing")),
                          "Notes that could not be saved: 1."));
  EXPECT_THAT(tips(), ElementsAre("alt 17.1", "main 30.2", "twig 18.3"));
  EXPECT_THAT(sql(saved, "SELECT text FROM notes"), ElementsAre("early"));
  {
    Match match = Match::open(saved, Access::write);
    run_up_to(match, "main", 40);
    run_up_to(match, "alt", 20);
  }
  EXPECT_EQ(lines_in(saved), whole);

  EXPECT_THAT(losses({.rebuild = true}), IsEmpty());
  EXPECT_EQ(lines_in(saved), whole);
}

TEST_F(Recovering, AMoveThatTheRulesDoNotGiveIsBadEvenForRebuilding) {
  edit_by_hand(
      file,
      "UPDATE move_rows SET notation = 'feed 9' WHERE branch = 2 AND turn = 13 AND number = 2");
  for (const bool rebuild : {false, true}) {
    EXPECT_THAT(losses({.rebuild = rebuild}),
                ElementsAre(HasSubstr("'feed 9' is refused"),
                            HasSubstr("it forks in turn 15, after all that is saved of alt")));
    EXPECT_THAT(tips(), ElementsAre("alt 13.1", "main 40.3", "twig 13.1"));
  }
}

TEST_F(Recovering, NeedsNoHeaderNoSchemaAndNoIndex) {
  edit_by_hand(
      file,
      "DROP TABLE lineage; DELETE FROM latest_windows; UPDATE lives SET entity = entity || '?'");
  EXPECT_THAT(losses(), IsEmpty());
  EXPECT_EQ(lines_in(saved), whole);
  folder.write("match.db", bytes_of(file).replace(0, 4096, 4096, '\xff'));
  EXPECT_THAT(losses(), ElementsAre(HasSubstr("Parts of the file are unreadable")));
  EXPECT_EQ(lines_in(saved), whole);
  EXPECT_THAT(sql(saved, "SELECT text FROM notes"), ElementsAre("early", "late"));
}

TEST_F(Recovering, ARootOutlivesItsRowButAForkDoesNot) {
  edit_by_hand(file, "DELETE FROM branch_rows WHERE name <> 'twig'");
  EXPECT_THAT(losses(), ElementsAre("twig is lost: its parent is lost",
                                    "Branches that have lost their name and fork point: 1."));
  EXPECT_THAT(tips(), ElementsAre("main 40.3"));
}

TEST_F(Recovering, HalfOfALongFileHoldsAboutHalfOfItsTurns) {
  {
    Match match = Match::create(file, true);
    match.run(match.start(load_game("walkers"), {.settings = {{"walkers", "50"}}}), {1000});
  }
  whole = lines_in(file);
  fs::resize_file(file, fs::file_size(file) / 2);
  EXPECT_THAT(losses(), testing::Contains(HasSubstr("Parts of the file are unreadable")));
  EXPECT_TRUE(is_start_of(lines_in(saved), whole));
  // The set-up takes a quarter of the file.
  EXPECT_GT(lines_in(saved).at("main").size(), 200U);
}

TEST_F(Recovering, ACutBeforeThePagesOfTheFirstMovesStillLeavesThem) {
  {
    Match match = Match::create(file, true);
    match.start(lua_game(ant_game), {.seed = 12345, .settings = {{"ants", "40"}}});
    run_up_to(match, "main", 200);
  }
  whole = lines_in(file);
  const std::size_t first_leaf =
      SQLite::Database(file.string())
          .execAndGet(
              "SELECT min(pageno) FROM dbstat WHERE name = 'move_rows' AND pagetype = 'leaf'")
          .getUInt();
  fs::resize_file(file, (first_leaf - 1) * 4096);
  EXPECT_THAT(losses(), testing::Contains(HasSubstr("Parts of the file are unreadable")));
  EXPECT_TRUE(is_start_of(lines_in(saved), whole));
  EXPECT_GT(lines_in(saved).at("main").size(), 50U);
}

TEST_F(Recovering, ALogGivesTheCommitsThatFollowADamagedFrame) {
  Match match = Match::open(file, Access::write);
  run_up_to(match, "main", 41);
  run_up_to(match, "main", 42);
  whole = lines_in(file);
  std::string log = bytes_of(folder / "match.db-wal");
  constexpr std::size_t first_checksum = 32 + 16;
  log[first_checksum] = static_cast<char>(~log[first_checksum]);
  folder.write("crashed.db-wal", log);
  file = folder.write("crashed.db", bytes_of(file));
  EXPECT_THAT(losses(), IsEmpty());
  EXPECT_EQ(lines_in(saved), whole);
}

TEST_F(Recovering, DamagedRulesAreTakenFromTheGameOrTheExample) {
  const std::string spoil = "UPDATE contents SET content = content || ' '";
  edit_by_hand(file, spoil);
  EXPECT_THAT(message_from([&] { losses(); }), HasSubstr("Name the game, exactly as it was"));
  EXPECT_FALSE(fs::exists(saved));
  EXPECT_THAT(losses({.rules = {lua_game(ant_game)->source()}}), IsEmpty());

  Match::create(file, true).start(load_game("tic-tac-toe"), {});
  edit_by_hand(file, spoil);
  EXPECT_THAT(losses(), IsEmpty());
}

TEST_F(Recovering, RecordsOfCardsInCppAreCheckedByTheirHashes) {
  GameHost host;
  host.native = [](Rulebook& rules) {
    rules.action("unused", "", [](const EntityId&, Scene&, const Value&) {});
  };
  {
    Match match = Match::create(file, true, host);
    match.start(load_game(write_ant_game(folder), host), {});
    run_up_to(match, "main", 5);
  }
  whole = lines_in(file);
  edit_by_hand(file, "UPDATE change_rows SET new = 'other' WHERE turn = 4 AND new GLOB 'x*'");
  EXPECT_THAT(losses({.rebuild = true}), ElementsAre(HasSubstr("do not match the stored hash")));
  EXPECT_THAT(tips(), ElementsAre("main 4.1"));
}

TEST_F(Recovering, TheCommandSaysWhatItSavedAndTheOthersPointToIt) {
  const auto call = [this](const Words& words) { return Process(folder.path(), words).wait(); };
  edit_by_hand(file, "DELETE FROM change_rows" + last_change_of(1, 30, 3));
  EXPECT_THAT(call({"verify", "match.db"}).out, HasSubstr("elsewhen recover"));
  EXPECT_THAT(call({"export", "match.db", "--format", "match", "-o", "copy.db"}).err,
              HasSubstr("elsewhen recover"));

  const Ending first = call({"recover", "match.db", "-o", "saved.db"});
  EXPECT_EQ(first.status, 0);
  EXPECT_THAT(first.out, AllOf(HasSubstr("Saved 3 branches, 131 moves and 1 note in saved.db."),
                               HasSubstr("--rebuild may save more")));
  EXPECT_THAT(call({"recover", "match.db", "-o", "saved.db"}).err, HasSubstr("exists already"));
  EXPECT_THAT(call({"recover", "match.db", "-o", "match.db", "--force"}).err,
              HasSubstr("is the input"));
  EXPECT_THAT(call({"recover", "match.db", "-o", "saved.db", "--force", "--rebuild", "--json"}).out,
              AllOf(HasSubstr(R"("moves":162)"), HasSubstr(R"("rebuilt_turns":1)")));

  folder.write("letter.txt", "No match at all.");
  const Ending nothing = call({"recover", "letter.txt", "-o", "other.db"});
  EXPECT_EQ(nothing.status, 2);
  EXPECT_THAT(nothing.err, HasSubstr("letter.txt: no move of a match can be found in it"));
  EXPECT_FALSE(fs::exists(folder / "other.db"));
}

}  // namespace
}  // namespace elsewhen::test
