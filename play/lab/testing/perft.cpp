#include "elsewhen/perft.h"

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/referee.h"

namespace elsewhen {
namespace {

std::optional<std::uint64_t> count(Referee& referee, std::int64_t depth,
                                   const std::function<bool()>& should_stop) {
  if (!referee.open()) {
    return 0;
  }
  const std::vector<Decision> moves = referee.legal_moves();
  if (depth == 1) {
    return moves.size();
  }
  if (should_stop && should_stop()) {
    return std::nullopt;
  }
  std::uint64_t total = 0;
  const Referee::Checkpoint here = referee.checkpoint();
  for (const Decision& move : moves) {
    referee.play(move);
    const std::optional<std::uint64_t> below = count(referee, depth - 1, should_stop);
    if (!below) {
      return std::nullopt;
    }
    total += *below;
    referee.rewind(here);
  }
  return total;
}

}  // namespace

std::optional<std::uint64_t> perft(const Rulebook& game, std::int64_t depth,
                                   const Settings& settings,
                                   const std::function<bool()>& should_stop) {
  constexpr std::int64_t deepest = 1000;
  if (depth < 0 || depth > deepest) {
    throw Error(ErrorKind::bad_request,
                fmt::format("the depth must be 0 to {}, not {}", deepest, depth));
  }
  World world;
  Journal journal(world);
  Referee referee(game, journal);
  referee.set_up(1, game.choose_options(settings));
  return depth == 0 ? 1 : count(referee, depth, should_stop);
}

}  // namespace elsewhen
