#pragma once

#include <optional>

#include "elsewhen/assess.h"
#include "elsewhen/match.h"

/// The bots that look ahead.

namespace elsewhen {

inline constexpr int random_rating = 400;

Chooser mcts_player(const Effort& effort, const Seating& seating);

/// `mcts` with the iterations that play at that rating, by the ratings of the levels.
Chooser rated_player(double rating, const Seating& seating);

inline constexpr std::int64_t deepest_search = 200;
inline constexpr std::int64_t usual_search_iterations = 30'000;

/// An iteration is one move played ahead. `depth` is the most moves in a line.
Chooser search_player(const Effort& effort, std::optional<std::int64_t> depth,
                      const Seating& seating);

}  // namespace elsewhen
