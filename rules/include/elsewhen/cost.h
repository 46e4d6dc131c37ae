#pragma once

#include <string>
#include <vector>

#include "elsewhen/value.h"

namespace elsewhen {

/// What a move takes from one stat.
struct Charge {
  EntityId payer;
  Key resource;
  Value amount;     ///< A number above 0.
  Value available;  ///< A number: the stat before the move, or 0.

  bool is_affordable() const { return amount.as_real() <= available.as_real(); }

  friend bool operator==(const Charge&, const Charge&) = default;
};

/// Empty for a move that is free.
using Cost = std::vector<Charge>;

bool is_affordable(const Cost& cost);

/// "3 mana", "20 power and 1 ammo of tower3", or "nothing". The player goes unnamed.
std::string describe(const Cost& cost, const EntityId& player);

}  // namespace elsewhen
