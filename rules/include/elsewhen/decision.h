#pragma once

#include <optional>
#include <string>

#include "elsewhen/value.h"

namespace elsewhen {

/// A move that a player might make: which of the game's moves, with which choice.
struct Decision {
  Text move;
  Value choice{};

  friend bool operator==(const Decision&, const Decision&) = default;
};

/// What the rules say to a move given as text.
struct Verdict {
  std::optional<Decision> decision{};  ///< None if it is not legal.
  Text prereq{};                       ///< The card that forbids it, if one does.
  std::string reason{};                ///< Why not, in words. Empty if it is legal.
};

}  // namespace elsewhen
