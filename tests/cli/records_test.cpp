#include "elsewhen/value_json.h"

#include "command_fixture.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using GameRecords = CommandTest;

TEST_F(GameRecords, ImportKeepsVariationsAndExportGivesThemBack) {
  const std::string moves =
      "1. e4 c5 (1... e5 2. Nf3 (2. f4 exf4) 2... Nc6) (1... e6 2. d4) 2. Nf3 *";
  folder.write("study.pgn", moves);
  EXPECT_EQ(text({"import", "study.pgn", "-o", "m.db"}),
            "Imported 1 game into m.db: 10 moves on 4 branches.\n");
  EXPECT_THAT(text({"export", "m.db", "--format", "pgn"}), HasSubstr("(2. f4 exf4)"));
  const std::string fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2\n";
  EXPECT_EQ(text({"export", "m.db", "--format", "fen"}), fen);
  EXPECT_EQ(at(json({"export", "m.db", "--format", "fen", "--at", "main@3"}), "text"), fen);

  text({"export", "m.db", "--format", "pgn", "-o", "again.pgn"});
  EXPECT_EQ(at(json({"import", "again.pgn", "-o", "again.db"}), "games/0"),
            from_json(R"({"game": 1, "root": "main", "plies": 3, "moves": 10, "branches": 4})"));
  text({"export", "m.db", "--format", "match", "--at", "main@2", "-o", "short.db"});
  EXPECT_THAT(sqlite("short.db", "SELECT branch, last_turn FROM branches"), ElementsAre("main|2"));
  text({"verify", "short.db"});
}

TEST_F(GameRecords, AGoRecordShowsItsStonesAndMarksInAFewLines) {
  folder.write("game.sgf", "(;SZ[9]AB[aa:ci]AW[ha:hi]PB[Zo\xEB];W[ee];TW[ia:ic]XY[a][b])");
  EXPECT_THAT(call({"import", "game.sgf", "-o", "m.db"}).err, HasSubstr("read as Windows-1252"));
  EXPECT_THAT(text({"show", "m.db"}),
              AllOf(HasSubstr("  5  X X X . O . . O .\n"), HasSubstr("territory white  J9 J8 J7\n"),
                    HasSubstr(" a b\n"), HasSubstr("colour=\"white\": E5 H1 H2 H3 ")));
  EXPECT_THAT(text({"log", "m.db"}),
              AllOf(HasSubstr("white plays E5"), HasSubstr("an edit that changes nothing")));
}

}  // namespace
}  // namespace elsewhen::test
