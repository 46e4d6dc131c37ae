#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "elsewhen/match.h"

#include "chess.h"
#include "support/errors.h"

/// Moves and positions of chess as text.

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;

using Readings = std::vector<std::pair<const char*, const char*>>;

void expect_readings(const std::string& fen, const Readings& readings) {
  Chess chess(fen);
  for (const auto& [text, expected] : readings) {
    EXPECT_EQ(chess.read(text), expected) << text << " in " << fen;
  }
}

TEST(Chess, NotationSaysAsLittleOfTheOriginAsTellsPiecesApart) {
  EXPECT_THAT(Chess("8/7k/8/8/Q2Q4/8/8/Q3K3 w - -").moves(),
              IsSupersetOf({"Qa4d1", "Q1d1", "Qdd1", "Q4a2", "Qdc4", "Qh4+"}));
  // The knight on e2 is pinned, so it is no rival.
  EXPECT_THAT(Chess("4r2k/8/8/8/8/8/4N3/1N2K3 w - -").moves(), Contains("Nc3"));
}

TEST(Chess, NotationMarksEveryKindOfCheck) {
  expect_readings("5k2/8/8/8/8/8/8/4K2R w K -", {{"O-O", "O-O+"}});
  expect_readings("8/8/8/R2pP2k/8/8/8/K7 w - d6", {{"exd6", "exd6+"}});
  expect_readings("8/4P1k1/8/8/8/8/8/K7 w - -", {{"e8=N", "e8=N+"}, {"e8=Q", "e8=Q"}});
  expect_readings("8/4P3/8/8/8/8/8/K3k3 w - -", {{"e8=R", "e8=R+"}});
  expect_readings("7k/8/6K1/8/8/8/8/R7 w - -", {{"Ra8+", "Ra8#"}, {"Rh1#", "Rh1+"}});
}

TEST(Chess, EveryMoveOfRandomGamesReadsBackAsItself) {
  for (const char* fen : {usual_start, kiwipete, promotion_tangle}) {
    Chess chess(fen);
    for (std::size_t ply = 0; ply < 60 && chess.referee.open(); ++ply) {
      const std::vector<LegalMove> moves = list_moves(chess.referee);
      for (const auto& [decision, notation, cost] : moves) {
        ASSERT_EQ(chess.referee.judge(notation).decision, decision) << notation << chess.fen();
      }
      chess.referee.play(moves[hash_number(ply, 1) % moves.size()].decision);
    }
  }
}

TEST(Chess, ReadsMovesAsPeopleWriteThem) {
  Chess chess;
  for (const char* text : {"Nf3+", "Nf3!?", "Nxf3", "Ngf3", "N1f3", "Ng1f3", "Ng1-f3", "g1f3",
                           "nf3", "♘f3", "♞f3", " Nf3 "}) {
    EXPECT_EQ(chess.read(text), "Nf3") << text;
  }
  for (const char* text : {"e2e4", "e2-e4", "e2–e4", "Pe4", "♙e4", "e4!!"}) {
    EXPECT_EQ(chess.read(text), "e4") << text;
  }
  chess.then("e4 d5");
  for (const char* text : {"ed", "exd", "ed5", "e:d5", "ed5:", "e4xd5", "e×d5", "Pxd5", "e4d5"}) {
    EXPECT_EQ(chess.read(text), "exd5") << text;
  }
  EXPECT_EQ(chess.read("be2"), "Be2");
  EXPECT_EQ(chess.read("b2b4"), "b4");
  EXPECT_EQ(chess.then("e5 f5").read("exf6 e.p."), "exf6");
}

TEST(Chess, ReadsCastlingAndPromotionAsPeopleWriteThem) {
  Chess chess("1r2k3/2P5/8/8/8/8/8/R3K2R w KQ -");
  for (const char* text : {"0-0", "o-o", "OO", "O–O", "0-0+", "e1g1", "e1h1", "Ke1-g1"}) {
    EXPECT_EQ(chess.read(text), "O-O") << text;
  }
  for (const char* text : {"c8Q", "c8=q", "c8(Q)", "c8/Q", "c7c8q", "c8=♕", "c8=Q#!"}) {
    EXPECT_EQ(chess.read(text), "c8=Q+") << text;
  }
  for (const char* text : {"cxb8=B", "cb8B", "cb=B", "cbB", "c7b8b"}) {
    EXPECT_EQ(chess.read(text), "cxb8=B") << text;
  }
  EXPECT_EQ(Chess(bare_castling).read("0-0-0"), "O-O-O");
  EXPECT_EQ(Chess("k7/8/8/8/8/8/8/K3R3 w - -").read("e1g1"), "Rg1");
}

TEST(Chess, AnIllegalMoveNamesThePrereqThatItBreaks) {
  expect_readings(usual_start, {{"Nf4", "knight_shape"},
                                {"Bc4", "way_is_clear"},
                                {"Ra3", "way_is_clear"},
                                {"Qe3", "queen_shape"},
                                {"Ke3", "king_shape"},
                                {"Ne2", "not_onto_own_piece"},
                                {"e5", "pawn_shape"},
                                {"exd3", "pawn_shape"},
                                {"O-O", "room_to_castle"},
                                {"--", "passing_allowed"}});
  EXPECT_EQ(Chess().then("e4 e5").read("e5"), "pawn_is_not_blocked");
  EXPECT_EQ(Chess().then("Nf3 e5").read("f4"), "pawn_is_not_blocked");
  expect_readings("4r2k/8/8/8/8/8/4N3/N3K3 w - -", {{"Nc3", "king_is_safe"}});
  expect_readings("4kr2/8/8/8/8/8/8/R3K2R w K -",
                  {{"O-O", "castles_in_safety"}, {"O-O-O", "has_castling_right"}});
}

TEST(Chess, TextThatNamesNoOneMoveSaysWhy) {
  Chess chess("k7/4P3/8/8/8/8/7P/KN3N2 w - -");
  EXPECT_EQ(chess.read("Nd2"), "it is ambiguous between Nbd2 and Nfd2");
  EXPECT_THAT(chess.read("e8"), AllOf(HasSubstr("e8=Q+"), HasSubstr("e8=N")));
  EXPECT_EQ(chess.read("Qd4"), "white has no queen");
  EXPECT_EQ(chess.read("c4"), "white has no pawn on the c-file");
  EXPECT_EQ(chess.read("a8b8"), "white has no piece on a8");
  for (const char* text : {"h4=Q", "e8=K", "Nc3=Q"}) {
    EXPECT_THAT(chess.read(text), HasSubstr("only a pawn on the last rank")) << text;
  }
  for (const char* text : {"", "hello", "e9", "Ni3", "N", "%[", "O-O-O-O", "Sf3"}) {
    EXPECT_THAT(chess.read(text), HasSubstr("not a move in algebraic notation")) << text;
  }
}

TEST(Chess, AFenMayBeShortAndClaimWhatThePositionContradicts) {
  EXPECT_EQ(Chess(kiwipete).fen(), kiwipete);
  EXPECT_EQ(Chess(" 4k3/8/8/8/8/8/8/4K2R  b KQkq e3 ").fen(), "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
  EXPECT_EQ(Chess("4k3/8/8/8/8/8/8/R2K3R w KQ a1 7").fen(), "4k3/8/8/8/8/8/8/R2K3R w - - 7 1");
  EXPECT_EQ(Chess("4k3/8/8/3nP3/8/8/8/4K3 w - d6 0 0").fen(), "4k3/8/8/3nP3/8/8/8/4K3 w - - 0 1");
}

TEST(Chess, ABadFenSaysWhatIsWrong) {
  for (const auto& [fen, cause] : Readings{
           {"", "4 to 6 fields"},
           {"k7/8/8/8/8/8/8/K7 w - - 0 1 more", "has 7"},
           {"k7/8/8/8/8/8/K7 w - -", "7 ranks"},
           {"k7/8/8/8/8/7/8/K7 w - -", "rank 3 ('7') has 7 squares"},
           {"k7/8/8/8/8/8p/8/K7 w - -", "rank 3 ('8p') has 9 squares"},
           {"k7/8/8/8/8/é7/8/K7 w - -", "'é' in rank 3"},
           {"8/8/8/8/8/8/8/K7 w - -", "black has no king"},
           {"k7/8/8/8/8/8/8/K6K w - -", "white has more than one king"},
           {"k6P/8/8/8/8/8/8/K7 w - -", "a pawn cannot stand on h8"},
           {"k7/8/8/8/8/8/8/K7 x - -", "'w' or 'b', not 'x'"},
           {"k6R/8/8/8/8/8/8/K7 w - -", "black is in check, but white is to move"},
           {"k7/8/8/8/8/8/8/K7 w KX -", "castling rights"},
           {"k7/8/8/8/8/8/8/K7 w - e9", "en-passant square"},
           {"k7/8/8/8/8/8/8/K7 w - - -1 1", "halfmove clock"},
           {"k7/8/8/8/8/8/8/K7 w - - 0 99999999999999999999", "move number"},
       }) {
    const std::string text = fen;
    EXPECT_THAT(message_from([&text] { const Chess chess(text); }),
                AllOf(HasSubstr("bad FEN"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace elsewhen::test
