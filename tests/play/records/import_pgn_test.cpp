#include <sstream>

#include "elsewhen/board.h"

#include "record_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using Importing = WithRecords;

std::vector<std::string> problems(const ImportReport& report) {
  std::vector<std::string> described;
  described.reserve(report.problems.size());
  for (const ImportProblem& problem : report.problems) {
    described.push_back(describe(problem, "games.pgn"));
  }
  return described;
}

TEST_F(Importing, EachVariationIsABranchNamedForItsFirstMove) {
  const ImportReport report =
      import_pgn("1. e4 c5 (1... e5 2. Nf3 (2. f4 exf4) 2... Nc6) (1... e6 2. d4) 2. Nf3 *");
  EXPECT_THAT(report.games, ElementsAre(FieldsAre(1, "main", 3, 10, 4)));
  reopen(Access::read);
  EXPECT_THAT(lines(), ElementsAre("main: e4 c5 Nf3", "main-1...e5: e4 e5 Nf3 Nc6",
                                   "main-2.f4: e4 e5 f4 exf4", "main-1...e6: e4 e6 d4"));
  EXPECT_THAT(query("SELECT made_by FROM branches"), Each("import"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Importing, AVariationThatRepeatsTheMainMoveIsABranchOfItsOwn) {
  import_pgn("1. c4 e5 (1... e5 2. g3) 2. Nc3 *");
  EXPECT_THAT(lines(), ElementsAre("main: c4 e5 Nc3", "main-1...e5: c4 e5 g3"));
  EXPECT_THAT(query("SELECT player FROM moves WHERE notation = 'g3'"), ElementsAre("white"));
  expect_to_survive_export();
}

TEST_F(Importing, BranchNamesNeedNoQuotesAndNeverClash) {
  import_pgn("[FEN \"k7/4P3/8/8/8/8/8/4K2R w K - 0 30\"]\n30. Kd1 (e8Q) (0-0) (--) (e8=Q+) *");
  EXPECT_THAT(lines(), ElementsAre("main: Kd1", "main-30.e8Q: e8=Q+", "main-30.O-O: O-O",
                                   "main-30.null: --", "main-30.e8Q-2: e8=Q+"));
}

TEST_F(Importing, TagsCommentsAndGlyphsBecomeNotesOnTheirMoments) {
  import_pgn(R"([Event "Club \"night\""] [Site "?"] [Result "1-0"] [ECO "C20"]
    {Before all.} 1. e4! {Best by test.} ({Or else} 1. d4 $14 {Solid.}) {Now} 1... e5 1-0)");
  EXPECT_THAT(notes(), ElementsAre("main@0 tag Event=Club \"night\"", "main@0 tag ECO=C20",
                                   "main@0 comment Before all.", "main@1 nag 1",
                                   "main@1 comment Best by test.", "main@2 preface Now",
                                   "main@2 tag Result=1-0", "main-1.d4@1 preface Or else",
                                   "main-1.d4@1 nag 14", "main-1.d4@1 comment Solid."));
  expect_to_survive_export();
}

TEST_F(Importing, AFileFromWindowsGivesTheSameMatch) {
  import_pgn("[White \"Zoë\"]\n\n1. e4 {très bien} e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n");
  const std::string clean = export_text(*match, "pgn");
  import_pgn("[White \"Zo\xEB\"]\r\n\r\n1.e4 {tr\xE8s bien} e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 *\r\n");
  EXPECT_EQ(export_text(*match, "pgn"), clean);
}

TEST_F(Importing, AFenTagSetsTheStartAndTheNumbering) {
  import_pgn("[FEN \"4k3/8/8/8/8/8/8/R3K3 b KQkq - 0 12\"]\nKd7 (Ke7) O-O-O+ *");
  EXPECT_THAT(lines(), ElementsAre("main: Kd7 O-O-O+", "main-12...Ke7: Ke7"));
  EXPECT_EQ(fen("main"), "8/3k4/8/8/8/8/8/2KR4 b - - 2 13\n");
  const TextBoard board = text_board(*match, at("main")).value_or(TextBoard());
  EXPECT_THAT(board.cells.at(1), ElementsAre(".", ".", ".", "k", ".", ".", ".", "."));
  EXPECT_EQ(board.row_labels.at(1) + board.column_labels.at(3), "7d");
  expect_to_survive_export();
}

TEST_F(Importing, PlayGoesOnPastDrawsThatNobodyClaimed) {
  EXPECT_THAT(import_pgn("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4 -- d4 *").problems, IsEmpty());
  EXPECT_EQ(at("main").turn, Turn(11));
}

TEST_F(Importing, ABadMoveEndsItsLineAndNothingElse) {
  const ImportReport report = import_pgn(
      "1. e4 (1. e5 e6) (1. d4 d5 2. Ke3) e5\n"
      "2. Nf6 (2. Nc3) Nc6 *\n"
      "1. f3 e5 2. g4 Qh4# 3. a3 0-1\n"
      "1. c4 *");
  EXPECT_THAT(problems(report),
              ElementsAre(StartsWith("games.pgn:1: game 1, move 1. e5: the prereq 'pawn_shape'"),
                          StartsWith("games.pgn:1: game 1, move 2. Ke3: the prereq 'king_shape'"),
                          StartsWith("games.pgn:2: game 1, move 2. Nf6: the prereq 'knight_shape'"),
                          "games.pgn:3: game 2, move 3. a3: the match has finished"));
  EXPECT_THAT(lines(), ElementsAre("main: e4 e5", "main-1.d4: d4 d5", "main-2.Nc3: e4 e5 Nc3",
                                   "game2: f3 e5 g4 Qh4#", "game3: c4"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Importing, AGameThatCannotBeSetUpIsNamedAndTheNextOneIsMain) {
  const ImportReport report = import_pgn(
      "[Variant \"Atomic\"]\n1. e4 *\n"
      "[FEN \"8/8 w - -\"]\n1. e4 *\n"
      "[Variant \"Standard\"]\n1. d4 d5 ) 2. c4 *\n");
  EXPECT_THAT(
      problems(report),
      ElementsAre("games.pgn:1: game 1: the variant 'Atomic' is not supported, only standard chess",
                  AllOf(StartsWith("games.pgn:3: game 2:"), HasSubstr("2 ranks")),
                  "games.pgn:6: game 3: a ')' closes no variation"));
  EXPECT_THAT(report.games, ElementsAre(FieldsAre(3, "main", 2, 2, 1)));
}

TEST_F(Importing, OneGameCanBePicked) {
  EXPECT_THAT(import_pgn("1. e5 * 1. d4 * 1. c5 *", {.game = 2}).problems, IsEmpty());
  EXPECT_THAT(lines(), ElementsAre("main: d4"));
}

TEST_F(Importing, NothingToImportIsAnErrorThatLeavesNoFile) {
  const auto refusal = [this](const char* bytes, std::optional<std::size_t> game) {
    std::string message = message_from([&] { import_pgn(bytes, {.game = game}); });
    match.reset();
    EXPECT_TRUE(std::filesystem::is_empty(folder.path())) << message;
    return message;
  };
  EXPECT_THAT(refusal("", {}), AllOf(HasSubstr("games.pgn"), HasSubstr("no games")));
  EXPECT_THAT(refusal("Dear reader, this is a letter.", 1), HasSubstr("no games"));
  EXPECT_THAT(refusal("1. e4 * 1. d4 *", 3), AllOf(HasSubstr("no game 3"), HasSubstr("1 to 2")));
  EXPECT_THAT(refusal("1. e4 * 1. d4 *", 0), HasSubstr("no game 0"));
  EXPECT_THAT(refusal("[Variant \"Horde\"]\n*", {}), HasSubstr("'Horde' is not supported"));
  chess = lua_game(nim);
  EXPECT_THAT(refusal("1. e4 *", {}), HasSubstr("cannot read PGN"));
}

TEST_F(Importing, GamesCanJoinAMatchThatHasSome) {
  import_pgn("1. e4 * 1. d4 *");
  import_record(*match, "1. c4 * 1. b3 *", chess, {});
  EXPECT_THAT(lines(), ElementsAre("main: e4", "game2: d4", "game1: c4", "game2-2: b3"));
}

TEST_F(Importing, StoppingKeepsTheWholeTurnsSoFar) {
  const Watch watch{.should_stop = [this] {
    return match->history().find_branch("main") && at("main").turn == Turn(2);
  }};
  const ImportReport report = import_pgn("1. e4 (1. d4) e5 2. Nf3 1-0 1. c4 *", {.watch = watch});
  EXPECT_TRUE(report.stopped);
  reopen(Access::read);
  EXPECT_THAT(lines(), ElementsAre("main: e4 e5"));
  EXPECT_THAT(flaws(), IsEmpty());
}

TEST_F(Importing, VariationsMayNestDeeply) {
  constexpr std::size_t depth = 400;
  const std::vector<std::string> round{"Nf3", "Nf6", "Ng1", "Ng8"};
  std::string text = round[0];
  for (std::size_t ply = 0; ply < depth; ++ply) {
    text += " (" + round[ply % 4] + " " + round[(ply + 1) % 4];
  }
  const ImportReport report = import_pgn(text + std::string(depth, ')') + " *");
  EXPECT_THAT(report.games, ElementsAre(FieldsAre(1, "main", 1, 1 + (2 * depth), 1 + depth)));
  EXPECT_EQ(std::ranges::count(export_text(*match, "pgn"), '('), depth);
}

/// The rows of `expected.tsv` for one file, without the file's name and the count of null moves.
std::vector<std::string> expected_rows(const std::filesystem::path& table, std::string_view name) {
  std::vector<std::string> rows;
  std::istringstream text(bytes_of(table));
  for (std::string file, rest; std::getline(text, file, '\t') && std::getline(text, rest);) {
    if (file == name) {
      rows.push_back(rest.substr(0, rest.rfind('\t')));
    }
  }
  return rows;
}

class ImportingSavedRecords : public WithRecords {
protected:
  std::vector<std::string> rows_of(const ImportReport& report) {
    std::vector<std::string> rows;
    for (const ImportedGame& game : report.games) {
      std::string position = fen(game.root);
      position.resize(position.rfind(' ', position.rfind(' ') - 1));
      std::ostringstream row;
      row << game.number << '\t';
      if (std::ranges::count(report.problems, game.number, &ImportProblem::game) > 0) {
        row << "ERROR\t-\t-\t-";
      } else {
        row << game.plies << '\t' << game.moves << '\t' << game.branches << '\t' << position;
      }
      rows.push_back(row.str());
    }
    return rows;
  }

  void expect_known_answers(const std::filesystem::path& record) {
    const ImportReport report = import_pgn(bytes_of(record));
    EXPECT_EQ(rows_of(report),
              expected_rows(record.parent_path() / "expected.tsv", record.filename().string()));
    std::size_t branches = 0;
    for (const ImportedGame& game : report.games) {
      branches += game.branches;
    }
    EXPECT_EQ(match->history().branches().size(), branches);
    for (const ImportProblem& problem : report.problems) {
      EXPECT_THAT(problem, FieldsAre(3, 132, "5... Nd7", HasSubstr("ambiguous")));
      EXPECT_EQ(at("game3").turn, Turn(9));
    }
  }
};

TEST_F(ImportingSavedRecords, GivesTheKnownTreesAndSurvivesExport) {
  const auto data = outside_data();
  if (!data) {
    GTEST_SKIP() << "the sample records in ../shared/data are absent";
  }
  for (const char* record :
       {"bom-crlf.pgn", "chessbase-empty-line.pgn", "lichess-clk-eval.pgn", "lichess-study-64.pgn",
        "nested-rav.pgn", "null-moves.pgn", "odds-latin1.pgn", "zero-castling-null.pgn"}) {
    SCOPED_TRACE(record);
    expect_known_answers(*data / "pgn" / record);
    EXPECT_THAT(flaws(), IsEmpty());
    expect_to_survive_export();
  }
}

}  // namespace
}  // namespace elsewhen::test
