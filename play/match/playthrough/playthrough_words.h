#pragma once

#include <string_view>

/// How the lines of a playthrough begin. Those that are indented are sentences.
namespace elsewhen::playthrough_words {

inline constexpr std::string_view title = "Elsewhen playthrough";
inline constexpr std::string_view seed = "seed ";
inline constexpr std::string_view option = "option ";
inline constexpr std::string_view turn = "turn ";
inline constexpr std::string_view world = "the world:";
inline constexpr std::string_view decision = "> ";
inline constexpr std::string_view edit = "edit";
inline constexpr std::string_view result = "result: ";
inline constexpr std::string_view unfinished = "no result";
/// Follows `edit` or `no result` within a turn, with the world's steps since the last other move.
inline constexpr std::string_view at_step = " at step ";

}  // namespace elsewhen::playthrough_words
