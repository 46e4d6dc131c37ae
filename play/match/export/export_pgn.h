#pragma once

#include <string>
#include <vector>

#include "elsewhen/match.h"

namespace elsewhen {

/// The lines as PGN: a game for each root, and one more from each edit that alters the position.
std::string export_pgn(Match& match, const std::vector<Moment>& lines);

}  // namespace elsewhen
