#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/move_tree.h"

namespace elsewhen::test {

std::vector<MoveTree> read_games(std::string_view pgn);

/// The moves of a game in a form that owes nothing to PGN's: `e4 <c5 Nf3|e5>` forks after e4.
/// NAGs and comments touch their move, as in `{before}e4$1{after}`. Then come the termination, and
/// a problem as `!LINE`.
std::string outline(const MoveTree& game);

/// The outline of each game in the text.
std::vector<std::string> outlines(std::string_view pgn);

}  // namespace elsewhen::test
