#include "elsewhen/perft.h"

#include <array>

#include <fmt/core.h>

#include "elsewhen/game.h"

#include "sections.h"

namespace elsewhen::bench {
namespace {

struct KnownCount {
  const char* game;
  const char* label;
  const char* fen;
  int depth;
  std::uint64_t sequences;
};

// The chess figures are Stockfish's; the others are exhaustive counts.
constexpr auto known_counts = std::to_array<KnownCount>({
    {"tic-tac-toe", "", nullptr, 8, 200448},
    {"tic-tac-toe", "", nullptr, 9, 127872},
    {"connect-four", "", nullptr, 8, 5673234},
    {"chess", ", the start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5,
     4865609},
    {"chess", ", position 2",
     "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4085603},
    {"chess", ", position 3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674624},
    {"chess", ", position 4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4,
     422333},
    {"chess", ", position 5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4,
     2103487},
    {"chess", ", position 6",
     "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3894594},
});

}  // namespace

void measure_perft(Report& report) {
  Report::heading("Move counts");
  for (const KnownCount& known : known_counts) {
    const Settings settings =
        known.fen != nullptr ? Settings{{"fen", known.fen}, {"draws", false}} : Settings{};
    std::uint64_t count = 0;
    const double seconds =
        time_of([&] { count = perft(*load_game(known.game), known.depth, settings).value_or(0); });
    report.judge(fmt::format("{}{}, depth {}", known.game, known.label, known.depth),
                 fmt::format("{} in {:.1f} s", count, seconds),
                 fmt::format("exactly {}", known.sequences), count == known.sequences);
  }
}

}  // namespace elsewhen::bench
