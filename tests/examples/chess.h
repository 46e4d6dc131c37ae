#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "support/games.h"

namespace elsewhen::test {

inline constexpr const char* usual_start =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
inline constexpr const char* kiwipete =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
inline constexpr const char* promotion_tangle =
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";
inline constexpr const char* bare_castling = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

/// A game of chess from a position.
struct Chess : Table {
  explicit Chess(const std::string& fen = usual_start, Settings settings = {})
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

}  // namespace elsewhen::test
