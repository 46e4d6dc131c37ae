#include <sstream>

#include <gmock/gmock.h>

#include "elsewhen/match.h"
#include "elsewhen/perft.h"

#include "support/errors.h"
#include "support/games.h"

namespace elsewhen::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

constexpr const char* start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
constexpr const char* kiwipete =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
constexpr const char* promotion_tangle =
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";
constexpr const char* bare_castling = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

struct Chess : Table {
  explicit Chess(const std::string& fen = start, Settings settings = {})
      : Table(load_game("chess"), 1, with_fen(std::move(settings), fen)) {}

  static Settings with_fen(Settings settings, const std::string& fen) {
    settings["fen"] = fen;
    return settings;
  }

  /// The moves are separated by spaces.
  Chess& then(const std::string& line) {
    std::istringstream words(line);
    for (std::string move; words >> move;) {
      play(move);
    }
    return *this;
  }

  std::string fen() {
    return to_label(referee.ask(*rulebook->find_card(CardKind::hook, "fen.write"), world_entity));
  }

  /// The move in SAN, or the prereq that forbids it, or else why it cannot be made.
  std::string read(std::string_view text) {
    referee.open();
    const Verdict verdict = referee.judge(text);
    if (verdict.decision) {
      return referee.notation(*verdict.decision);
    }
    return verdict.prereq.empty() ? verdict.reason : verdict.prereq.str();
  }

  std::string outcome() const {
    const Value result = global("_result");
    return result.is_nil() ? "goes on" : to_label(result) + " by " + to_label(global("ending"));
  }
};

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

using Readings = std::vector<std::pair<const char*, const char*>>;

void expect_readings(const std::string& fen, const Readings& readings) {
  Chess chess(fen);
  for (const auto& [text, expected] : readings) {
    EXPECT_EQ(chess.read(text), expected) << text << " in " << fen;
  }
}

TEST(Chess, HasTheKnownNumberOfMoveSequences) {
  expect_counts({
      {start, 3, 8902},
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
  EXPECT_EQ(Chess(start, no_draws).then("f3 e5 g4 Qh4").outcome(), "black by checkmate");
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
  EXPECT_EQ(Chess(start, {{"draws", false}}).then(round + round + round).outcome(), "goes on");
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
  for (const char* fen : {start, kiwipete, promotion_tangle}) {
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
  expect_readings(start, {{"Nf4", "knight_shape"},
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

TEST(Chess, ANullMoveIsNeverListedAndCannotAnswerACheck) {
  Chess chess(start, {{"null_moves", true}});
  EXPECT_THAT(chess.moves(), Not(Contains("--")));
  EXPECT_EQ(chess.then("e4 -- e5 f5 --").fen(),
            "rnbqkbnr/ppppp1pp/8/4Pp2/8/8/PPPP1PPP/RNBQKBNR b KQkq - 1 3");
  EXPECT_EQ(chess.then("a6 Qh5+").read("--"), "not_in_check");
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

TEST(Chess, PlayFollowsADesignersEdit) {
  Chess chess(bare_castling);
  chess.referee.edit({{EntityId("black_rook_h8"), keys::location, EntityId("e5")},
                      {EntityId("white_rook_h1"), keys::location, nil}});
  EXPECT_EQ(chess.fen(), "r3k3/8/8/4r3/8/8/8/R3K3 w Qq - 0 1");
  EXPECT_THAT(chess.moves(), testing::UnorderedElementsAre("Kd1", "Kd2", "Kf1", "Kf2"));
}

}  // namespace
}  // namespace elsewhen::test
