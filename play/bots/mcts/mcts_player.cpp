#include "mcts_player.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "elsewhen/bot_dice.h"
#include "elsewhen/players.h"
#include "elsewhen/secrets.h"

namespace elsewhen {
namespace {

/// Where moves are sealed, a player who always takes the best can be read. This takes each move
/// about as often as the search did.
const Decision& mix(const std::vector<Assessment::Candidate>& candidates, const Draw& draw) {
  const std::int64_t most = std::ranges::max(candidates, {}, &Assessment::Candidate::visits).visits;
  // A move with under an eighth of the most visits was tried only to be ruled out.
  const auto weight = [most](const Assessment::Candidate& each) {
    return each.visits * 8 < most ? 0 : each.visits;
  };
  std::int64_t total = 0;
  for (const Assessment::Candidate& each : candidates) {
    total += weight(each);
  }
  std::int64_t left = draw.between(1, total);
  for (const Assessment::Candidate& each : candidates) {
    left -= weight(each);
    if (left <= 0) {
      return each.decision;
    }
  }
  return candidates.back().decision;
}

}  // namespace

Chooser mcts_player(const Effort& effort, const Seating& seating) {
  return [effort, assessor = std::make_shared<Assessor>(seating)](
             Referee& referee) -> std::optional<Decision> {
    if (std::vector<Decision> first = referee.legal_moves(2); first.size() < 2) {
      return first.empty() ? std::nullopt : std::optional(std::move(first.front()));
    }
    const Assessment found = assessor->assess(referee, referee.mover().value(), effort);
    if (found.candidates.empty()) {
      return random_player()(referee);
    }
    if (!referee.world().turn_stats().together.is_nil()) {
      return mix(found.candidates, luck_of("mix", referee));
    }
    return found.candidates.front().decision;
  };
}

const std::vector<Level>& levels() {
  // `./dev bench levels` measures the ratings.
  static const std::vector<Level> all{{4, 620},    {16, 810},    {64, 1250},
                                      {256, 1500}, {1024, 1660}, {4096, 1870}};
  return all;
}

Chooser rated_player(double rating, const Seating& seating) {
  const auto with = [&seating](std::int64_t iterations) {
    // More than a playout of connect four can take, so it only shortens thought in longer games.
    constexpr std::int64_t moves_each = 50;
    return mcts_player({.iterations = iterations, .moves = iterations * moves_each}, seating);
  };
  const std::vector<Level>& all = levels();
  const auto above =
      std::ranges::find_if(all, [rating](const Level& level) { return level.rating >= rating; });
  if (above == all.end()) {
    return with(all.back().iterations);
  }
  const Level below = above == all.begin() ? Level{0, random_rating} : *(above - 1);
  const double share = (rating - below.rating) / (above->rating - below.rating);
  if (above == all.begin()) {
    return [share, thinker = with(above->iterations)](Referee& referee) {
      return luck_of("lapse", referee).fraction() < share ? thinker(referee)
                                                          : random_player()(referee);
    };
  }
  const double growth =
      static_cast<double>(above->iterations) / static_cast<double>(below.iterations);
  return with(std::llround(static_cast<double>(below.iterations) * std::pow(growth, share)));
}

}  // namespace elsewhen
