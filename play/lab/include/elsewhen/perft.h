#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "elsewhen/rulebook.h"

namespace elsewhen {

/// Counts the sequences of exactly `depth` legal moves from the start of a game. It writes no file.
/// None if `should_stop`, which is asked now and then, ended it. Throws an Error for a depth
/// below 0 or above 1,000, and if a card fails.
std::optional<std::uint64_t> perft(const Rulebook& game, std::int64_t depth,
                                   const Settings& settings = {},
                                   const std::function<bool()>& should_stop = {});

}  // namespace elsewhen
