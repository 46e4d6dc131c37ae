#pragma once

#include <cstdint>
#include <vector>

#include "elsewhen/dice.h"
#include "elsewhen/referee.h"

/// What every search does in a guessed world: tell positions apart, list moves and play on.

namespace elsewhen {

/// Whether the mover may be choosing without knowing all that is so.
bool has_secrets(Referee& referee);

/// Equal at two decisions that the mover cannot tell apart.
Hash key_for_mover(Referee& referee);
/// Equal at two decisions that are the same.
Hash key_of_position(const Referee& referee);

struct Menu {
  std::vector<Decision> moves{};  ///< In a random order.
  bool is_complete = true;        ///< If not, there are so many moves that this is a sample.
};

Menu menu_of(Referee& referee, const Draw& draw);

/// Makes a move, and goes on to the next decision or the end of the match.
void advance(Referee& referee, const Decision& decision);

/// Ends a turn in which moves have been made, as soon as the rules allow, so that its effects can
/// be counted. Returns how many moves it played.
std::int64_t finish_turn(Referee& referee, const Referee::Dice& dice);

}  // namespace elsewhen
