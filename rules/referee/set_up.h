#pragma once

#include <cstdint>

#include "elsewhen/referee.h"

namespace elsewhen {

/// Writes the world that a match starts with to the referee's journal: the players and the rules,
/// any imported map, what the game's set-up makes, and any saved board. If it throws, the caller
/// rolls back.
void build_world(Referee& referee, Journal& journal, std::int64_t seed, const Value& options);

}  // namespace elsewhen
