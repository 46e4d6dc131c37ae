#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/assignment.h"

/// A world's places, portals and things, on their way into `board.json` and out again.

namespace elsewhen {

inline constexpr std::string_view board_file = "board.json";

/// The text of `board.json`.
std::string write_board(const World& world);

/// A world of just the board, and the characters that it needs. Throws an Error that names file and
/// line.
World read_board(std::string_view text);

/// The edit that leaves a world with the board's places, portals and things, and no others.
std::vector<Assignment> lay_board(const World& world, const World& board);

}  // namespace elsewhen
