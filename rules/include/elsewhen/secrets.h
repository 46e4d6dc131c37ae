#pragma once

#include "elsewhen/text.h"

/// The names that facades and sealed moves use. See `docs/secrets.md`.

namespace elsewhen {

/// True on a stand-in, whose type is `unknown` unless the facade let it keep its own.
inline constexpr Key masked_key{"masked"};
inline constexpr Text unknown_type{"unknown"};

/// Of a player: a map with `move`, `choice` and any `cost`.
inline constexpr Key sealed_key{"_sealed"};

/// Of the world, in a guest's copy of a hosted match: the player whose view all its records are, or
/// `true` for a spectator. A referee there can judge that player's moves, and runs no opening.
inline constexpr Key copy_for_key{"_copy_for"};

}  // namespace elsewhen
