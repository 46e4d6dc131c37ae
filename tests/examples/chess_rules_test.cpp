#include <cstdint>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "elsewhen/perft.h"

#include "chess.h"

namespace elsewhen::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Count {
  const char* fen;
  int depth;
  std::uint64_t sequences;
};

void expect_counts(const std::vector<Count>& counts) {
  const auto game = load_game("chess");
  for (const auto& [fen, depth, sequences] : counts) {
    EXPECT_EQ(perft(*game, depth, {{"fen", fen}, {"draws", false}}), sequences) << fen;
  }
}

TEST(Chess, HasTheKnownNumberOfMoveSequences) {
  expect_counts({
      {usual_start, 3, 8902},
      {kiwipete, 2, 2039},
      {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43238},
      {promotion_tangle, 3, 9467},
      {"r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1", 3, 9467},
      {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 2, 1486},
      {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 2, 2079},
  });
}

TEST(Chess, CountsRightWhereCastlingPromotionAndEnPassantMeetChecks) {
  expect_counts({
      {bare_castling, 3, 13744},
      {"n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", 3, 9483},
      {"3k4/3p4/8/K1P4r/8/8/8/8 b - - 0 1", 4, 10138},
      {"8/8/4k3/8/2p5/8/B2P2K1/8 w - - 0 1", 4, 10276},
      {"8/8/1k6/2b5/2pP4/8/5K2/8 b - d3 0 1", 4, 13931},
      {"5k2/8/8/8/8/8/8/4K2R w K - 0 1", 4, 6399},
      {"K1k5/8/P7/8/8/8/8/8 w - - 0 1", 6, 2217},
  });
}

TEST(Chess, ACaptureDestroysThePieceAndEachPartOfAMoveIsAnEffect) {
  Chess chess("r3k3/1P6/8/8/8/8/8/4K3 w q - 3 9", {{"draws", false}});
  chess.play("bxa8=Q+");
  EXPECT_FALSE(chess.world.exists(EntityId("black_rook_a8")));
  EXPECT_EQ(chess.get("white_pawn_b7", "type"), Value("queen"));
  EXPECT_EQ(chess.get("white_pawn_b7", "location"), Value(EntityId("a8")));
  EXPECT_EQ(chess.fen(), "Q3k3/8/8/8/8/8/8/4K3 b - - 0 9");

  std::vector<std::string> cards;
  for (const Effect& effect : chess.journal.present().effects) {
    cards.push_back(effect.card.str());
  }
  EXPECT_THAT(cards, ElementsAre("capture", "move_piece", "promote", "update_clocks",
                                 "judge_position", "next_player"));
  EXPECT_EQ(chess.journal.present().moves.back().choice,
            Value::map({{"from", EntityId("b7")}, {"to", EntityId("a8")}, {"promotion", "queen"}}));
}

TEST(Chess, CastlingMovesTheRookAndItsRightsAreLostForGood) {
  EXPECT_EQ(Chess(bare_castling).then("O-O O-O-O").fen(), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
  EXPECT_EQ(Chess(bare_castling).then("Rh2 Kd7 Rh1 Ke8").fen(),
            "r3k2r/8/8/8/8/8/8/R3K2R w Q - 4 3");
  EXPECT_EQ(Chess(bare_castling).then("Rxa8+").fen(), "R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
}

TEST(Chess, EnPassantIsOfferedForOneMoveAndNamedOnlyWhenLegal) {
  EXPECT_THAT(Chess().then("e4").fen(), HasSubstr(" b KQkq - 0 1"));
  EXPECT_THAT(Chess().then("e4 a6 e5 d5").fen(), HasSubstr(" w KQkq d6 0 3"));
  EXPECT_EQ(Chess().then("e4 a6 e5 d5 exd6").fen(),
            "rnbqkbnr/1pp1pppp/p2P4/8/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 3");
  EXPECT_EQ(Chess().then("e4 a6 e5 d5 a3 a5").read("exd6"), "pawn_shape");
  EXPECT_EQ(Chess("3k4/3p4/8/K1P4r/8/8/8/8 b - - 0 1").then("d5").fen(),
            "3k4/8/8/K1Pp3r/8/8/8/8 w - - 0 2");
}

TEST(Chess, MateWinsAndStalemateDrawsEvenWithDrawsOffAndFromTheStart) {
  const Settings no_draws{{"draws", false}};
  EXPECT_EQ(Chess(usual_start, no_draws).then("f3 e5 g4 Qh4").outcome(), "black by checkmate");
  EXPECT_EQ(Chess("7k/8/6K1/8/8/8/8/5Q2 w - -", no_draws).then("Qf7").outcome(),
            "draw by stalemate");
  EXPECT_EQ(Chess("5Q1k/8/6K1/8/8/8/8/8 b - -").outcome(), "white by checkmate");
  EXPECT_EQ(Chess("7k/5Q2/6K1/8/8/8/8/8 b - -").outcome(), "draw by stalemate");
}

TEST(Chess, TheThirdRepetitionDraws) {
  const std::string round = "Nf3 Nf6 Ng1 Ng8 ";
  Chess chess;
  EXPECT_EQ(chess.then(round + "Nf3 Nf6 Ng1").outcome(), "goes on");
  EXPECT_EQ(chess.then("Ng8").outcome(), "draw by threefold repetition");
  EXPECT_EQ(Chess(usual_start, {{"draws", false}}).then(round + round + round).outcome(),
            "goes on");
}

TEST(Chess, PositionsDifferByCastlingRightsAndByALegalEnPassantOnly) {
  const std::string rooks = "Rh2 Rh7 Rh1 Rh8 ";
  EXPECT_EQ(Chess(bare_castling).then(rooks + rooks).outcome(), "goes on");
  const std::string knights = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
  EXPECT_EQ(Chess().then("e4 a6 e5 d5 " + knights).outcome(), "goes on");
  EXPECT_EQ(Chess().then("e4 e5 " + knights).outcome(), "draw by threefold repetition");
}

TEST(Chess, FiftyQuietMovesDrawUnlessTheLastOneMates) {
  const std::string fen = "7k/8/6K1/8/8/8/1P6/R7 w - - 99 80";
  EXPECT_EQ(Chess(fen).outcome(), "goes on");
  EXPECT_EQ(Chess(fen).then("Ra2").outcome(), "draw by fifty moves");
  EXPECT_EQ(Chess(fen).then("b3").outcome(), "goes on");
  EXPECT_EQ(Chess(fen).then("Ra8").outcome(), "white by checkmate");
  EXPECT_EQ(Chess(fen, {{"draws", false}}).then("Ra2").outcome(), "goes on");
}

TEST(Chess, MaterialThatCanNeverMateDraws) {
  const auto outcome = [](const std::string& rank) {
    return Chess("7k/8/8/8/" + rank + "/8/8/K7 w - -").outcome();
  };
  for (const char* rank : {"8", "N7", "b7", "B1b5", "B1B1b3"}) {
    EXPECT_EQ(outcome(rank), "draw by insufficient material") << rank;
  }
  for (const char* rank : {"P7", "1R6", "Bb6", "NN6", "Nn6", "Nb6"}) {
    EXPECT_EQ(outcome(rank), "goes on") << rank;
  }
  const std::string last_pawn = "7k/8/8/8/8/8/p7/K7 w - -";
  EXPECT_EQ(Chess(last_pawn).then("Kxa2").outcome(), "draw by insufficient material");
  EXPECT_EQ(Chess(last_pawn, {{"draws", false}}).then("Kxa2").outcome(), "goes on");
}

TEST(Chess, ANullMoveIsNeverListedAndCannotAnswerACheck) {
  Chess chess(usual_start, {{"null_moves", true}});
  EXPECT_THAT(chess.moves(), Not(Contains("--")));
  EXPECT_EQ(chess.then("e4 -- e5 f5 --").fen(),
            "rnbqkbnr/ppppp1pp/8/4Pp2/8/8/PPPP1PPP/RNBQKBNR b KQkq - 1 3");
  EXPECT_EQ(chess.then("a6 Qh5+").read("--"), "not_in_check");
}

TEST(Chess, PlayFollowsADesignersEdit) {
  Chess chess(bare_castling);
  chess.referee.edit({{EntityId("black_rook_h8"), keys::location, EntityId("e5")},
                      {EntityId("white_rook_h1"), keys::location, nil}});
  EXPECT_EQ(chess.fen(), "r3k3/8/8/4r3/8/8/8/R3K3 w Qq - 0 1");
  EXPECT_THAT(chess.moves(), testing::UnorderedElementsAre("Kd1", "Kd2", "Kf1", "Kf2"));
}

}  // namespace
}  // namespace elsewhen::test
