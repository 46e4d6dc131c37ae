#pragma once

#include <string>
#include <string_view>

#include "elsewhen/value.h"

/// The world's stat `_result` names the winning player or team, or is one of the two words here.
/// It is nil until the match has finished, and in a simulation.

namespace elsewhen {

/// Several sides share the first rank.
inline constexpr std::string_view drawn_result = "draw";
/// Nobody has the first rank, as when the game itself has beaten the players.
inline constexpr std::string_view lost_result = "lost";

/// The stat as text, which is empty for nil.
inline std::string result_name(const Value& stat) {
  return stat.is_nil() ? "" : to_label(stat);
}

inline bool names_a_winner(std::string_view result) {
  return !result.empty() && result != drawn_result && result != lost_result;
}

/// Of a finished match: "x wins", "draw", "lost" or "finished".
inline std::string say_result(std::string_view result) {
  if (names_a_winner(result)) {
    return std::string(result) + " wins";
  }
  return std::string(result.empty() ? "finished" : result);
}

}  // namespace elsewhen
