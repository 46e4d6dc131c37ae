#pragma once

#include <cstdint>
#include <optional>

#include "elsewhen/assess.h"
#include "elsewhen/match.h"

namespace elsewhen {

inline constexpr std::int64_t deepest_search = 200;
inline constexpr std::int64_t usual_search_iterations = 30'000;

/// An iteration is one move played ahead. `depth` is the most moves in a line.
Chooser search_player(const Effort& effort, std::optional<std::int64_t> depth,
                      const Seating& seating);

}  // namespace elsewhen
