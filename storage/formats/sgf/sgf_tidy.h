#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/sgf.h"

namespace elsewhen {

/// Why a game cannot be read. The reader adds the file and the game's number.
struct SgfFault {
  std::size_t line = 0;
  std::string cause;
  std::string advice{};
};

/// Turns a game as it was written into one that keeps the promises of SgfGame. Returns the fault
/// that prevents it, if there is one. `points` counts those that the file's rectangles stand for.
std::optional<SgfFault> tidy(SgfGame& game, std::size_t& points);

/// The start of some text, on one line, for a message.
std::string excerpt(std::string_view text);

}  // namespace elsewhen
