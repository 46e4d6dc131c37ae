#pragma once

#include <cstddef>
#include <vector>

#include "elsewhen/referee.h"

/// What a position is worth to each seat.

namespace elsewhen {

/// What the end of a match, or the outlook for it, means to one seat. Both run from 0 to 1.
struct Payoff {
  static constexpr double chance_weight = 0.9;
  static constexpr double merit_weight = 0.1;

  double chance = 0;  ///< Its share of the win.
  double worth = 0;   ///< What it plays for: the chance, and a little for rank and score.
};

/// In seat order.
using Payoffs = std::vector<Payoff>;

/// By the result if there is one, or else by the game's evaluation. Without that, all are level.
Payoffs payoffs_of(Referee& referee);

std::vector<double> chances_in(const Payoffs& payoffs);

/// Whether the seat has won alone or with its team, so that there is nothing better to look for.
bool is_outright_win(const Payoffs& payoffs, std::size_t seat);

bool has_evaluation(const Rulebook& rulebook);

/// By how much the player's side is ahead of the best other, by the game's evaluation.
double lead_of(Referee& referee, const EntityId& player);

/// Counts from 0.
std::size_t seat_of(const World& world, const EntityId& player);

}  // namespace elsewhen
