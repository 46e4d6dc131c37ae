#pragma once

#include <cstdint>

#include "elsewhen/dice.h"

namespace elsewhen {

/// Dice that are not the match's. A function of `dice_methods.cpp` draws from them if it is given
/// their address as its upvalue.
struct OwnDice {
  Draw luck{0, 0};
  std::uint64_t drawn = 0;
};

}  // namespace elsewhen
