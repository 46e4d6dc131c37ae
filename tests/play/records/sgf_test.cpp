#include <sstream>

#include "elsewhen/stats.h"

#include "record_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class GoRecords : public WithRecords {
protected:
  ImportReport import_sgf(std::string_view bytes, Import request = {}) {
    request.name = "games.sgf";
    match.reset();
    match = Match::create(file, true);
    return import_record(*match, bytes, go, request);
  }

  /// Without line breaks, or what every root starts with.
  std::string sgf(const std::optional<Moment>& moment = std::nullopt) {
    std::string text = export_text(*match, "sgf", moment);
    std::erase(text, '\n');
    return text.replace(0, std::string_view("(;GM[1]FF[4]CA[UTF-8]").size(), "(;");
  }

  std::vector<std::string> stones(std::string_view moment, const char* colour) {
    const World& world = match->world_at(at(moment));
    std::vector<std::string> places;
    for (const EntityId& stone : world.all("stone")) {
      if (world.get(stone, "colour") == Value(colour)) {
        places.push_back(to_label(world.get(stone, keys::location)));
      }
    }
    std::ranges::sort(places);
    return places;
  }

  std::vector<std::string> plays() const {
    return query("SELECT player, notation FROM moves WHERE kind = 'decision' ORDER BY move");
  }

  /// Leaves the match that the exported SGF gave.
  void expect_the_same_after_export() {
    const auto rows = [this] {
      std::vector<std::string> all = notes();
      std::ranges::copy(query("SELECT branch, turn, number, kind, player, notation FROM moves"),
                        std::back_inserter(all));
      std::ranges::sort(all);
      return all;
    };
    EXPECT_THAT(flaws(), IsEmpty());
    const std::vector<std::string> before = rows();
    EXPECT_THAT(import_sgf(export_text(*match, "sgf")).warnings, IsEmpty());
    EXPECT_EQ(rows(), before);
  }

  std::shared_ptr<const Rulebook> go = load_game("go");
};

TEST_F(GoRecords, ARecordIsKnownByItsContentOrElseItsName) {
  EXPECT_EQ(game_of_record("Saved today\n(;SZ[9])", "game.txt").filename(), "go");
  EXPECT_EQ(game_of_record("", "game.sgf").filename(), "go");
  EXPECT_EQ(game_of_record("1. e4 {(; fine} (1. d4) *", "game.txt").filename(), "chess");
}

TEST_F(GoRecords, EscapedCommentsKeepTheirTextAndSwallowNoMove) {
  import_sgf(R"((;SZ[9]C[dir C:\\];B[cc]C[rank [2k\] (ok)];W[gg]))");
  EXPECT_THAT(plays(), ElementsAre("black|C7", "white|G3"));
  EXPECT_THAT(notes(), ElementsAre("main@0 comment dir C:\\", "main@1 comment rank [2k] (ok)"));
  expect_the_same_after_export();
}

TEST_F(GoRecords, AShiftJisNameThatEndsInABackslashSwallowsNoMove) {
  for (const std::string charset : {"CA[Shift_JIS]", ""}) {
    const ImportReport report = import_sgf("(;" + charset + "PB[\x95\x5C];B[pd];W[dp])");
    EXPECT_THAT(plays(), ElementsAre("black|Q16", "white|D4"));
    EXPECT_THAT(notes(), ElementsAre("main@0 tag Black=表"));
    EXPECT_EQ(report.warnings.empty(), !charset.empty());
  }
}

TEST_F(GoRecords, EveryVariationIsABranchEvenWithoutAMove) {
  const std::string record =
      "(;SZ[5];B[aa](;W[bb](;B[cc])(;B[]))(;W[bb];B[dd])(;AW[ee]AE[aa];W[cc])(;C[Or not.]))";
  EXPECT_THAT(import_sgf(record).games, ElementsAre(FieldsAre(1, "main", 3, 7, 5)));
  EXPECT_THAT(query("SELECT branch FROM branches"),
              testing::UnorderedElementsAre("main", "main-2.B4", "main-2.setup", "main-2.setup-2",
                                            "main-3.pass"));
  EXPECT_THAT(stones("main-2.setup", "white"), ElementsAre("C3", "E1"));
  EXPECT_THAT(stones("main-2.setup", "black"), IsEmpty());
  EXPECT_EQ(sgf(), record);
  expect_the_same_after_export();
}

TEST_F(GoRecords, SetUpStonesCaptureNothingAndMayComeAnywhere) {
  import_sgf("(;SZ[5:3]HA[2]AB[aa:ab];W[ba];AW[aa][bb][ac]PL[W];W[ec])");
  EXPECT_THAT(stones("main@0", "black"), ElementsAre("A2", "A3"));
  EXPECT_THAT(stones("main", "black"), ElementsAre("A2"));
  EXPECT_THAT(stones("main", "white"), ElementsAre("A1", "A3", "B2", "B3", "E1"));
  EXPECT_EQ(sgf(), "(;SZ[5:3]AB[aa][ab]PL[W]HA[2];W[ba];AW[aa][ac][bb]PL[W];W[ec])");
  expect_the_same_after_export();
}

TEST_F(GoRecords, AColourMayMoveTwiceAndPlayGoesOnAfterPasses) {
  const std::string record = "(;SZ[5];W[aa];W[bb];B[];W[](;W[cc])(;B[]))";
  import_sgf(record);
  EXPECT_THAT(plays(), ElementsAre("white|A5", "white|B4", "black|pass", "white|pass", "white|C3",
                                   "black|pass"));
  EXPECT_EQ(sgf(), record);
  expect_the_same_after_export();
  run("main", std::nullopt);
  EXPECT_EQ(get("main", "world", "ending"), Value("counting"));
}

TEST_F(GoRecords, MovesThatTheRulesForbidAreForced) {
  // A ko is taken back at once, a stone dies in the corner, and one is played on another.
  import_sgf("(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc][de][ed];B[cb];W[bb];B[ee];W[ba])");
  EXPECT_THAT(plays(),
              ElementsAre("black|C4", "white|force B4", "black|force E1", "white|force B5"));
  EXPECT_THAT(stones("main", "black"), ElementsAre("A4", "B3"));
  EXPECT_EQ(get("main", "white", "captures"), Value(2));
  EXPECT_FALSE(match->judge(at("main@1"), "B4").decision);
  expect_the_same_after_export();
}

TEST_F(GoRecords, WhatElseANodeSaysBecomesNotes) {
  import_sgf(
      "(;SZ[9]PB[Ann\nLee]KM[6,5]RE[B+R]PW[];B[aa]N[Start]TE[2]CR[aa:ab]LB[bb:x\\:y]AR[aa:cc]"
      "BL[30]XY[p][q\\]]SQ[zz];W[bb]HO[1]DO[]L[cc][dd]M[ee]TW[ii])");
  EXPECT_THAT(notes(), ElementsAre("main@0 tag Black=Ann Lee", "main@0 tag Komi=6.5",
                                   "main@0 property PW=", "main@1 bookmark Start", "main@1 nag 3",
                                   "main@1 mark A9=circle", "main@1 mark A8=circle",
                                   "main@1 mark B8=label x:y", "main@1 mark A9=arrow C7",
                                   "main@1 property BL=30", "main@1 property XY=p",
                                   "main@1 property XY=q]", "main@1 property SQ=zz",
                                   "main@2 bookmark ", "main@2 nag 6", "main@2 mark C7=label a",
                                   "main@2 mark D6=label b", "main@2 mark E5=cross",
                                   "main@2 mark J1=territory white", "main@2 tag Result=B+R"));
  EXPECT_EQ(get("main", "world", "_options").at("komi"), Value(6.5));
  expect_the_same_after_export();
}

TEST_F(GoRecords, KomiIsReadAsServersWriteIt) {
  for (const auto& [written, komi] :
       {std::pair("0.500000", 0.5), {"-5", -5.0}, {"650", 6.5}, {"375", 7.5}, {"none", 0.0}}) {
    import_sgf(std::string("(;SZ[2]KM[") + written + "])");
    EXPECT_EQ(get("main", "world", "_options").at("komi"), Value(komi)) << written;
  }
}

TEST_F(GoRecords, EachGameOfACollectionIsARoot) {
  const std::string games = "(;SZ[9];B[aa])\n(;SZ[13];B[mm];W[aa])\n";
  EXPECT_THAT(import_sgf(games).games,
              ElementsAre(FieldsAre(1, "main", 1, 1, 1), FieldsAre(2, "game2", 2, 2, 1)));
  expect_the_same_after_export();
  EXPECT_THAT(import_sgf(games + "(;B[", {.game = 2}).games,
              ElementsAre(FieldsAre(2, "main", 2, 2, 1)));
  EXPECT_THAT(message_from([&] { import_sgf(games, {.game = 3}); }), HasSubstr("games are 1 to 2"));
}

TEST_F(GoRecords, ABrokenRecordWritesNothing) {
  EXPECT_THAT(message_from([&] { import_sgf("(;SZ[9];B[aa])\n(;SZ[9]\n;B[pd])"); }),
              StartsWith("games.sgf:3: game 2: B[pd] is not a point of the 9x9 board"));
  EXPECT_THAT(message_from([&] { import_sgf("No game here."); }),
              AllOf(HasSubstr("no games"), HasSubstr("SGF")));
  match.reset();
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(GoRecords, AMatchPlayedHereIsExportedWithItsEditsNotesAndResult) {
  start(go, {.settings = {{"size", 7}, {"handicap", 2}, {"komi", 0.5}}});
  match->play(at("main"), {"D4", "pass", "pass"});
  match->add_note({.moment = at("main@1"), .kind = "comment", .text = "a [b] c"});
  set("main@1", "stone1", "location", EntityId("A1"), "moved");
  match->play(at("moved"), {"G7", "resign"});
  match->fork(at("main@2"), "reseeded", 5);
  EXPECT_EQ(sgf(),
            "(;SZ[7]HA[2]KM[0.5]RU[Chinese]AB[ce][ec]PL[W]RE[B+0.5];W[dd]C[a [b\\] c]"
            "(;B[];W[])(;AB[ag]AE[ce];B[ga]))");
  EXPECT_THAT(sgf(at("moved")), AllOf(HasSubstr("RE[B+R]"), testing::EndsWith(";B[ga])")));
}

TEST_F(GoRecords, TheBundledLessonBreaksNoRule) {
  import_sgf(bytes_of(checkout() / "examples/go/lesson.sgf"));
  EXPECT_THAT(plays(), AllOf(testing::SizeIs(16), testing::Each(testing::Not(HasSubstr("force")))));
  expect_the_same_after_export();
}

TEST_F(GoRecords, SavedRecordsGiveTheKnownAnswersAndSurviveExport) {
  const auto data = outside_data();
  if (!data) {
    GTEST_SKIP() << "the sample records in ../shared/data are absent";
  }
  std::istringstream table(bytes_of(*data / "sgf/expected.tsv"));
  std::string row;
  std::size_t files = 0;
  for (std::getline(table, row); std::getline(table, row); ++files) {
    const std::string name = row.substr(0, row.find('\t'));
    const ImportedGame game = import_sgf(bytes_of(*data / "sgf" / name)).games.at(0);
    const auto count = [this](const std::string& rows) {
      return query("SELECT count(*) FROM " + rows).at(0);
    };
    std::ostringstream found;
    found << name << '\t' << game.number << '\t' << get("main", "world", "_options").at("size")
          << '\t' << count("line WHERE branch = 'main' AND kind = 'decision'") << '\t'
          << count("line WHERE branch = 'main' AND notation = 'pass'") << '\t'
          << count("moves WHERE kind = 'decision'") << '\t' << count("branches") << '\t'
          << stones("main", "black").size() << '\t' << stones("main", "white").size() << '\t'
          << get("main", "black", "captures") << '\t' << get("main", "white", "captures") << '\t'
          << count("moves WHERE kind = 'edit' AND notation LIKE '%stone%'");
    EXPECT_EQ(found.str(), row);
    expect_the_same_after_export();
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace elsewhen::test
