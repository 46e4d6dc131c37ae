#pragma once

#include "elsewhen/assess.h"
#include "elsewhen/match.h"

namespace elsewhen {

/// The rating of `random`, on which the scale of the levels rests.
inline constexpr int random_rating = 400;

Chooser mcts_player(const Effort& effort, const Seating& seating);

/// `mcts` with the iterations that play at that rating, by the ratings of the levels.
Chooser rated_player(double rating, const Seating& seating);

}  // namespace elsewhen
