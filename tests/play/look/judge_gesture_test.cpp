#include "elsewhen/workbench.h"

#include "match_fixture.h"

namespace elsewhen::test {
namespace {

using testing::HasSubstr;

class Gestures : public InAFile {
protected:
  Verdict drag(const std::string& piece, const std::string& target) {
    return judge_gesture(*match, at("main"), EntityId(piece), EntityId(target));
  }
};

TEST_F(Gestures, ADragInChessIsRefusedByTheRuleThatItBreaks) {
  start(load_game("chess"));
  EXPECT_EQ(drag("white_knight_g1", "g3").prereq, "knight_shape");
  EXPECT_THAT(drag("white_knight_g1", "g3").reason, HasSubstr("A knight jumps two squares"));
  EXPECT_EQ(drag("white_knight_g1", "white_pawn_e2").prereq, "not_onto_own_piece");
  EXPECT_EQ(drag("white_bishop_f1", "c4").prereq, "way_is_clear");
  EXPECT_EQ(drag("white_pawn_e2", "d3").prereq, "pawn_shape");
  EXPECT_EQ(drag("white_king", "g1").prereq, "room_to_castle");
  EXPECT_EQ(drag("black_pawn_e7", "e5").reason, "it is the move of white");
  EXPECT_TRUE(drag("white_pawn_e2", "e4").decision);
  match->play(at("main"), {"e4", "e5", "d4", "Bb4"});
  EXPECT_EQ(drag("white_pawn_e2", "e5").prereq, "pawn_is_not_blocked");
  EXPECT_EQ(drag("white_pawn_a2", "a3").prereq, "king_is_safe");
}

TEST_F(Gestures, EveryDragOfAnOwnPieceIsLegalOrMeetsAPrereq) {
  // "Kiwipete", in which White has 48 moves.
  start(
      load_game("chess"),
      {.settings = {{"fen", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"}}});
  const World world = match->world_at(at("main"));
  int legal = 0;
  for (const EntityId& piece : world.all(kinds::thing)) {
    for (const EntityId& square : world.all(kinds::place)) {
      if (piece.view().starts_with("white") && !world.contents(square).contains(piece)) {
        const Verdict verdict = drag(piece.str(), square.str());
        legal += verdict.decision ? 1 : 0;
        EXPECT_NE(verdict.decision.has_value(), !verdict.prereq.empty()) << piece << square;
      }
    }
  }
  EXPECT_EQ(legal, 48);
}

TEST_F(Gestures, AClickIsRefusedByItsPrereqInGamesWithoutPiecesToDrag) {
  const auto click = [this](const char* place) {
    return judge_gesture(*match, at("main"), std::nullopt, EntityId(place));
  };
  start(load_game("tic-tac-toe"));
  match->play(at("main"), {"b2"});
  EXPECT_EQ(click("b2").prereq, "empty");
  start(load_game("connect-four"));
  match->play(at("main"), std::vector<std::string>(6, "3"));
  EXPECT_EQ(click("3,2").prereq, "room");
  start(nim);
  EXPECT_EQ(click("heap").reason, "first has no move that chooses heap");
}

}  // namespace
}  // namespace elsewhen::test
