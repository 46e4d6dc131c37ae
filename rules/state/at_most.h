#pragma once

#include <cstddef>
#include <string_view>

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {

/// How many of each a game may have, as `docs/limits.md` lists them.
namespace most {
inline constexpr std::size_t cards = 100'000;
inline constexpr std::size_t rules = 10'000;
inline constexpr std::size_t cards_in_a_deck = 1'000;
inline constexpr std::size_t cards_in_a_pile = 5'000;
inline constexpr std::size_t steps = 100;
inline constexpr std::size_t parameters = 100;
inline constexpr std::size_t players = 1'000;
inline constexpr std::size_t options = 1'000;
inline constexpr std::size_t figures = 1'000;
inline constexpr std::size_t achievements = 1'000;
inline constexpr std::size_t sets = 1'000;
}  // namespace most

inline void require_at_most(std::size_t count, std::size_t most, std::string_view what) {
  if (count > most) {
    throw Error(ErrorKind::bad_request, fmt::format("a game may have at most {} {}", most, what));
  }
}

}  // namespace elsewhen
